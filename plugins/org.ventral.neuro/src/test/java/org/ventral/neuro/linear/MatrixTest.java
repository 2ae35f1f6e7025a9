package org.ventral.neuro.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.junit.jupiter.api.Test;

class MatrixTest {
    /** A view from the middle of a larger matrix, so that offsets and strides matter. */
    private static Matrix createView(int rowCount, int columnCount, boolean transposed, Random random) {
        int height = (transposed ? columnCount : rowCount) + 3;
        int width = (transposed ? rowCount : columnCount) + 3;
        Matrix parent = Matrix.zeros(height, width);
        for (int i = 0; i < height; i++) {
            parent.setRow(i, random.doubles(width, -1, 1).toArray());
        }
        return (transposed ? parent.transpose() : parent)
                .sliceRows(1, rowCount + 1)
                .sliceColumns(2, columnCount + 2);
    }

    private static double computeDistance(Matrix a, Matrix b) {
        Matrix difference = a.copy().add(-1, b);
        return Math.sqrt(difference.dot(difference));
    }

    @Property(tries = 100, seed = "1")
    void productsOfViewsFollowTheDefinition(
            @ForAll @IntRange(min = 1, max = 5) int rowCount,
            @ForAll @IntRange(max = 5) int innerCount,
            @ForAll @IntRange(min = 1, max = 5) int columnCount,
            @ForAll boolean leftTransposed,
            @ForAll boolean rightTransposed) {
        Random random = new Random(1);
        Matrix left = createView(rowCount, innerCount, leftTransposed, random);
        Matrix right = createView(innerCount, columnCount, rightTransposed, random);

        Matrix product = createView(rowCount, columnCount, false, random).setProduct(left, right);

        for (int i = 0; i < rowCount; i++) {
            for (int j = 0; j < columnCount; j++) {
                double sum = 0;
                for (int k = 0; k < innerCount; k++) {
                    sum += left.get(i, k) * right.get(k, j);
                }
                assertThat(product.get(i, j)).isCloseTo(sum, within(1e-12));
            }
        }
        assertThat(computeDistance(left.computeGram(), left.multiply(left.transpose())))
                .isLessThan(1e-12);
    }

    @Test
    void solvesAndDecomposes() {
        Random random = new Random(2);
        Matrix symmetric = createView(6, 4, false, random).computeGram();
        Matrix right = createView(6, 2, true, random);

        Matrix solution = SymmetricSolver.solve(symmetric, 0.5, right);
        SymmetricSolver.Eigendecomposition eigen = SymmetricSolver.decompose(symmetric);

        assertThat(computeDistance(symmetric.multiply(solution).add(0.5, solution), right))
                .isLessThan(1e-12);
        Matrix last = eigen.vectors().sliceRow(5);
        assertThat(computeDistance(last.multiply(symmetric), last.copy().scale(eigen.values()[5])))
                .isLessThan(1e-12);
        assertThat(eigen.values()).isSorted();
    }

    @Test
    void shapeMismatchIsRejected() {
        assertThatThrownBy(() -> Matrix.zeros(2, 3).multiply(Matrix.zeros(2, 3)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void openBlasThreadCountIsResetToOne() {
        openblas_nolapack.blas_set_num_threads(2);

        Matrix.zeros(2, 2).computeGram();

        assertThat(openblas_nolapack.blas_get_num_threads()).isOne();
    }
}
