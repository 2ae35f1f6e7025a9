package org.ventral.neuro.linear;

import java.util.function.IntConsumer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.matrix.AbstractMatrixHandle;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.Precision;

/** A matrix of {@link CpuEngine}: its storage and element-wise operations. {@link CpuProducts} has the BLAS calls. */
final class CpuMatrix extends AbstractMatrixHandle {
    /** Element-wise operations copy about this many values at a time to an array, which stays in the CPU cache. */
    private static final int CHUNK_VALUE_COUNT = 8192;

    private static final int CHUNKS_PER_TASK = 64;
    private static final int MIRROR_TILE_SIZE = 128;

    private final CpuEngine engine;
    private final CpuEngine.Allocation allocation;
    private final long offset;
    private final int stride;
    private final boolean isView;

    /** Processes the rows from {@code from} to {@code to}, with an array that can hold them. */
    private interface ChunkOperation {
        void apply(int from, int to, double[] buffer);
    }

    CpuMatrix(CpuEngine engine, CpuEngine.Allocation allocation, int rowCount, int columnCount, Precision precision) {
        super(rowCount, columnCount, precision);
        this.engine = engine;
        this.allocation = allocation;
        offset = 0;
        // BLAS rejects a stride of 0, even with no columns.
        stride = Math.max(1, columnCount);
        isView = false;
    }

    private CpuMatrix(CpuMatrix parent, long offset, int rowCount, int columnCount) {
        super(rowCount, columnCount, parent.getPrecision());
        engine = parent.engine;
        allocation = parent.allocation;
        this.offset = offset;
        stride = parent.stride;
        isView = true;
    }

    @Override
    protected CpuMatrix createView(int firstRow, int firstColumn, int viewRowCount, int viewColumnCount) {
        return new CpuMatrix(this, offset + (long) firstRow * stride + firstColumn, viewRowCount, viewColumnCount);
    }

    int getStride() {
        return stride;
    }

    boolean isFloat32() {
        return getPrecision() == Precision.FLOAT32;
    }

    DoublePointer getDoubles() {
        return new DoublePointer(allocation.getPointer()).position(offset);
    }

    FloatPointer getFloats() {
        return new FloatPointer(allocation.getPointer()).position(offset);
    }

    @Override
    public void upload(double[] values) {
        checkUpload(values.length);
        writeRows(0, getRowCount(), values);
    }

    @Override
    public void upload(float[] values) {
        checkUpload(values.length);
        if (isFloat32()) {
            FloatPointer floats = getFloats();
            int length = getRunLength(getRowCount());
            forEachRun(getRowCount(), run -> floats.position(getOffset(run)).put(values, run * length, length));
        } else {
            double[] doubles = new double[getRowCount() * getColumnCount()];
            FeatureSource.convert(values, doubles, doubles.length);
            upload(doubles);
        }
    }

    @Override
    public double[] download() {
        double[] values = new double[Math.multiplyExact(getRowCount(), getColumnCount())];
        readRows(0, getRowCount(), values);
        return values;
    }

    @Override
    public void assign(MatrixHandle source) {
        checkAssign(source);
        forEachChunk((from, to, buffer) -> {
            ((CpuMatrix) source).readRows(from, to, buffer);
            writeRows(from, to, buffer);
        });
    }

    @Override
    public void gather(MatrixHandle source, int[] rowIndices, int[] columnIndices) {
        checkGather(source, rowIndices, columnIndices);
        forEachChunk((from, to, buffer) -> {
            double[] row = new double[source.getColumnCount()];
            for (int i = from; i < to; i++) {
                ((CpuMatrix) source).readRows(rowIndices[i], rowIndices[i] + 1, row);
                int start = (i - from) * columnIndices.length;
                for (int j = 0; j < columnIndices.length; j++) {
                    buffer[start + j] = row[columnIndices[j]];
                }
            }
            writeRows(from, to, buffer);
        });
    }

    @Override
    public void multiply(
            double alpha,
            MatrixHandle left,
            boolean transposeLeft,
            MatrixHandle right,
            boolean transposeRight,
            double beta) {
        checkMultiply(left, transposeLeft, right, transposeRight);
        if (!isEmpty()) {
            CpuProducts.multiply(
                    alpha,
                    new CpuProducts.Operand((CpuMatrix) left, transposeLeft),
                    new CpuProducts.Operand((CpuMatrix) right, transposeRight),
                    beta,
                    this);
        }
    }

    @Override
    public void multiplySymmetric(MatrixHandle left, MatrixHandle symmetric) {
        checkMultiplySymmetric(left, symmetric);
        if (!isEmpty()) {
            CpuProducts.multiplySymmetric((CpuMatrix) left, (CpuMatrix) symmetric, this);
        }
    }

    @Override
    public void addGram(double alpha, MatrixHandle factor, boolean transpose) {
        if (checkAddGram(factor, transpose) > 0
                && !isEmpty()
                && (transpose || !SparseGram.tryAddGram(alpha, (CpuMatrix) factor, this, engine))) {
            CpuProducts.addGram(alpha, new CpuProducts.Operand((CpuMatrix) factor, transpose), this);
        }
    }

    @Override
    public void addSymmetricProduct(double alpha, MatrixHandle first, MatrixHandle second) {
        if (checkAddSymmetricProduct(first, second) > 0 && !isEmpty()) {
            CpuProducts.addSymmetricProduct(alpha, (CpuMatrix) first, (CpuMatrix) second, this);
        }
    }

    @Override
    public void mirrorLower() {
        checkSquare();
        int size = getRowCount();
        ParallelExecutor.forEach((size + MIRROR_TILE_SIZE - 1) / MIRROR_TILE_SIZE, band -> {
            int top = band * MIRROR_TILE_SIZE;
            int height = Math.min(MIRROR_TILE_SIZE, size - top);
            for (int left = 0; left <= top; left += MIRROR_TILE_SIZE) {
                int width = Math.min(MIRROR_TILE_SIZE, size - left);
                double[] tile = createView(top, left, height, width).download();
                double[] mirrored = new double[tile.length];
                for (int i = 0; i < width; i++) {
                    for (int j = 0; j < height; j++) {
                        mirrored[i * height + j] = left == top && j < i ? tile[i * width + j] : tile[j * width + i];
                    }
                }
                createView(left, top, width, height).upload(mirrored);
            }
        });
    }

    @Override
    public double[] decomposeSymmetric() {
        checkDecomposeSymmetric();
        return isEmpty() ? new double[0] : CpuFactorizations.decompose(this, engine);
    }

    @Override
    public void solveSymmetric(MatrixHandle symmetric, double shift) {
        checkSolveSymmetric(symmetric);
        if (!isEmpty()) {
            CpuFactorizations.solve((CpuMatrix) symmetric, shift, this);
        }
    }

    @Override
    public void multiplyElements(MatrixHandle left, MatrixHandle right) {
        checkMultiplyElements(left, right);
        int width = getColumnCount();
        int rightWidth = right.getColumnCount();
        boolean repeatsRow = right.getRowCount() == 1;
        forEachChunk((from, to, buffer) -> {
            ((CpuMatrix) left).readRows(from, to, buffer);
            double[] factors = (repeatsRow ? right : right.sliceRows(from, to)).download();
            for (int i = 0; i < to - from; i++) {
                int start = i * width;
                int rightStart = repeatsRow ? 0 : i * rightWidth;
                if (rightWidth == 1) {
                    double factor = factors[rightStart];
                    for (int j = start; j < start + width; j++) {
                        buffer[j] *= factor;
                    }
                } else {
                    for (int j = 0; j < width; j++) {
                        buffer[start + j] *= factors[rightStart + j];
                    }
                }
            }
            writeRows(from, to, buffer);
        });
    }

    @Override
    public void divideByOuterSum(double[] rowTerms, double[] columnTerms) {
        checkDivideByOuterSum(rowTerms, columnTerms);
        forEachChunk((from, to, buffer) -> {
            readRows(from, to, buffer);
            for (int i = from; i < to; i++) {
                double rowTerm = rowTerms[i];
                int start = (i - from) * columnTerms.length;
                for (int j = 0; j < columnTerms.length; j++) {
                    buffer[start + j] /= rowTerm + columnTerms[j];
                }
            }
            writeRows(from, to, buffer);
        });
    }

    @Override
    public double[] sumColumnSquares() {
        double[] sums = new double[getColumnCount()];
        int chunkRowCount = getChunkRowCount();
        double[] buffer = new double[chunkRowCount * sums.length];
        for (int from = 0; from < getRowCount(); from += chunkRowCount) {
            int to = Math.min(getRowCount(), from + chunkRowCount);
            readRows(from, to, buffer);
            for (int start = 0; start < (to - from) * sums.length; start += sums.length) {
                for (int j = 0; j < sums.length; j++) {
                    sums[j] += buffer[start + j] * buffer[start + j];
                }
            }
        }
        return sums;
    }

    @Override
    public void close() {
        if (!isView) {
            allocation.free();
        }
    }

    private int getChunkRowCount() {
        return Math.max(1, Math.min(getRowCount(), CHUNK_VALUE_COUNT / Math.max(1, getColumnCount())));
    }

    private void forEachChunk(ChunkOperation operation) {
        if (isEmpty()) {
            return;
        }
        int chunkRowCount = getChunkRowCount();
        int taskRowCount = chunkRowCount * CHUNKS_PER_TASK;
        ParallelExecutor.forEach((getRowCount() + taskRowCount - 1) / taskRowCount, task -> {
            double[] buffer = new double[chunkRowCount * getColumnCount()];
            int end = Math.min(getRowCount(), (task + 1) * taskRowCount);
            for (int from = task * taskRowCount; from < end; from += chunkRowCount) {
                operation.apply(from, Math.min(end, from + chunkRowCount), buffer);
            }
        });
    }

    void readRows(int from, int to, double[] destination) {
        int length = getRunLength(to - from);
        if (isFloat32()) {
            FloatPointer floats = getFloats();
            float[] values = new float[(to - from) * getColumnCount()];
            forEachRun(to - from, run -> floats.position(getOffset(from + run)).get(values, run * length, length));
            FeatureSource.convert(values, destination, values.length);
        } else {
            DoublePointer doubles = getDoubles();
            forEachRun(
                    to - from, run -> doubles.position(getOffset(from + run)).get(destination, run * length, length));
        }
    }

    void writeRows(int from, int to, double[] source) {
        if (isFloat32()) {
            float[] values = new float[(to - from) * getColumnCount()];
            FeatureSource.convert(source, values, values.length);
            sliceRows(from, to).upload(values);
        } else {
            DoublePointer doubles = getDoubles();
            int length = getRunLength(to - from);
            forEachRun(to - from, run -> doubles.position(getOffset(from + run)).put(source, run * length, length));
        }
    }

    /** A run is a contiguous range of values: all of {@code rowCount} rows, or one row of a view of some columns. */
    private void forEachRun(int rowCount, IntConsumer action) {
        int runCount = isEmpty() ? 0 : stride == getColumnCount() ? Math.min(1, rowCount) : rowCount;
        for (int run = 0; run < runCount; run++) {
            action.accept(run);
        }
    }

    private int getRunLength(int rowCount) {
        return stride == getColumnCount() ? rowCount * stride : getColumnCount();
    }

    private long getOffset(int row) {
        return offset + (long) row * stride;
    }
}
