package org.ventral.neuro.regression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.regression.Regression.Fit;
import org.ventral.neuro.regression.Regression.Task;

/**
 * PLS for a wide layer, from products with XX' alone (after Rännar et al., 1994). All fits share that matrix and
 * advance in lockstep, so one pass over it computes a component of every fit.
 */
record DualPls(DualKernel kernel, int componentCount, Function<Task, PlsProducts> products) {
    /** Consecutive fits of the same targets, which share each matrix product. */
    private record FitGroup(MatrixHandle values, DualPlsFit.FitBuffers buffers) {}

    List<Fit> fit(List<Task> tasks, Progress progress) {
        Matrix vectors = Matrix.zeros(tasks.size(), kernel.getStimulusCount());
        Matrix kernelProducts = Matrix.zeros(tasks.size(), kernel.getStimulusCount());
        List<FitGroup> groups = new ArrayList<>();
        List<DualPlsFit> fits = new ArrayList<>();
        try (MatrixScope scope = new MatrixScope(kernel.scope.getEngine())) {
            while (fits.size() < tasks.size()) {
                int from = fits.size();
                PlsProducts shared = products.apply(tasks.get(from));
                MatrixHandle values = shared.targets().getValues();
                int count = (int) tasks.stream()
                        .skip(from)
                        .takeWhile(task -> products.apply(task).equals(shared))
                        .count();
                var buffers = new DualPlsFit.FitBuffers(
                        vectors.sliceRows(from, from + count),
                        kernelProducts.sliceRows(from, from + count),
                        Matrix.zeros(count, values.getColumnCount()),
                        Matrix.zeros(count, values.getColumnCount()));
                groups.add(new FitGroup(values, buffers));
                fits.addAll(ParallelExecutor.map(
                        count,
                        i -> new DualPlsFit(
                                kernel, shared, tasks.get(from + i), componentCount, buffers.sliceRow(i), scope)));
            }
            for (int component = 0; component < componentCount; component++) {
                progress.report((double) component / componentCount, "fitting");
                addComponent(fits, groups, () -> multiply(vectors, kernel.values, true, kernelProducts));
            }
            return ParallelExecutor.map(fits.size(), i -> fits.get(i).predict(scope.getEngine()));
        }
    }

    private void addComponent(List<DualPlsFit> fits, List<FitGroup> groups, Runnable applyKernel) {
        applyKernel.run();
        forEachActiveFit(fits, DualPlsFit::computeScoreVariance);
        forEachGroup(groups, group -> {
            multiply(group.buffers.vector(), group.values, false, group.buffers.weights());
            multiply(group.buffers.product(), group.values, false, group.buffers.overlaps());
        });
        forEachActiveFit(fits, DualPlsFit::deflateAndChooseMixture);
        forEachGroup(groups, group -> multiply(group.buffers.weights(), group.values, true, group.buffers.vector()));
        forEachActiveFit(fits, DualPlsFit::normalizeResidual);
        applyKernel.run();
        forEachActiveFit(fits, fit -> fit.addScore(kernel.getNoiseFloor()));
    }

    private void multiply(Matrix left, MatrixHandle right, boolean transposeRight, Matrix product) {
        try (MatrixScope scope = new MatrixScope(kernel.scope.getEngine())) {
            product.assign(scope.multiply(left.upload(scope), false, right, transposeRight));
        }
    }

    private static void forEachActiveFit(List<DualPlsFit> fits, Consumer<DualPlsFit> step) {
        ParallelExecutor.forEach(fits.size(), i -> {
            if (fits.get(i).canAddComponent()) {
                step.accept(fits.get(i));
            }
        });
    }

    private static void forEachGroup(List<FitGroup> groups, Consumer<FitGroup> step) {
        ParallelExecutor.forEach(groups.size(), i -> step.accept(groups.get(i)));
    }
}
