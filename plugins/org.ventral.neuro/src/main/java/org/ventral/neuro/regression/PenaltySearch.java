package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.matrix.MatrixHandle;

/**
 * Finds the ridge penalty of least leave-one-out error on one training set. It searches Brain-Score's grid first. If
 * the best penalty is at an end of that grid, or outside the range in which penalties affect the fit, it searches that
 * whole range instead. The range follows the layer's variances, and so the features' unit.
 */
final class PenaltySearch {
    private static final double GRID_MIN = 0.01;
    private static final double GRID_MAX = 1e7;

    /** Brain-Score's 99 candidates: a few small ones, then 18 even steps in each decade from 100. */
    static final double[] ALPHAS = DoubleStream.concat(
                    DoubleStream.of(GRID_MIN, 0.1, 0.5, 1, 10, 32.5, 55, 77.5, 100),
                    DoubleStream.iterate(100, decade -> decade < GRID_MAX, decade -> 10 * decade)
                            .flatMap(decade -> IntStream.rangeClosed(3, 20).mapToDouble(half -> decade * half / 2)))
            .toArray();

    private static final double STEPS_PER_DECADE = 10;

    /** Below this multiple of the smallest variance, the fit is ordinary least squares. */
    private static final double MIN_RELATIVE_PENALTY = 1e-6;

    /** Above this multiple of the largest variance, a penalty only scales the predictions, which leaves r unchanged. */
    private static final double MAX_RELATIVE_PENALTY = 1e3;

    private final TrainingSpectrum spectrum;
    private final double minAlpha;
    private final double maxAlpha;
    private final PenaltyErrors grid;
    private final double[] extendedAlphas;

    /** Created on first use, without a lock: a thread that waits for a lock would block the creator's own tasks. */
    private volatile @Nullable PenaltyErrors extendedGrid;

    /** One pass over a task's blocks, with the projections of each on the axes. */
    interface BlockPass {
        void forEach(BiConsumer<TargetBlock, MatrixHandle> action);
    }

    /** @param noiseFloor the variance that rounding can cause */
    PenaltySearch(TrainingSpectrum spectrum, double noiseFloor) {
        this.spectrum = spectrum;
        double[] variances = spectrum.variances;
        boolean isConstant = variances.length == 0;
        minAlpha = isConstant ? GRID_MIN : Math.max(noiseFloor, MIN_RELATIVE_PENALTY * variances[0]);
        maxAlpha = isConstant ? GRID_MAX : MAX_RELATIVE_PENALTY * variances[variances.length - 1];
        grid = createErrors(ALPHAS);
        DoubleStream extension = IntStream.rangeClosed(getStep(minAlpha), getStep(maxAlpha))
                .mapToDouble(step -> Math.pow(10, step / STEPS_PER_DECADE))
                .filter(alpha -> alpha < GRID_MIN || alpha > GRID_MAX);
        extendedAlphas = DoubleStream.concat(Arrays.stream(ALPHAS), extension)
                .filter(this::isInRange)
                .sorted()
                .toArray();
    }

    /** The penalty of each neuroid of {@code block}, whose {@code projections} are axes by neuroids. */
    double[] findPenalties(TargetBlock block, MatrixHandle projections) {
        TrainingSpectrum.Projection projection = spectrum.project(block, projections);
        double[] alphas = Arrays.stream(grid.computeErrors(
                        projection, IntStream.range(0, block.getWidth()).toArray()))
                .mapToDouble(errors -> ALPHAS[findMinimum(errors)])
                .toArray();
        int[] boundaryNeuroids = IntStream.range(0, alphas.length)
                .filter(j -> needsExtension(alphas[j]))
                .toArray();
        if (boundaryNeuroids.length > 0) {
            double[][] errors = getExtendedGrid().computeErrors(projection, boundaryNeuroids);
            for (int i = 0; i < boundaryNeuroids.length; i++) {
                alphas[boundaryNeuroids[i]] = extendedAlphas[findMinimum(errors[i])];
            }
        }
        return alphas;
    }

    /** The penalty with the least error summed over all neuroids. */
    double findSharedPenalty(BlockPass blocks) {
        double alpha = ALPHAS[findMinimum(sumErrors(blocks, grid))];
        return needsExtension(alpha) ? extendedAlphas[findMinimum(sumErrors(blocks, getExtendedGrid()))] : alpha;
    }

    /** Sums in the order of the neuroids, so that the result does not depend on the threads. */
    private double[] sumErrors(BlockPass blocks, PenaltyErrors candidates) {
        Map<Integer, double[]> sumsByBlock = new ConcurrentSkipListMap<>();
        blocks.forEach((block, projections) -> sumsByBlock.put(
                block.firstNeuroid(),
                sumRows(candidates.computeErrors(
                        spectrum.project(block, projections),
                        IntStream.range(0, block.getWidth()).toArray()))));
        return sumRows(sumsByBlock.values().toArray(double[][]::new));
    }

    private PenaltyErrors getExtendedGrid() {
        PenaltyErrors errors = extendedGrid;
        if (errors == null) {
            errors = createErrors(extendedAlphas);
            extendedGrid = errors;
        }
        return errors;
    }

    private PenaltyErrors createErrors(double[] alphas) {
        return spectrum.axes.getPrecision() == FLOAT64
                ? new LeaveOneOut(spectrum, alphas)
                : new ExpectedLeaveOneOut(spectrum, alphas);
    }

    private boolean needsExtension(double alpha) {
        return alpha == GRID_MIN || alpha == GRID_MAX || !isInRange(alpha);
    }

    private boolean isInRange(double alpha) {
        return alpha >= minAlpha && alpha <= maxAlpha;
    }

    private static double[] sumRows(double[][] rows) {
        double[] sums = new double[rows[0].length];
        for (double[] row : rows) {
            for (int j = 0; j < sums.length; j++) {
                sums[j] += row[j];
            }
        }
        return sums;
    }

    private static int getStep(double alpha) {
        return (int) Math.round(STEPS_PER_DECADE * Math.log10(alpha));
    }

    private static int findMinimum(double[] errors) {
        int best = 0;
        for (int i = 1; i < errors.length; i++) {
            best = errors[i] < errors[best] ? i : best;
        }
        return best;
    }
}
