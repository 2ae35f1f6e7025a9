package org.ventral.learn.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.CacheDirectory;
import org.ventral.core.InputException;

/**
 * Activations on disk: a directory for each model and its settings, with a file for each image. Files appear by atomic
 * renaming and carry a checksum, so processes share the cache without locks, and any failure is a cache miss.
 *
 * @param maxByteCount beyond which the least recently used files are deleted
 */
public record ActivationCache(Path directory, long maxByteCount) {
    private static final String SIZE_VARIABLE = "VENTRAL_ACTIVATION_CACHE_GB";
    private static final double DEFAULT_SIZE_GB = 10;
    private static final Pattern FILE_NAME = Pattern.compile("\\p{XDigit}{64}(\\.[-\\p{XDigit}]+)?");

    /** File systems allocate whole blocks. */
    private static final long MIN_FILE_BYTE_COUNT = 4096;

    /** Small enough to stay in the CPU cache until it is written. */
    private static final int CHUNK_FLOAT_COUNT = 1 << 16;

    private record CachedFile(Path path, long byteCount, long lastUseMillis) {}

    /** The user's cache. Empty if its size is 0, or if its directory cannot be created. */
    public static Optional<ActivationCache> openDefault() {
        String text = System.getenv().getOrDefault(SIZE_VARIABLE, "").strip();
        double gigabytes = text.isEmpty() ? DEFAULT_SIZE_GB : NumberUtils.toDouble(text, Double.NaN);
        if (!(gigabytes >= 0)) {
            throw new InputException(SIZE_VARIABLE + " must be a number such as 10 or 0.5, not '" + text + "'.");
        }
        try {
            return gigabytes == 0
                    ? Optional.empty()
                    : Optional.of(new ActivationCache(
                            CacheDirectory.createSubdirectory("activations"), (long) (gigabytes * 1e9)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Opens the entries under {@code modelKey}, for an extraction of {@code imageCount} images. */
    ModelEntries openEntries(String modelKey, int imageCount) {
        return new ModelEntries(directory.resolve(modelKey), imageCount);
    }

    /** Deletes the least recently used files outside {@code keptDirectory} until all fit {@code byteCount}; returns their size. */
    private long evictFiles(long byteCount, @Nullable Path keptDirectory) {
        List<CachedFile> files = new ArrayList<>();
        for (File modelDirectory : listChildren(directory.toFile())) {
            for (File file : listChildren(modelDirectory)) {
                files.add(new CachedFile(
                        file.toPath(), Math.max(MIN_FILE_BYTE_COUNT, file.length()), file.lastModified()));
            }
        }
        files.sort(Comparator.comparingLong(CachedFile::lastUseMillis));
        long totalByteCount = files.stream().mapToLong(CachedFile::byteCount).sum();
        for (CachedFile file : files) {
            boolean isKept = keptDirectory != null && file.path.startsWith(keptDirectory);
            if (totalByteCount > byteCount && !isKept && file.path.toFile().delete()) {
                totalByteCount -= file.byteCount;
                // This succeeds only once the directory is empty.
                file.path.toFile().getParentFile().delete();
            }
        }
        return totalByteCount;
    }

    /** Lists only what the cache itself names, so that it never deletes another file. */
    private static File[] listChildren(File parent) {
        return Objects.requireNonNullElse(
                parent.listFiles((ignored, name) -> FILE_NAME.matcher(name).matches()), new File[0]);
    }

    /** The entries of one model. Thread-safe. */
    final class ModelEntries implements AutoCloseable {
        private final Path modelDirectory;
        private final int imageCount;
        private boolean hasReservation;
        private long remainingByteCount;

        private ModelEntries(Path modelDirectory, int imageCount) {
            this.modelDirectory = modelDirectory;
            this.imageCount = imageCount;
        }

        /** Returns the activations by layer, or null. */
        float @Nullable [][] read(String imageKey) {
            Path file = modelDirectory.resolve(imageKey);
            if (!file.toFile().setLastModified(System.currentTimeMillis()) && !Files.exists(file)) {
                return null;
            }
            try {
                ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
                int contentLength = bytes.remaining() - Integer.BYTES;
                CRC32C checksum = startChecksum(imageKey);
                checksum.update(bytes.array(), 0, Math.max(0, contentLength));
                if (contentLength <= 0 || bytes.getInt(contentLength) != (int) checksum.getValue()) {
                    return null;
                }
                float[][] layers = new float[bytes.getInt()][];
                for (int i = 0; i < layers.length; i++) {
                    layers[i] = new float[bytes.getInt()];
                    bytes.asFloatBuffer().get(layers[i]);
                    bytes.position(bytes.position() + Float.BYTES * layers[i].length);
                }
                return layers;
            } catch (IOException e) {
                return null;
            }
        }

        /** Does nothing once the cache or the disk is full. */
        void write(String imageKey, float[][] layers) {
            long byteCount = Integer.BYTES
                    * (2L
                            + layers.length
                            + Arrays.stream(layers)
                                    .mapToLong(layer -> layer.length)
                                    .sum());
            if (byteCount > Integer.MAX_VALUE / 2 || !reserveBytes(Math.max(MIN_FILE_BYTE_COUNT, byteCount))) {
                return;
            }
            // Not AtomicFile, whose fsync would cost more than the forward pass. The checksum detects a lost write.
            Path temporaryFile = modelDirectory.resolve(imageKey + "." + UUID.randomUUID());
            try {
                Files.createDirectories(modelDirectory);
                try (OutputStream out = Files.newOutputStream(temporaryFile, StandardOpenOption.CREATE_NEW)) {
                    writeLayers(layers, new CheckedOutputStream(out, startChecksum(imageKey)));
                }
                Files.move(temporaryFile, modelDirectory.resolve(imageKey), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                FileUtils.deleteQuietly(temporaryFile.toFile());
            }
        }

        /**
         * The first call makes room for all images, though not at the expense of this model's own files: an extraction that
         * exceeds the limit would otherwise evict each file before its next use.
         */
        private synchronized boolean reserveBytes(long byteCount) {
            if (!hasReservation) {
                hasReservation = true;
                long missingCount = Math.max(1, imageCount - listChildren(modelDirectory.toFile()).length);
                long requiredByteCount =
                        Math.min(missingCount * byteCount, directory.toFile().getUsableSpace() / 4);
                remainingByteCount = Math.min(
                        maxByteCount - evictFiles(maxByteCount - requiredByteCount, modelDirectory),
                        directory.toFile().getUsableSpace() / 4);
            }
            remainingByteCount -= byteCount;
            return remainingByteCount >= 0;
        }

        /** Restores the limit, which concurrent processes may have exceeded together. */
        @Override
        public synchronized void close() {
            if (hasReservation) {
                evictFiles(maxByteCount, null);
            }
        }

        /** The layer count, each layer's length and values, and the checksum. */
        private void writeLayers(float[][] layers, CheckedOutputStream out) throws IOException {
            ByteBuffer chunk =
                    ByteBuffer.allocate(Float.BYTES * CHUNK_FLOAT_COUNT).order(ByteOrder.LITTLE_ENDIAN);
            EndianUtils.writeSwappedInteger(out, layers.length);
            for (float[] layer : layers) {
                EndianUtils.writeSwappedInteger(out, layer.length);
                for (int start = 0; start < layer.length; start += CHUNK_FLOAT_COUNT) {
                    int count = Math.min(CHUNK_FLOAT_COUNT, layer.length - start);
                    chunk.asFloatBuffer().put(layer, start, count);
                    out.write(chunk.array(), 0, Float.BYTES * count);
                }
            }
            EndianUtils.writeSwappedInteger(out, (int) out.getChecksum().getValue());
        }

        /** The checksum covers the keys too, so that a misplaced file is a miss. */
        private CRC32C startChecksum(String imageKey) {
            CRC32C checksum = new CRC32C();
            checksum.update((modelDirectory.getFileName() + imageKey).getBytes(UTF_8));
            return checksum;
        }
    }
}
