package org.ventral.neuro.banded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.banded.CandidateFit.Validation;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;

/** Banded ridge in one split: every target validates every candidate, and the best for each subset is then tested. */
final class SplitFit implements AutoCloseable {
    private final BandSearch search;
    private final MatrixEngine engine;
    private final MatrixScope scope;
    private final int[] test;
    private final SplitKernels kernels;
    private final List<StandardizedBlock> blocks = new ArrayList<>();

    /** The fits that were retained after their validation, by candidate. */
    private final Map<Integer, CandidateFit> fits = new ConcurrentHashMap<>();

    /** By candidate and block. */
    private final Validation[][] validations;

    /** @param stimuli the index in {@code grams} of each stimulus of {@code responses} */
    SplitFit(
            BandSearch search,
            List<MatrixHandle> grams,
            int[] stimuli,
            List<FeatureSource> responses,
            Split split,
            CopyGroups copies,
            MatrixEngine engine) {
        this.search = search;
        this.engine = engine;
        scope = new MatrixScope(engine);
        test = split.test();
        // Copies count as one training stimulus, since each would otherwise predict the other's left-out response.
        int[][] distinct = IntStream.of(split.train())
                .boxed()
                .collect(Collectors.groupingBy(copies::getOriginal, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(group -> group.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        kernels = new SplitKernels(
                grams,
                Arrays.stream(distinct).mapToInt(group -> stimuli[group[0]]).toArray(),
                IntStream.of(test).map(stimulus -> stimuli[stimulus]).toArray(),
                scope);
        int blockSize = engine.getBlockSize();
        for (int index = 0; index < responses.size(); index++) {
            int region = index;
            int count = responses.get(region).getFeatureCount();
            blocks.addAll(ParallelExecutor.map(
                    (count + blockSize - 1) / blockSize,
                    block -> StandardizedBlock.read(
                            responses.get(region),
                            region,
                            block * blockSize,
                            Math.min(count, (block + 1) * blockSize),
                            distinct,
                            test,
                            scope)));
        }
        validations = new Validation[search.candidates().size()][blocks.size()];
    }

    /** @param retainedCount the number of fits to keep for {@link #addTestResults}; the others are computed again */
    void validateCandidates(int concurrency, int retainedCount, Progress progress) {
        AtomicInteger completedCount = new AtomicInteger();
        ParallelExecutor.forEach(validations.length, concurrency, candidate -> {
            CandidateFit fit = createFit(candidate);
            fits.put(candidate, fit);
            ParallelExecutor.forEach(blocks.size(), block -> {
                validations[candidate][block] = fit.validate(blocks.get(block).training());
                progress.report(
                        (double) completedCount.incrementAndGet() / validations.length / blocks.size(),
                        "searching the penalties");
            });
            if (candidate >= retainedCount) {
                Objects.requireNonNull(fits.remove(candidate)).close();
            }
        });
    }

    /** Sums in a fixed order, so that the thread count changes no result. */
    void addTestResults(List<ExplainedVariance> regions, Progress progress) {
        blocks.forEach(block -> regions.get(block.region()).addTotals(block, test));
        List<int[][]> choices = ParallelExecutor.map(blocks.size(), this::chooseCandidates);
        for (int index = 0; index < validations.length; index++) {
            int candidate = index;
            progress.report((double) candidate / validations.length, "predicting the test stimuli");
            for (int from = 0; from < blocks.size(); from += engine.getConcurrency()) {
                int first = from;
                ParallelExecutor.map(
                                Math.min(engine.getConcurrency(), blocks.size() - first),
                                offset -> predictBlock(candidate, first + offset, choices.get(first + offset), regions))
                        .forEach(Runnable::run);
            }
            fits.computeIfPresent(candidate, (key, fit) -> {
                fit.close();
                return null;
            });
        }
    }

    @Override
    public void close() {
        fits.values().forEach(CandidateFit::close);
        scope.close();
    }

    private CandidateFit createFit(int candidate) {
        return new CandidateFit(kernels, search.candidates().get(candidate), search.penalties(), engine);
    }

    /** By the subset's mask minus 1 and by target: the eligible candidate with the least error, or -1 if there is none. */
    private int[][] chooseCandidates(int block) {
        int[][] choices = new int[search.getFullMask()][blocks.get(block).scales().length];
        for (int mask = 1; mask <= choices.length; mask++) {
            int[] best = choices[mask - 1];
            Arrays.fill(best, -1);
            for (int candidate = 0; candidate < validations.length; candidate++) {
                double[] errors =
                        search.isEligible(candidate, mask) ? validations[candidate][block].errors() : new double[0];
                for (int target = 0; target < errors.length; target++) {
                    if (best[target] < 0
                            || errors[target] < validations[best[target]][block].errors()[target]) {
                        best[target] = candidate;
                    }
                }
            }
        }
        return choices;
    }

    /** Predicts the targets that chose {@code candidate}, and returns the action that adds them to {@code regions}. */
    private Runnable predictBlock(int candidate, int blockIndex, int[][] choices, List<ExplainedVariance> regions) {
        StandardizedBlock block = blocks.get(blockIndex);
        int[] columns = IntStream.range(0, block.scales().length)
                .filter(target -> Arrays.stream(choices).anyMatch(best -> best[target] == candidate))
                .toArray();
        if (columns.length == 0) {
            return () -> {};
        }
        double[][] predictions;
        try (MatrixScope temporary = new MatrixScope(engine)) {
            int[] penaltyIndices = validations[candidate][blockIndex].penaltyIndices();
            predictions = fits.computeIfAbsent(candidate, this::createFit)
                    .predict(
                            temporary.gather(
                                    block.training(),
                                    IntStream.range(0, kernels.getTrainingCount())
                                            .toArray(),
                                    columns),
                            IntStream.of(columns)
                                    .map(target -> penaltyIndices[target])
                                    .toArray(),
                            search.getSpaceCount());
        }
        return () -> {
            for (int mask = 1; mask <= choices.length; mask++) {
                int[] best = choices[mask - 1];
                int[] chosen = IntStream.of(columns)
                        .map(target -> best[target] == candidate ? target : -1)
                        .toArray();
                regions.get(block.region()).addPredictions(mask, block, chosen, test, predictions);
            }
        };
    }
}
