package org.ventral.backend.dl4j;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.ZipException;
import org.ventral.core.InputException;

/**
 * A saved normaliser, as the map {@code scale * x + offset} of pixels x from 0 to 1. Like Deeplearning4j's, its
 * coefficients are indexed by the input's second axis, unless there is only one.
 */
record StoredNormalizer(double[] scales, double[] offsets) {
    /** Deeplearning4j's lower bound on a standard deviation or a range. */
    private static final double MIN_SPREAD = 1e-5;

    /** Empty for a custom or Java-serialised normaliser, which names classes to load, and for one with several inputs. */
    static Optional<StoredNormalizer> parse(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        // Java serialisation starts with a negative byte, and this format with the short length of its header.
        if (bytes.length == 0 || bytes[0] != 0 || !in.readUTF().equals("NORMALIZER") || in.readInt() != 1) {
            return Optional.empty();
        }
        return switch (in.readUTF()) {
            case "IMAGE_MIN_MAX" -> Optional.of(readImageScaler(in));
            case "STANDARDIZE" -> Optional.of(readStandardizer(in));
            case "MIN_MAX" -> Optional.of(readMinMaxScaler(in));
            default -> Optional.empty();
        };
    }

    /** Normalises a batch of one image in place. */
    void apply(HostTensor image) {
        if (scales.length != 1 && scales.length != image.shape()[1]) {
            throw new InputException("The model's normaliser has " + scales.length
                    + " features, which does not fit its input of shape " + Arrays.toString(image.shape()) + ".");
        }
        float[] values = image.values();
        int stride = values.length / scales.length;
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (scales[i / stride] * values[i] + offsets[i / stride]);
        }
    }

    private static StoredNormalizer readImageScaler(DataInputStream in) throws IOException {
        double minimum = in.readDouble();
        return new StoredNormalizer(new double[] {in.readDouble() - minimum}, new double[] {minimum});
    }

    private static StoredNormalizer readStandardizer(DataInputStream in) throws IOException {
        in.skipNBytes(1); // Whether labels are normalised too.
        float[] means = Nd4jVectors.readVector(in);
        float[] deviations = Nd4jVectors.readVector(in);
        checkLengths(means, deviations);
        return create(means, deviations, 0, 1);
    }

    private static StoredNormalizer readMinMaxScaler(DataInputStream in) throws IOException {
        in.skipNBytes(1);
        double targetMinimum = in.readDouble();
        double targetMaximum = in.readDouble();
        float[] minima = Nd4jVectors.readVector(in);
        float[] ranges = Nd4jVectors.readVector(in);
        checkLengths(minima, ranges);
        for (int i = 0; i < ranges.length; i++) {
            ranges[i] -= minima[i];
        }
        return create(minima, ranges, targetMinimum, targetMaximum - targetMinimum);
    }

    /** For {@code (pixel - origin) / spread * targetRange + targetMinimum}. */
    private static StoredNormalizer create(float[] origins, float[] spreads, double targetMinimum, double targetRange) {
        // The statistics show whether the training pixels went up to 1 or to 255: their sum is at most 1.21 for the
        // former.
        double maxPixel = IntStream.range(0, origins.length).anyMatch(i -> origins[i] + spreads[i] > 2) ? 255 : 1;
        double[] scales = new double[origins.length];
        double[] offsets = new double[origins.length];
        for (int i = 0; i < origins.length; i++) {
            double factor = targetRange / Math.max(spreads[i], MIN_SPREAD);
            scales[i] = maxPixel * factor;
            offsets[i] = targetMinimum - origins[i] * factor;
        }
        return new StoredNormalizer(scales, offsets);
    }

    private static void checkLengths(float[] first, float[] second) throws ZipException {
        if (first.length == 0 || first.length != second.length) {
            throw new ZipException(
                    "its normaliser has arrays of " + first.length + " and " + second.length + " values");
        }
    }
}
