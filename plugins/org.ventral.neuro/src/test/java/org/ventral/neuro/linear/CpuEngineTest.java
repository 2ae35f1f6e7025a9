package org.ventral.neuro.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;

/** Every operation of the engine against its definition. Operands are views, so that strides are covered. */
@ParameterizedClass
@EnumSource(Precision.class)
class CpuEngineTest {

    private final Precision precision;
    private final Random random = new Random(1);
    private MatrixScope scope;

    /** A handle with the values that were uploaded to it. */
    private record Operand(MatrixHandle handle, double[] values) {
        double get(int row, int column) {
            return values[row * handle.getColumnCount() + column];
        }

        double get(int row, int column, boolean transpose) {
            return transpose ? get(column, row) : get(row, column);
        }

        double getSymmetric(int row, int column) {
            return get(Math.max(row, column), Math.min(row, column));
        }
    }

    CpuEngineTest(Precision precision) {

        this.precision = precision;
    }

    @BeforeEach
    void openEngine() {

        scope = new MatrixScope(new CpuEngine());
    }

    @AfterEach
    void closeEngine() {
        scope.close();
        scope.getEngine().close();
    }

    @Test
    void newMatrixIsZeroAndViewsShareItsMemory() {
        scope.createConstant(3, 4, precision, 9).close();
        MatrixHandle matrix = scope.allocate(3, 4, precision);

        try (MatrixHandle view = matrix.sliceRows(1, 3).sliceColumns(1, 3)) {
            view.upload(new float[] {1, 2, 3, 4, 5});
        }

        assertThat(matrix.download()).containsExactly(0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0);
        assertThat(matrix.sliceRows(3, 3).download()).isEmpty();
        assertThat(scope.getEngine().getBlockSize()).isPositive();
        assertThat(scope.getEngine().getConcurrency()).isPositive();
        assertThat(scope.getEngine().getMemoryLimit()).isPositive();
    }

    @Test
    void assignConvertsThePrecision() {
        Operand source = createOperand(70, 130, precision);
        for (Precision other : Precision.values()) {
            MatrixHandle copy = createOperand(70, 130, other).handle;
            copy.assign(source.handle);
            assertValues(copy, source::get);
        }
    }

    @Test
    void gatherSelectsRowsAndColumns() {
        Operand source = createOperand(6, 5, precision);
        int[] rows = {5, 0, 5};
        int[] columns = {4, 1};
        MatrixHandle selection = createOperand(3, 2, precision).handle;

        selection.gather(source.handle, rows, columns);

        assertValues(selection, (i, j) -> source.get(rows[i], columns[j]));
    }

    @Test
    void multiplyCoversAllTransposesAndShapes() {
        int[][] shapes = {
            {5, 7, 3},
            {1, 7, 3},
            {5, 1, 3},
            {5, 7, 1},
            {5, 7, 0},
            {1, 7, 0},
            {0, 7, 3},
            {800, 170, 150},
            {170, 800, 150}
        };
        for (int[] shape : shapes) {
            // The large shapes, which are tiled, cover each operand's transpose once.
            for (int flags = 0; flags < 4; flags += shape[2] > 100 ? 3 : 1) {
                boolean transposeLeft = flags % 2 == 1;
                boolean transposeRight = flags / 2 == 1;
                Operand left = createOperand(shape[transposeLeft ? 2 : 0], shape[transposeLeft ? 0 : 2], precision);
                Operand right = createOperand(shape[transposeRight ? 1 : 2], shape[transposeRight ? 2 : 1], precision);
                Operand product = createOperand(shape[0], shape[1], precision);

                product.handle.multiply(2, left.handle, transposeLeft, right.handle, transposeRight, -0.5);

                assertValues(product.handle, (i, j) -> {
                    double sum = -0.5 * product.get(i, j);
                    for (int k = 0; k < shape[2]; k++) {
                        sum += 2 * left.get(i, k, transposeLeft) * right.get(k, j, transposeRight);
                    }
                    return sum;
                });
            }
        }
    }

    @Test
    void multiplySymmetricReadsTheLowerTriangle() {
        Operand symmetric = createOperand(9, 9, precision);
        for (int rowCount : new int[] {1, 4}) {
            Operand left = createOperand(rowCount, 9, precision);
            MatrixHandle product = createOperand(rowCount, 9, precision).handle;

            product.multiplySymmetric(left.handle, symmetric.handle);

            assertValues(
                    product,
                    (i, j) -> IntStream.range(0, 9)
                            .mapToDouble(k -> left.get(i, k) * symmetric.getSymmetric(k, j))
                            .sum());
        }
    }

    @Test
    void addGramUpdatesTheLowerTriangle() {
        for (int size : new int[] {1, 300}) {
            for (boolean transpose : new boolean[] {false, true}) {
                Operand factor = createOperand(transpose ? 2 : size, transpose ? size : 2, precision);
                Operand gram = createOperand(size, size, precision);

                gram.handle.addGram(-2, factor.handle, transpose);
                gram.handle.mirrorLower();

                assertValues(
                        gram.handle,
                        (i, j) -> gram.getSymmetric(i, j)
                                - 2 * factor.get(i, 0, transpose) * factor.get(j, 0, transpose)
                                - 2 * factor.get(i, 1, transpose) * factor.get(j, 1, transpose));
            }
        }
    }

    @Test
    void addSymmetricProductUpdatesTheLowerTriangle() {
        for (int rank : new int[] {0, 1, 3}) {
            Operand first = createOperand(rank, 8, precision);
            Operand second = createOperand(rank, 8, precision);
            Operand sum = createOperand(8, 8, precision);

            sum.handle.addSymmetricProduct(3, first.handle, second.handle);
            sum.handle.mirrorLower();

            assertValues(
                    sum.handle,
                    (i, j) -> sum.getSymmetric(i, j)
                            + 3
                                    * IntStream.range(0, rank)
                                            .mapToDouble(k -> first.get(k, i) * second.get(k, j)
                                                    + second.get(k, i) * first.get(k, j))
                                            .sum());
        }
    }

    @Test
    void eigenvectorsAreOrthonormalAndReconstructTheMatrix() {
        for (int size : new int[] {1, 2, 400}) {
            Operand symmetric = createOperand(size, size, Precision.FLOAT64);
            MatrixHandle vectors = symmetric.handle;

            double[] values = vectors.decomposeSymmetric();

            MatrixHandle scaled = scope.allocate(size, size, Precision.FLOAT64);
            scaled.multiplyElements(vectors, scope.upload(size, 1, Precision.FLOAT64, values));
            assertThat(values).isSorted();
            assertValues(scope.multiply(vectors, false, vectors, true), (i, j) -> i.equals(j) ? 1 : 0);
            assertValues(scope.multiply(vectors, true, scaled, false), symmetric::getSymmetric);
        }
    }

    @Test
    void solveSymmetricInvertsTheShiftedMatrix() {
        Operand symmetric = createOperand(9, 9, Precision.FLOAT64);
        Operand rows = createOperand(4, 9, Precision.FLOAT64);

        rows.handle.solveSymmetric(symmetric.handle, 10);

        Operand solution = new Operand(rows.handle, rows.handle.download());
        assertValues(
                scope.upload(4, 9, Precision.FLOAT64, rows.values),
                (i, j) -> 10 * solution.get(i, j)
                        + IntStream.range(0, 9)
                                .mapToDouble(k -> solution.get(i, k) * symmetric.getSymmetric(k, j))
                                .sum());
        assertThatThrownBy(() -> rows.handle.solveSymmetric(createOperand(9, 9, Precision.FLOAT64).handle, -10))
                .isInstanceOf(ArithmeticException.class);
    }

    @Test
    void multiplyElementsBroadcastsAndWorksInPlace() {
        for (int[] shape : new int[][] {{90, 110}, {1, 110}, {90, 1}, {1, 1}}) {
            Operand left = createOperand(90, 110, precision);
            Operand right = createOperand(shape[0], shape[1], precision);
            MatrixHandle product = createOperand(90, 110, precision).handle;

            product.multiplyElements(left.handle, right.handle);
            left.handle.multiplyElements(left.handle, left.handle);

            assertValues(product, (i, j) -> left.get(i, j) * right.get(i % shape[0], j % shape[1]));
            assertValues(left.handle, (i, j) -> left.get(i, j) * left.get(i, j));
        }
    }

    @Test
    void divideByOuterSumUsesBothTerms() {
        Operand matrix = createOperand(2, 3, precision);
        double[] rowTerms = {1, 2};
        double[] columnTerms = {0, 0.5, 4};

        matrix.handle.divideByOuterSum(rowTerms, columnTerms);

        assertValues(matrix.handle, (i, j) -> matrix.get(i, j) / (rowTerms[i] + columnTerms[j]));
    }

    @Test
    void sumColumnSquaresCoversEveryRow() {
        Operand matrix = createOperand(700, 3, precision);

        assertThat(matrix.handle.sumColumnSquares())
                .containsExactly(
                        IntStream.range(0, 3)
                                .mapToDouble(j -> IntStream.range(0, 700)
                                        .mapToDouble(i -> matrix.get(i, j) * matrix.get(i, j))
                                        .sum())
                                .toArray(),
                        within(1e-10));
        assertThat(matrix.handle.sliceRows(0, 0).sumColumnSquares()).containsExactly(0, 0, 0);
    }

    @Test
    void wrongShapesAreRejected() {
        MatrixHandle matrix = scope.allocate(2, 3, precision);

        assertThatThrownBy(() -> matrix.multiply(1, matrix, false, matrix, false, 0))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> matrix.upload(new double[5])).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> matrix.sliceColumns(2, 4)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    /** The values are exact in float32. */
    private Operand createOperand(int rowCount, int columnCount, Precision operandPrecision) {
        double[] values = random.doubles((long) rowCount * columnCount, -1, 1)
                .map(value -> (float) value)
                .toArray();
        MatrixHandle handle = scope.allocate(rowCount + 2, columnCount + 3, operandPrecision)
                .sliceRows(1, rowCount + 1)
                .sliceColumns(2, columnCount + 2);
        handle.upload(values);
        return new Operand(handle, values);
    }

    private static void assertValues(MatrixHandle actual, ToDoubleBiFunction<Integer, Integer> expected) {
        double[] values = actual.download();
        int width = actual.getColumnCount();
        double maxError = IntStream.range(0, values.length)
                .mapToDouble(i -> Math.abs(values[i] - expected.applyAsDouble(i / width, i % width)))
                .reduce(0, Math::max);
        assertThat(maxError).isLessThan(actual.getPrecision() == Precision.FLOAT32 ? 1e-4 : 1e-11);
    }
}
