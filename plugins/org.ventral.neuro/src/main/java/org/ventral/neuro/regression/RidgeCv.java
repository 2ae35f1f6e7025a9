package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT32;
import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;
import org.ventral.neuro.split.CopyGroups;

/**
 * Ridge with the penalty that gives the least leave-one-out squared error on the training stimuli. One
 * eigendecomposition gives that error for every candidate and neuroid (Rifkin and Lippert, 2007).
 *
 * <p>The exact errors cost about 30 products of the axes with the responses. A large region therefore uses {@link
 * ExpectedLeaveOneOut}, which needs only the one product that the predictions need, and computes it in float32.
 */
public final class RidgeCv extends FactorizedRegression {
    /** Of training stimuli times the size of the Gram matrix times targets. At this size a fit takes seconds. */
    private static final double MAX_EXACT_SIZE = 5e9;

    /** Folds and controls are most of the fits, and only their median r over neuroids is used. */
    private static final int MAX_EXACT_AUXILIARY_TARGET_COUNT = 100;

    private final boolean perNeuroid;

    /** With {@code perNeuroid} false, all of a region's neuroids share one penalty, as in Brain-Score. */
    public RidgeCv(boolean perNeuroid) {
        this.perNeuroid = perNeuroid;
    }

    @Override
    Solver factorize(NormalEquations equations, double noiseFloor, List<Task> tasks) {
        double[] eigenvalues = equations.gram.decomposeSymmetric();
        double[] variances =
                Arrays.stream(eigenvalues).filter(value -> value > noiseFloor).toArray();
        int size = eigenvalues.length;
        NormalEquations.PrincipalAxes axes =
                equations.computeAxes(equations.gram.sliceRows(size - variances.length, size), variances);
        CopyGroups copies = tasks.get(0).copies().select(equations.split.train());
        Function<Task, Precision> choosePrecision = task -> isLarge(task, size) ? FLOAT32 : FLOAT64;
        Map<Precision, Solver> solvers = new EnumMap<>(Precision.class);
        tasks.stream().map(choosePrecision).distinct().forEach(precision -> {
            var solver = new SpectralSolver(equations.scope, axes, precision, noiseFloor, copies);
            solvers.put(precision, perNeuroid ? solver::fitEachNeuroid : solver::fitSharedPenalty);
        });
        return (task, progress) ->
                Objects.requireNonNull(solvers.get(choosePrecision.apply(task))).solve(task, progress);
    }

    private boolean isLarge(Task task, int gramSize) {
        boolean hasManyPenalties =
                perNeuroid || task.regionTargetCount() > task.responses().getFeatureCount();
        return (double) task.split().train().length * gramSize * task.regionTargetCount() > MAX_EXACT_SIZE
                || (task.isAuxiliary()
                        && hasManyPenalties
                        && task.regionTargetCount() > MAX_EXACT_AUXILIARY_TARGET_COUNT);
    }

    /** One split's axes at one precision. */
    private static final class SpectralSolver {
        private final MatrixEngine engine;
        private final Precision precision;
        private final MatrixHandle axes;
        private final PenaltySearch search;

        /** The largest variance. The readout, variances and penalties are divided by it, to stay in float32's range. */
        private final double unit;

        private final double[] variances;
        private final MatrixHandle readout;

        SpectralSolver(
                MatrixScope scope,
                NormalEquations.PrincipalAxes principal,
                Precision precision,
                double noiseFloor,
                CopyGroups copies) {
            engine = scope.getEngine();
            this.precision = precision;
            axes = scope.convert(principal.axes(), precision);
            search = new PenaltySearch(
                    new TrainingSpectrum(scope, principal.axes(), axes, principal.variances(), copies), noiseFloor);
            unit = Arrays.stream(principal.variances()).max().orElse(1);
            variances = divideByUnit(principal.variances());
            MatrixHandle scaled = scope.copy(principal.readout(), FLOAT64);
            scaled.multiplyElements(scaled, scope.createConstant(1, 1, FLOAT64, 1 / unit));
            readout = scope.convert(scaled, precision);
        }

        Fit fitEachNeuroid(Task task, Progress progress) {
            double[] alphas = new double[task.responses().getFeatureCount()];
            forEachBlock(task, progress, block -> {
                MatrixHandle projections = project(block);
                double[] blockAlphas = search.findPenalties(block, projections);
                System.arraycopy(blockAlphas, 0, alphas, block.firstNeuroid(), blockAlphas.length);
                projections.divideByOuterSum(variances, divideByUnit(blockAlphas));
                block.emit(block.scope().multiply(readout, false, projections, false), task.sink());
            });
            return new Fit(0, alphas, precision == FLOAT32);
        }

        Fit fitSharedPenalty(Task task, Progress progress) {
            double alpha = search.findSharedPenalty(action ->
                    forEachBlock(task, progress.createSubrange(0, 0.8), block -> action.accept(block, project(block))));
            try (MatrixScope scope = new MatrixScope(engine)) {
                MatrixHandle shrunk = scope.copy(readout, precision);
                double[] rowTerms = new double[shrunk.getRowCount()];
                Arrays.fill(rowTerms, alpha / unit);
                shrunk.divideByOuterSum(rowTerms, variances);
                new LinearPredictor(shrunk, axes, false)
                        .predict(task, task.split().train(), engine, progress.createSubrange(0.8, 1));
            }
            return Fit.ofPenalty(alpha, task.responses().getFeatureCount(), precision == FLOAT32);
        }

        private void forEachBlock(Task task, Progress progress, Consumer<TargetBlock> action) {
            TargetBlock.forEach(task.responses(), task.split().train(), engine, precision, progress, action);
        }

        private MatrixHandle project(TargetBlock block) {
            return block.scope().multiply(axes, false, block.centered(), false);
        }

        private double[] divideByUnit(double[] values) {
            return Arrays.stream(values).map(value -> value / unit).toArray();
        }
    }
}
