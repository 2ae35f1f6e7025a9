package org.ventral.backend.onednn;

import java.util.Arrays;

/**
 * The matrices of Winograd's minimal filtering F(m, 3), which gives m outputs of a 3-tap filter from m + 2 products:
 * y = Aᵀ((G g) ⊙ (Bᵀ d)). See Lavin and Gray (2016), section 4.1.
 *
 * <p>Every m takes a prefix of one list of points, and the Lagrange denominators go in Bᵀ, so that one transformed
 * filter G g serves tiles of every size. All matrices are row-major.
 */
final class ToomCook {
    static final int TAP_COUNT = 3;

    /** Past F(6, 3), float32 loses digits quickly. */
    static final int MAX_OUTPUT_COUNT = 6;

    /** Point 0 is infinity, and these follow it. */
    private static final double[] FINITE_POINTS = {0, 1, -1, 2, -0.5, 0.5, -2};

    private ToomCook() {}

    static int countPoints(int outputCount) {
        return outputCount + TAP_COUNT - 1;
    }

    /** Powers of each point, by point: G has 3 columns, and A has m. Infinity picks the highest power. */
    static float[] createVandermondeMatrix(int pointCount, int columnCount) {
        float[] matrix = new float[pointCount * columnCount];
        matrix[columnCount - 1] = 1;
        for (int point = 1; point < pointCount; point++) {
            for (int power = 0; power < columnCount; power++) {
                matrix[point * columnCount + power] = (float) Math.pow(FINITE_POINTS[point - 1], power);
            }
        }
        return matrix;
    }

    /** Bᵀ: each row holds the coefficients of one point's Lagrange polynomial. */
    static float[] createInterpolationMatrix(int pointCount) {
        float[] matrix = new float[pointCount * pointCount];
        double[] product = new double[pointCount];
        for (int point = 0; point < pointCount; point++) {
            Arrays.fill(product, 0);
            product[0] = 1;
            for (int other = 1; other < pointCount; other++) {
                if (other != point) {
                    double root = FINITE_POINTS[other - 1];
                    double divisor = point == 0 ? 1 : FINITE_POINTS[point - 1] - root;
                    for (int power = pointCount - 1; power >= 0; power--) {
                        product[power] = ((power > 0 ? product[power - 1] : 0) - root * product[power]) / divisor;
                    }
                }
            }
            for (int power = 0; power < pointCount; power++) {
                matrix[point * pointCount + power] = (float) product[power];
            }
        }
        return matrix;
    }
}
