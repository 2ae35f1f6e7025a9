package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;

/** The ensemble of all restarts. Pairs of regions are indexed as in {@link UndirectedGraph#listPairs}. */
public final class LearnedGraph {
    private static final double EDGE_THRESHOLD = 0.5;

    private final RegionDataset regions;
    private final CandidatePairs candidates;
    private final List<Restart> restarts;

    private record Restart(double[] probabilities, List<GraphEpisodeMetrics> history, RewardNetwork network) {}

    public LearnedGraph(RegionDataset regions, GraphTrainingConfig config, Progress progress) {
        this.regions = regions;
        candidates = CandidatePairs.screen(regions, config.candidatesPerRegion(), config.seed());
        List<AdversarialGraphTrainer> trainers = ParallelExecutor.map(
                config.restartCount(), restart -> new AdversarialGraphTrainer(regions, candidates, config, restart));
        List<List<GraphEpisodeMetrics>> histories = Stream.<List<GraphEpisodeMetrics>>generate(ArrayList::new)
                .limit(trainers.size())
                .toList();
        // A task is one episode of one restart, which balances the load of five restarts on two threads.
        int taskCount = Math.multiplyExact(trainers.size(), config.episodeCount());
        ParallelExecutor.forEach(taskCount, trainers.size(), task -> {
            progress.report((double) task / taskCount, "learning the graph");
            AdversarialGraphTrainer trainer = trainers.get(task % trainers.size());
            synchronized (trainer) {
                histories.get(task % trainers.size()).add(trainer.runEpisode());
            }
        });
        restarts = ParallelExecutor.map(
                trainers.size(),
                i -> new Restart(
                        expandToAllPairs(trainers.get(i).estimateEdgeProbabilities()),
                        histories.get(i),
                        trainers.get(i).getRewardNetwork()));
    }

    /** The edges whose probability is above 0.5. */
    public UndirectedGraph getGraph() {
        return UndirectedGraph.of(regions.getRegionCount(), pair -> getProbability(pair) > EDGE_THRESHOLD);
    }

    /** The mean over the restarts. */
    public double getProbability(int pair) {
        return restarts.stream()
                .mapToDouble(restart -> restart.probabilities[pair])
                .average()
                .orElseThrow();
    }

    /** The fraction of the restarts that selected the edge. */
    public double getStability(int pair) {
        return restarts.stream()
                .mapToDouble(restart -> restart.probabilities[pair] > EDGE_THRESHOLD ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /** The number of pairs that passed the screening; the others have the probability 0. */
    public int getCandidateCount() {
        return candidates.getCount();
    }

    /** Whether the screening dropped pairs that were above chance. */
    public boolean isCandidateLimitReached() {
        return candidates.isTruncated();
    }

    CandidatePairs getCandidates() {
        return candidates;
    }

    /** The episodes of each restart. */
    public List<List<GraphEpisodeMetrics>> getHistory() {
        return restarts.stream().map(Restart::history).toList();
    }

    /** Stimuli x the features of all regions, from the restart that never fitted the last of the training stimuli. */
    Matrix computeFeatures() {
        return regions.concatenateColumns(
                region -> restarts.get(0).network.computeFeatures(region, regions.getAllStimulusIndices()));
    }

    private double[] expandToAllPairs(double[] candidateProbabilities) {
        double[] probabilities = new double[UndirectedGraph.getPairCount(regions.getRegionCount())];
        for (int candidate = 0; candidate < candidateProbabilities.length; candidate++) {
            probabilities[candidates.getPair(candidate)] = candidateProbabilities[candidate];
        }
        return probabilities;
    }
}
