package org.ventral.model.format;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipException;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Weights;

/** The binary entries of a Deeplearning4j zip, byte for byte as ND4J writes them. */
final class Dl4jArrays {
    private static final String BUFFER_ALLOCATION_MODE = "MIXED_DATA_TYPES";

    /** ND4J's flag for float32 in a shape buffer. */
    private static final long FLOAT_FLAG = 0x2000;

    private Dl4jArrays() {}

    /** The parameter vector, as {@code Nd4j.write} gives it. */
    static void writeCoefficients(DataOutput out, Weights weights) throws IOException {
        out.write(createVectorHeader(weights.spec().getParameterCount()));
        weights.write(out);
    }

    static Weights readCoefficients(DataInput in, ModelSpec spec) throws IOException {
        byte[] expectedHeader = createVectorHeader(spec.getParameterCount());
        byte[] header = new byte[expectedHeader.length];
        in.readFully(header);
        if (!Arrays.equals(header, expectedHeader)) {
            throw new ZipException("its parameters do not fit its architecture");
        }
        return Weights.read(spec, in);
    }

    /**
     * The normaliser that applies {@code preprocessing} to pixels from 0 to 255: an {@code ImagePreProcessingScaler} if
     * it only divides by 255, else a {@code NormalizerStandardize}.
     */
    static void writeNormalizer(DataOutput out, Preprocessing preprocessing) throws IOException {
        out.writeUTF("NORMALIZER");
        out.writeInt(1);
        if (preprocessing.isPlain()) {
            out.writeUTF("IMAGE_MIN_MAX");
            out.writeDouble(0);
            out.writeDouble(1);
            out.writeDouble(255);
            return;
        }
        out.writeUTF("STANDARDIZE");
        out.writeBoolean(false); // Labels are not normalised.
        for (List<Double> values : List.of(preprocessing.mean(), preprocessing.deviation())) {
            int count = values.size();
            out.write(createHeader(count, 2, 1, count, count, 1, FLOAT_FLAG, 1, 'c'));
            for (double value : values) {
                out.writeFloat((float) (255 * value));
            }
        }
    }

    private static byte[] createVectorHeader(long count) throws IOException {
        return createHeader(count, 1, count, 1, FLOAT_FLAG, 1, 'c');
    }

    /** {@code shape} is the rank, the axis lengths, the strides, the type, the element-wise stride and the order. */
    private static byte[] createHeader(long count, long... shape) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutput out = new DataOutputStream(bytes);
        out.writeUTF(BUFFER_ALLOCATION_MODE);
        out.writeLong(shape.length);
        out.writeUTF("LONG");
        for (long value : shape) {
            out.writeLong(value);
        }
        out.writeUTF(BUFFER_ALLOCATION_MODE);
        out.writeLong(count);
        out.writeUTF("FLOAT");
        return bytes.toByteArray();
    }
}
