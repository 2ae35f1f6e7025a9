package org.ventral.backend.dl4j;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** A row-major array on the heap. The first axis of {@code shape} is the batch. */
record HostTensor(float[] values, long[] shape) {
    /** Stacks {@code rows}, each of which has the axis lengths {@code dimensions}. */
    static HostTensor ofRows(List<float[]> rows, List<Integer> dimensions) {
        long[] shape = new long[dimensions.size() + 1];
        Arrays.setAll(shape, axis -> axis == 0 ? rows.size() : dimensions.get(axis - 1));
        int rowLength = dimensions.stream().reduce(1, Math::multiplyExact);
        float[] values = new float[Math.multiplyExact(rows.size(), rowLength)];
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row), 0, values, row * rowLength, rowLength);
        }
        return new HostTensor(values, shape);
    }

    /** Copies {@code array}. Call it inside a workspace, which keeps the temporary copy alive. */
    static HostTensor copyOf(INDArray array) {
        float[] values = new float[Math.toIntExact(array.length())];
        new FloatPointer(array.castTo(DataType.FLOAT).dup('c').data().addressPointer()).get(values);
        return new HostTensor(values, array.shape().clone());
    }

    INDArray toNd4j() {
        return Nd4j.create(values, shape, 'c');
    }

    int getRowCount() {
        return (int) shape[0];
    }

    int getRowLength() {
        return values.length / getRowCount();
    }

    float[][] toRows() {
        int rowLength = getRowLength();
        return IntStream.range(0, getRowCount())
                .mapToObj(row -> Arrays.copyOfRange(values, row * rowLength, (row + 1) * rowLength))
                .toArray(float[][]::new);
    }

    /** The element-wise sum, as a new tensor. */
    HostTensor add(HostTensor other) {
        float[] sum = values.clone();
        for (int i = 0; i < sum.length; i++) {
            sum[i] += other.values[i];
        }
        return new HostTensor(sum, shape);
    }
}
