package org.ventral.core.image;

import java.awt.image.DataBuffer;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * The scale of a set's high-depth image files, those with 16 or more bits per sample. Cameras store 8 to 14 bits in
 * 16, and floating point has no fixed range, so white is inferred from all files of one sample type. Thread-safe.
 */
public final class SharedScale {
    private final List<IOSupplier<byte[]>> files;
    private final Map<Integer, SampleScale> scaleBySampleType = new HashMap<>();

    /** {@code files} are read only when the first high-depth image is decoded. */
    public SharedScale(List<IOSupplier<byte[]>> files) {
        this.files = files;
    }

    /** Decodes one of the set's files. Empty if it is not high-depth, so that {@link ImageCodec#decode} suffices. */
    public Optional<RgbImage> decodeIfHighDepth(byte[] file) {
        return ImageCodec.readIfHighDepth(file).map(pixels -> {
            pixels.addSamplesTo(new SampleRange()); // Rejects non-finite samples.
            return pixels.toImage(getScale(pixels.getSampleType()));
        });
    }

    /** The scales of the high-depth images that have been decoded so far. */
    public synchronized List<SampleScale> getInferredScales() {
        return List.copyOf(scaleBySampleType.values());
    }

    private synchronized SampleScale getScale(int sampleType) {
        return scaleBySampleType.computeIfAbsent(sampleType, this::measureScale);
    }

    private SampleScale measureScale(int sampleType) {
        SampleRange range = new SampleRange();
        for (IOSupplier<byte[]> file : files) {
            if (sampleType == DataBuffer.TYPE_USHORT && range.isScaleDetermined(Short.SIZE)) {
                break;
            }
            try {
                ImageCodec.readIfHighDepth(file.get())
                        .filter(pixels -> pixels.getSampleType() == sampleType)
                        .ifPresent(pixels -> pixels.addSamplesTo(range));
            } catch (IOException | InputException ignored) {
                // If the file is used, the error is reported under its own name when it is loaded.
            }
        }
        return range.inferScale();
    }
}
