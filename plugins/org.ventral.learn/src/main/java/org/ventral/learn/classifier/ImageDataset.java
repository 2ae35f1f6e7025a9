package org.ventral.learn.classifier;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.FileFrameStore;
import org.ventral.model.spec.Preprocessing;

/** Labelled images at the network's input size, stored off-heap. Results do not depend on their insertion order. */
public final class ImageDataset implements AutoCloseable {
    /** Small, because each image may be a large photograph. */
    private static final int DECODE_BATCH_SIZE = 32;

    /** One image: its label, the hash of its pixels, and its index in the frame file. */
    record Example(String label, String hash, int frameIndex) {}

    private record PendingImage(String label, Supplier<RgbImage> image) {}

    private record DecodedImage(String label, String hash, RgbImage image) {}

    private final Preprocessing preprocessing;
    private final FileFrameStore file;
    private final List<PendingImage> pending = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();

    /** Holds up to {@code capacity} images, each as {@link Preprocessing#resize} returns it. */
    public ImageDataset(Path temporaryDirectory, long capacity, Preprocessing preprocessing) throws IOException {
        this.preprocessing = preprocessing;
        this.file = new FileFrameStore(
                temporaryDirectory, capacity, preprocessing.width(), preprocessing.height(), "Use fewer images");
    }

    /** The supplier is called later, on another thread. */
    public void add(String label, Supplier<RgbImage> image) throws IOException {
        pending.add(new PendingImage(label, image));
        if (pending.size() == DECODE_BATCH_SIZE) {
            decodePending();
        }
    }

    /** A SHA-256 of the labels and pixels. */
    public String computeHash() throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (Example example : getExamples()) {
            digest.update((example.hash + example.label + '\0').getBytes(StandardCharsets.UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The number of these images that are also in {@code other}. */
    public long countSharedImages(ImageDataset other) throws IOException {
        Set<String> hashes = other.getExamples().stream().map(Example::hash).collect(Collectors.toSet());
        return getExamples().stream()
                .filter(example -> hashes.contains(example.hash))
                .count();
    }

    /** Sorted by label, then by hash. */
    List<Example> getExamples() throws IOException {
        decodePending();
        examples.sort(Comparator.comparing(Example::label).thenComparing(Example::hash));
        return List.copyOf(examples);
    }

    void readImage(Example example, RgbImage target) throws IOException {
        file.read(example.frameIndex, target);
    }

    private void decodePending() throws IOException {
        for (DecodedImage decoded : ParallelExecutor.map(pending.size(), i -> decode(pending.get(i)))) {
            file.write(examples.size(), decoded.image);
            examples.add(new Example(decoded.label, decoded.hash, examples.size()));
        }
        pending.clear();
    }

    private DecodedImage decode(PendingImage pendingImage) {
        RgbImage image = preprocessing.resize(pendingImage.image.get());
        return new DecodedImage(pendingImage.label, DigestUtils.sha256Hex(image.rgb()), image);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
