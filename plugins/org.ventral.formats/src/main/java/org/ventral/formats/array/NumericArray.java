package org.ventral.formats.array;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/** A numeric array that is read tile by tile, and so may be larger than the heap. */
public final class NumericArray implements ArrayVariable {
    /** A target offset of {@link #gather} that excludes the values at its index. */
    public static final int SKIP = -1;

    private static final double MIN_INEXACT_INTEGER = 0x1p53;

    private final String name;
    private final int[] storedShape;
    private final boolean columnMajor;
    private final List<String> dimensions;
    private final ElementType element;
    private final IOSupplier<TileSource> tiles;

    /**
     * Describes an array without reading it.
     *
     * @param storedShape the shape in storage order, slowest axis first
     * @param columnMajor whether {@link #shape} is its reverse, as in MATLAB and Fortran
     */
    NumericArray(
            String name,
            int[] storedShape,
            boolean columnMajor,
            List<String> dimensions,
            ElementType element,
            IOSupplier<TileSource> tiles) {
        checkShape(storedShape);
        this.name = name;
        this.storedShape = storedShape.length == 0 ? new int[] {1} : storedShape;
        this.columnMajor = columnMajor;
        this.dimensions = dimensions;
        this.element = element;
        this.tiles = tiles;
    }

    static void checkShape(int[] shape) {
        double size = Arrays.stream(shape).asDoubleStream().reduce(1, (product, length) -> product * length);
        if (shape.length > ReadLimits.MAX_AXIS_COUNT
                || size > ReadLimits.MAX_ARRAY_SIZE
                || Arrays.stream(shape).anyMatch(length -> length < 0)) {
            throw new UnsupportedFeatureException("has more than " + ReadLimits.MAX_AXIS_COUNT + " axes or "
                    + ReadLimits.MAX_ARRAY_SIZE / 1_000_000_000 + " billion values. Save a subset of it.");
        }
    }

    static int[] reverseAxes(int[] shape) {
        int[] copy = shape.clone();
        ArrayUtils.reverse(copy);
        return copy;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int[] shape() {
        return columnMajor ? reverseAxes(storedShape) : storedShape.clone();
    }

    @Override
    public List<String> dimensions() {
        return dimensions;
    }

    public boolean isColumnMajor() {
        return columnMajor;
    }

    public boolean isInteger() {
        return element.kind() != 'f';
    }

    public boolean isByte() {
        return element.kind() == 'u' && element.byteCount() == 1;
    }

    /** All values in row-major order. */
    public double[] readValues() {
        ReadLimits.checkMemory(describe(), 8.0 * getSize());
        return gather(
                createFlatOffsets(IntStream.range(0, storedShape.length).toArray()), getSize(), false, Progress.NONE);
    }

    @Override
    public List<String> readTexts() {
        ReadLimits.checkMemory(describe(), 100.0 * getSize());
        return Arrays.stream(readValues()).mapToObj(this::formatValue).toList();
    }

    private String formatValue(double value) {
        if (isInteger() && Math.abs(value) >= MIN_INEXACT_INTEGER) {
            throw new InputException("'" + NameStrings.abbreviate(name)
                    + "' holds integers of 2^53 or more, which cannot be read" + " exactly. Save it as strings.");
        } else if (Double.isNaN(value)) {
            return "";
        } else if (value == (long) value) {
            return Long.toString((long) value);
        }
        return element.byteCount() == Float.BYTES ? Float.toString((float) value) : Double.toString(value);
    }

    /** Passes consecutive chunks of a vector to {@code action}. The vector may be larger than the heap. */
    public void readChunks(Consumer<double[]> action) {
        ArrayFile.translateErrors("'" + NameStrings.abbreviate(name) + "'", () -> {
            if (storedShape.length != 1) {
                throw new UnsupportedFeatureException("is not a vector. Save it with one axis.");
            }
            try (TileSource source = tiles.get()) {
                int tileLength = source.getTileShape()[0];
                ReadLimits.checkMemory("one chunk of the array", 24.0 * tileLength);
                double[] tile = new double[tileLength];
                for (long start = 0; start < storedShape[0]; start += tileLength) {
                    source.read(new int[] {(int) start}, tile);
                    action.accept(Arrays.copyOf(tile, (int) Math.min(tileLength, storedShape[0] - start)));
                }
                return this;
            }
        });
    }

    /** Target offsets that flatten {@code axes} in row-major order. All other axes have offset 0. */
    public int[][] createFlatOffsets(int... axes) {
        int[] shape = shape();
        if (Arrays.stream(shape).anyMatch(length -> length > ReadLimits.MAX_AXIS_LENGTH)) {
            throw new InputException(describe() + " has an axis longer than " + ReadLimits.MAX_AXIS_LENGTH / 1_000_000
                    + " million. Save a subset of it.");
        }
        int[][] targetOffsets = Arrays.stream(shape).mapToObj(int[]::new).toArray(int[][]::new);
        int stride = 1;
        for (int axis : reverseAxes(axes)) {
            for (int i = 0; i < shape[axis]; i++) {
                targetOffsets[axis][i] = i * stride;
            }
            stride *= shape[axis];
        }
        return targetOffsets;
    }

    /**
     * Transposes, selects and averages in one pass, and skips tiles without selected values. The value at {@code (i, j,
     * ...)} is stored at {@code targetOffsets[0][i] + targetOffsets[1][j] + ...}, unless one of those is {@link #SKIP}.
     *
     * @param average whether several values share a target index, which then gets the mean of those that are not NaN
     */
    public double[] gather(int[][] targetOffsets, long size, boolean average, Progress progress) {
        return gather(targetOffsets, new int[0], new int[] {0}, size, average, progress);
    }

    /**
     * Gathers a subset of the values along {@code axes}, such as some voxels of a volume. A value's position in {@code
     * selected} is added to its target index, and {@code targetOffsets} is ignored for those axes.
     *
     * @param selected row-major indices into the flattened {@code axes}
     */
    public double[] gather(
            int[][] targetOffsets, int[] axes, int[] selected, long size, boolean average, Progress progress) {
        ReadLimits.checkMemory(describe(), (average ? 12.0 : 8.0) * size);
        int[] shape = shape();
        int[][] flatIndices = createFlatOffsets(axes);
        int[] positions = new int[Arrays.stream(axes).map(axis -> shape[axis]).reduce(1, Math::multiplyExact)];
        Arrays.fill(positions, SKIP);
        IntStream.range(0, selected.length).forEach(position -> positions[selected[position]] = position);
        int[][] offsets = targetOffsets.clone();
        int stride = 1;
        for (int axis : reverseAxes(axes)) {
            // Tiles are skipped by axis, so mark the coordinates that no selected value has.
            offsets[axis] = new int[shape[axis]];
            Arrays.fill(offsets[axis], SKIP);
            for (int index : selected) {
                offsets[axis][index / stride % shape[axis]] = 0;
            }
            stride *= shape[axis];
        }
        if (columnMajor) {
            ArrayUtils.reverse(offsets);
            ArrayUtils.reverse(flatIndices);
        }
        return ArrayFile.translateErrors("'" + NameStrings.abbreviate(name) + "'", () -> {
            try (TileSource source = tiles.get()) {
                return new GatherOperation(source, offsets, flatIndices, positions, (int) size, average).run(progress);
            }
        });
    }

    /** For each row-major index along {@code axes}, the mean absolute value over the other axes, without NaN values. */
    public double[] computeMeanMagnitudes(int... axes) {
        int[] shape = shape();
        long count = Arrays.stream(axes).mapToLong(axis -> shape[axis]).reduce(1, Math::multiplyExact);
        return new NumericArray(
                        name,
                        storedShape,
                        columnMajor,
                        dimensions,
                        element,
                        () -> tiles.get().toMagnitudes())
                .gather(createFlatOffsets(axes), count, true, Progress.NONE);
    }
}
