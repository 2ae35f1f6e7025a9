package org.ventral.core.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Owns the matrices that it creates, and closes them together. Thread-safe. */
public final class MatrixScope implements AutoCloseable {
    private final MatrixEngine engine;
    private final List<MatrixHandle> handles = new ArrayList<>();

    public MatrixScope(MatrixEngine engine) {
        this.engine = engine;
    }

    public MatrixEngine getEngine() {
        return engine;
    }

    /** A matrix of zeros. It may be closed before the scope is. */
    public MatrixHandle allocate(int rowCount, int columnCount, Precision precision) {
        MatrixHandle handle = engine.allocate(rowCount, columnCount, precision);
        synchronized (handles) {
            handles.add(handle);
        }
        return handle;
    }

    /** A matrix of {@code values}, which are in row-major order. */
    public MatrixHandle upload(int rowCount, int columnCount, Precision precision, double[] values) {
        MatrixHandle handle = allocate(rowCount, columnCount, precision);
        handle.upload(values);
        return handle;
    }

    public MatrixHandle createConstant(int rowCount, int columnCount, Precision precision, double value) {
        double[] values = new double[rowCount * columnCount];
        Arrays.fill(values, value);
        return upload(rowCount, columnCount, precision, values);
    }

    public MatrixHandle copy(MatrixHandle source, Precision precision) {
        MatrixHandle handle = allocate(source.getRowCount(), source.getColumnCount(), precision);
        handle.assign(source);
        return handle;
    }

    /** {@code source} itself if it has {@code precision}, and otherwise a copy. */
    public MatrixHandle convert(MatrixHandle source, Precision precision) {
        return source.getPrecision() == precision ? source : copy(source, precision);
    }

    public MatrixHandle gather(MatrixHandle source, int[] rowIndices, int[] columnIndices) {
        MatrixHandle handle = allocate(rowIndices.length, columnIndices.length, source.getPrecision());
        handle.gather(source, rowIndices, columnIndices);
        return handle;
    }

    public MatrixHandle gatherRows(MatrixHandle source, int[] rowIndices) {
        return gather(
                source, rowIndices, IntStream.range(0, source.getColumnCount()).toArray());
    }

    /** {@code op(left) op(right)}, where op transposes if its flag is set. */
    public MatrixHandle multiply(MatrixHandle left, boolean transposeLeft, MatrixHandle right, boolean transposeRight) {
        MatrixHandle product = allocate(
                transposeLeft ? left.getColumnCount() : left.getRowCount(),
                transposeRight ? right.getRowCount() : right.getColumnCount(),
                left.getPrecision());
        product.multiply(1, left, transposeLeft, right, transposeRight, 0);
        return product;
    }

    /** The mean of the rows of {@code matrix}, as one row. */
    public MatrixHandle computeMeanRow(MatrixHandle matrix) {
        int rowCount = matrix.getRowCount();
        return multiply(createConstant(1, rowCount, matrix.getPrecision(), 1.0 / rowCount), false, matrix, false);
    }

    /** Adds {@code factor} times {@code row} to every row of {@code matrix}. */
    public void addToRows(MatrixHandle matrix, double factor, MatrixHandle row) {
        matrix.multiply(
                factor, createConstant(matrix.getRowCount(), 1, matrix.getPrecision(), 1), false, row, false, 1);
    }

    @Override
    public void close() {
        synchronized (handles) {
            handles.forEach(MatrixHandle::close);
            handles.clear();
        }
    }
}
