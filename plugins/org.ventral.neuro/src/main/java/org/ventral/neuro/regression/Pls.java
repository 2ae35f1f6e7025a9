package org.ventral.neuro.regression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.FeatureSource;

/**
 * Partial least squares, equal to Brain-Score's up to rounding, but without deflating X.
 *
 * @param componentCount fewer are used where the layer or the training set has a lower rank
 */
public record Pls(int componentCount) implements Regression {
    /** Limits the memory of one batch of fits. */
    private static final long MAX_BATCH_VALUE_COUNT = 48_000_000;

    @Override
    public List<Fit> fit(LinearKernel kernel, List<Task> tasks, Progress progress) {
        int maxComponentCount = Math.min(componentCount, kernel.getStimulusCount());
        MatrixEngine engine = kernel.scope.getEngine();
        List<Fit> fits = new ArrayList<>();
        // Consecutive batches with the same responses share their preparation, which is costly for a large region.
        Map<FeatureSource, MatrixScope> scopes = new HashMap<>();
        Map<FeatureSource, PlsProducts> products = new HashMap<>();
        while (fits.size() < tasks.size()) {
            int to = findBatchEnd(tasks, fits.size(), maxComponentCount);
            List<Task> batch = tasks.subList(fits.size(), to);
            Progress batchProgress =
                    progress.createSubrange((double) fits.size() / tasks.size(), (double) to / tasks.size());
            for (Task task : batch) {
                products.computeIfAbsent(task.responses(), responses -> {
                    checkMemoryLimit(kernel, responses);
                    MatrixScope scope = scopes.computeIfAbsent(responses, key -> new MatrixScope(engine));
                    return PlsProducts.of(
                            kernel, new PlsTargets(responses, scope, batchProgress.createSubrange(0, 0)), scope);
                });
            }
            Function<Task, PlsProducts> getProducts = task -> Objects.requireNonNull(products.get(task.responses()));
            fits.addAll(
                    kernel instanceof DualKernel dual
                            ? new DualPls(dual, maxComponentCount, getProducts).fit(batch, batchProgress)
                            : new PrimalPls(maxComponentCount, getProducts).fit(kernel, batch, batchProgress));
            for (FeatureSource responses : List.copyOf(products.keySet())) {
                if (to == tasks.size() || !responses.equals(tasks.get(to).responses())) {
                    products.remove(responses);
                    Objects.requireNonNull(scopes.remove(responses)).close();
                }
            }
        }
        return fits;
    }

    private static int findBatchEnd(List<Task> tasks, int from, int componentCount) {
        int to = from;
        for (long valueCount = 0; to < tasks.size() && valueCount < MAX_BATCH_VALUE_COUNT; to++) {
            FeatureSource responses = tasks.get(to).responses();
            long width = PlsTargets.getWidth(responses);
            boolean isNew = to == from || !responses.equals(tasks.get(to - 1).responses());
            valueCount += width * width + 2L * (componentCount + (isNew ? width : 0)) * responses.getStimulusCount();
        }
        return to;
    }

    /** Y and its product with the kernel, and in the dual form M and one fit's copy of it. */
    private static void checkMemoryLimit(LinearKernel kernel, FeatureSource responses) {
        double width = PlsTargets.getWidth(responses);
        double stimulusCount = responses.getStimulusCount();
        double valueCount =
                kernel instanceof DualKernel ? 2 * width * (width + stimulusCount) : 2 * width * stimulusCount;
        LinearKernel.checkMemoryLimit(
                kernel.getByteCount() + Double.BYTES * valueCount,
                kernel.scope.getEngine(),
                "The PLS fits of " + responses.getFeatureCount() + " neuroids to " + responses.getStimulusCount()
                        + " stimuli",
                "Set method to ridgecv");
    }
}
