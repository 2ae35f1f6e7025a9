package org.ventral.neuro.regression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.split.Split;

/** A regression whose main cost is factorising each training set, which it does once for all tasks with that split. */
abstract class FactorizedRegression implements Regression {
    /** Fits one task, and passes its predictions to the task's sink. Called concurrently. */
    interface Solver {
        Fit solve(Task task, Progress progress);
    }

    /** Prepares the split of {@code tasks}. */
    abstract Solver factorize(NormalEquations equations, double noiseFloor, List<Task> tasks);

    @Override
    public final List<Fit> fit(LinearKernel kernel, List<Task> tasks, Progress progress) {
        Map<Split, List<Integer>> bySplit = new LinkedHashMap<>();
        for (int i = 0; i < tasks.size(); i++) {
            bySplit.computeIfAbsent(tasks.get(i).split(), key -> new ArrayList<>())
                    .add(i);
        }
        List<List<Integer>> groups = List.copyOf(bySplit.values());
        Fit[] fits = new Fit[tasks.size()];
        MatrixEngine engine = kernel.scope.getEngine();
        // Half of the memory is left for other nodes and processes.
        long maxConcurrency =
                engine.getMemoryLimit() / 2 / (LinearKernel.FACTORIZATION_MATRIX_COUNT * kernel.getByteCount());
        TaskProgress taskProgress = new TaskProgress(progress, tasks);
        ParallelExecutor.forEach(groups.size(), (int) Math.min(maxConcurrency, engine.getConcurrency()), group -> {
            List<Integer> indices = groups.get(group);
            List<Task> splitTasks = indices.stream().map(tasks::get).toList();
            try (MatrixScope scope = new MatrixScope(engine)) {
                taskProgress.report("factorising the training set");
                Solver solver = factorize(
                        kernel.createEquations(splitTasks.get(0).split(), scope), kernel.getNoiseFloor(), splitTasks);
                ParallelExecutor.forEach(indices.size(), engine.getConcurrency(), i -> {
                    Progress ownProgress = taskProgress.createProgress(splitTasks.get(i));
                    fits[indices.get(i)] = solver.solve(splitTasks.get(i), ownProgress);
                    ownProgress.report(1, "fitting");
                });
            }
        });
        return List.of(fits);
    }
}
