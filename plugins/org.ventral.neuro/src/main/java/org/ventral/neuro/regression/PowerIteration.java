package org.ventral.neuro.regression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The vector at which scikit-learn's NIPALS stops: the first power iterate of a symmetric matrix M that is within a
 * tolerance of the previous one, in M's norm. That can take hundreds of products with M. The iterates lie in a Krylov
 * subspace, so they are computed on its tridiagonal Lanczos matrix instead, and the subspace grows only until it holds
 * the last iterate up to rounding.
 */
final class PowerIteration {
    private static final double TOLERANCE = 1e-6;
    private static final int MAX_ITERATION_COUNT = 500;

    /** The relative norm of the part of the last iterate that may lie outside the subspace. */
    private static final double TRUNCATION_TOLERANCE = 1e-9;

    private final List<double[]> basis = new ArrayList<>();
    private final double[] diagonal = new double[MAX_ITERATION_COUNT + 1];

    /** Element i couples the basis vectors i and i + 1. */
    private final double[] offDiagonal = new double[MAX_ITERATION_COUNT + 1];

    private PowerIteration() {}

    /** @param startProduct M times {@code start}, whose dot product with {@code start} must be positive */
    static double[] iterate(UnaryOperator<double[]> matrix, double[] start, double[] startProduct) {
        PowerIteration lanczos = new PowerIteration();
        double scale = 1 / Math.sqrt(dot(start, start));
        double[] vector = scale(start.clone(), scale);
        double[] product = scale(startProduct.clone(), scale);
        while (true) {
            double[] residual = lanczos.extend(vector, product);
            int size = lanczos.basis.size();
            double[] coordinates = new double[size + 1];
            double leakage = lanczos.iterateInSubspace(coordinates);
            if (leakage <= TRUNCATION_TOLERANCE || size == start.length || size > MAX_ITERATION_COUNT) {
                double[] iterate = new double[start.length];
                for (int i = 0; i < size; i++) {
                    addMultiple(iterate, coordinates[i], lanczos.basis.get(i));
                }
                return iterate;
            }
            vector = scale(residual, 1 / lanczos.offDiagonal[size - 1]);
            product = matrix.apply(vector);
        }
    }

    static double dot(double[] first, double[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }

    /**
     * Appends {@code vector} to the basis, and returns what is left of {@code product} outside it. The basis is not
     * reorthogonalised: a polynomial of M times the first vector is accurate without that (Druskin and Knizhnerman).
     */
    private double[] extend(double[] vector, double[] product) {
        int index = basis.size();
        if (index > 0) {
            addMultiple(product, -offDiagonal[index - 1], basis.get(index - 1));
        }
        diagonal[index] = dot(vector, product);
        addMultiple(product, -diagonal[index], vector);
        offDiagonal[index] = Math.sqrt(dot(product, product));
        basis.add(vector);
        return product;
    }

    /**
     * Fills {@code iterate} with the coordinates of the last iterate, of unit length.
     *
     * @return the relative norm that the iterations moved out of the subspace
     */
    private double iterateInSubspace(double[] iterate) {
        int size = basis.size();
        double[] product = new double[size + 1];
        iterate[0] = 1;
        double squaredNorm = multiply(iterate, product);
        double leakage = 0;
        for (int iteration = 2; iteration <= MAX_ITERATION_COUNT; iteration++) {
            double outside = offDiagonal[size - 1] * iterate[size - 1];
            double norm = Math.sqrt(dot(product, product));
            leakage += Math.abs(outside) / norm;
            for (int i = 0; i < size; i++) {
                iterate[i] = product[i] / norm;
            }
            double previousSquaredNorm = squaredNorm;
            squaredNorm = multiply(iterate, product);
            if (squaredNorm <= 0 || 2 - 2 * norm / Math.sqrt(previousSquaredNorm * squaredNorm) < TOLERANCE) {
                break;
            }
        }
        return leakage;
    }

    /** Multiplies by the tridiagonal matrix, and returns the quadratic form. */
    private double multiply(double[] vector, double[] product) {
        for (int i = 0; i < basis.size(); i++) {
            product[i] = diagonal[i] * vector[i]
                    + offDiagonal[i] * vector[i + 1]
                    + (i > 0 ? offDiagonal[i - 1] * vector[i - 1] : 0);
        }
        return dot(vector, product);
    }

    private static double[] scale(double[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= factor;
        }
        return vector;
    }

    private static void addMultiple(double[] target, double factor, double[] vector) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * vector[i];
        }
    }
}
