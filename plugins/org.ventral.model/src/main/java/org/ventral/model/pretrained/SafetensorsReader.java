package org.ventral.model.pretrained;

import com.google.gson.JsonElement;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.EnumUtils;
import org.ventral.core.InputException;

/**
 * Reads the safetensors format: the length of a JSON header as a little-endian int64, the header, and the tensors'
 * little-endian bytes at the offsets that it gives. Only the header is read until a tensor's values are requested.
 */
final class SafetensorsReader {
    static final String FILE_NAME = "model.safetensors";
    static final String INDEX_NAME = FILE_NAME + ".index.json";

    private static final String METADATA_KEY = "__metadata__";
    private static final int MAX_HEADER_BYTES = 100_000_000;
    private static final int CHUNK_BYTES = 1 << 18;
    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_EXPONENT_MASK = 0x1F;

    /** The floating-point values of {@code dtype}. */
    private enum Dtype {
        F16(Short.BYTES),
        BF16(Short.BYTES),
        F32(Float.BYTES),
        F64(Double.BYTES);

        private final int byteCount;

        Dtype(int byteCount) {
            this.byteCount = byteCount;
        }

        void decode(ByteBuffer bytes, float[] values, int start, int count) {
            if (this == F32) {
                bytes.asFloatBuffer().get(values, start, count);
                return;
            }
            for (int i = start; i < start + count; i++) {
                values[i] = switch (this) {
                    case F16 -> decodeHalf(bytes.getShort());
                    case BF16 -> Float.intBitsToFloat(bytes.getShort() << Short.SIZE);
                    default -> (float) bytes.getDouble();
                };
            }
        }
    }

    private final String fileName;
    private final Path file;

    private SafetensorsReader(String fileName, Path file) {
        this.fileName = fileName;
        this.file = file;
    }

    /** The tensors of {@link #FILE_NAME}, or of the shards that {@link #INDEX_NAME} lists. Empty if neither exists. */
    static Optional<Map<String, StoredTensor>> findTensors(RepositoryFiles files) throws IOException {
        Optional<Path> file = files.findFile(FILE_NAME);
        if (file.isPresent()) {
            return Optional.of(readTensors(FILE_NAME, file.get()));
        }
        Optional<JsonConfig> index = JsonConfig.find(files, INDEX_NAME);
        if (index.isEmpty()) {
            return Optional.empty();
        }
        JsonConfig shardNames = index.get().getObject("weight_map");
        Map<String, StoredTensor> tensors = new TreeMap<>();
        for (String name : shardNames.getKeys().stream()
                .map(shardNames::findText)
                .flatMap(Optional::stream)
                .distinct()
                .toList()) {
            if (!name.matches("[\\w.-]+\\.safetensors")) {
                throw new InputException(INDEX_NAME + " names the shard '" + name
                        + "', which is not a safetensors file in its directory.");
            }
            Path shard =
                    files.findFile(name).orElseThrow(() -> new InputException("The shard " + name + " is missing."));
            tensors.putAll(readTensors(name, shard));
        }
        return Optional.of(tensors);
    }

    static Map<String, StoredTensor> readTensors(String fileName, Path file) throws IOException {
        return new SafetensorsReader(fileName, file).readHeader();
    }

    private Map<String, StoredTensor> readHeader() throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long headerSize =
                    readBytes(channel, 0, ByteBuffer.allocate(Long.BYTES)).getLong();
            if (headerSize < 0 || headerSize > Math.min(MAX_HEADER_BYTES, channel.size() - Long.BYTES)) {
                throw new InputException(fileName
                        + " is not a safetensors file: it may be a Git LFS pointer, or truncated. Download it again.");
            }
            JsonConfig header = JsonConfig.parse(
                    fileName,
                    readBytes(channel, Long.BYTES, ByteBuffer.allocate((int) headerSize))
                            .array());
            Map<String, StoredTensor> tensors = new TreeMap<>();
            for (String name : header.getKeys()) {
                if (!name.equals(METADATA_KEY)) {
                    tensors.put(
                            name,
                            describeTensor(name, header.getObject(name), Long.BYTES + headerSize, channel.size()));
                }
            }
            return tensors;
        }
    }

    private StoredTensor describeTensor(String name, JsonConfig entry, long dataStart, long fileSize) {
        String typeName = entry.findText("dtype").orElse("");
        Dtype type = EnumUtils.getEnum(Dtype.class, typeName);
        List<Integer> dimensions = entry.getList("shape", JsonElement::getAsInt);
        if (type == null) {
            // An integer counter or index is harmless as long as no layer reads it.
            return new StoredTensor(dimensions, () -> {
                throw new InputException("The tensor '" + name + "' of " + fileName + " has the unsupported dtype "
                        + typeName + ". Supported are " + List.of(Dtype.values()) + ".");
            });
        }
        List<Long> offsets = entry.getList("data_offsets", JsonElement::getAsLong);
        double count = dimensions.stream()
                .mapToDouble(length -> length < 0 ? Double.NaN : length)
                .reduce(1, (left, right) -> left * right);
        boolean isConsistent = offsets.size() == 2
                && offsets.get(0) >= 0
                && count <= Integer.MAX_VALUE
                && ((long) count) * type.byteCount == offsets.get(1) - offsets.get(0);
        if (!isConsistent || offsets.get(1) > fileSize - dataStart) {
            throw new InputException(fileName + " is truncated or corrupt: the tensor '" + name + "' of shape "
                    + dimensions + " has the offsets " + offsets + " in " + (fileSize - dataStart)
                    + " bytes. Download it again.");
        }
        return new StoredTensor(dimensions, () -> readValues(type, dataStart + offsets.get(0), (int) count));
    }

    private float[] readValues(Dtype type, long position, int count) throws IOException {
        float[] values = new float[count];
        int chunkLength = Math.min(count, CHUNK_BYTES / type.byteCount);
        ByteBuffer chunk = ByteBuffer.allocate(chunkLength * type.byteCount);
        try (FileChannel channel = FileChannel.open(file)) {
            for (int start = 0; start < count; start += chunkLength) {
                int length = Math.min(chunkLength, count - start);
                chunk.clear().limit(length * type.byteCount);
                type.decode(readBytes(channel, position + (long) start * type.byteCount, chunk), values, start, length);
            }
        }
        return values;
    }

    /** Fills {@code buffer} up to its limit, and returns it ready for reading. */
    private ByteBuffer readBytes(FileChannel channel, long position, ByteBuffer buffer) throws IOException {
        try {
            IOUtils.readFully(channel.position(position), buffer);
        } catch (EOFException e) {
            throw new InputException(fileName + " is truncated. Download it again.", e);
        }
        return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** IEEE 754 binary16. {@code Float.float16ToFloat} needs Java 20. */
    static float decodeHalf(short bits) {
        int exponent = bits >> HALF_FRACTION_BITS & HALF_EXPONENT_MASK;
        int fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
        float magnitude;
        if (exponent == HALF_EXPONENT_MASK) {
            magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else {
            magnitude = exponent == 0
                    ? fraction * 0x1p-24f
                    : Math.scalb((float) (fraction | 1 << HALF_FRACTION_BITS), exponent - 25);
        }
        return bits < 0 ? -magnitude : magnitude;
    }
}
