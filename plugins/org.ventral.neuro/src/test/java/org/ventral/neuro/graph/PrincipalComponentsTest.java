package org.ventral.neuro.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.split.CopyGroups;

class PrincipalComponentsTest {
    private final Recordings recordings = PlantedGraphData.of(
                    PlantedGraphData.CouplingModel.MARKOV, new int[] {80, 30, 30}, 2, 200, 1)
            .recordings();

    @Test
    void explainedVarianceMatchesExactEigendecomposition() {
        Matrix responses = new StandardizedResponses(
                        recordings.trials(), recordings.regions().get("R1"), 200)
                .toMatrix();
        double[] exact =
                SymmetricSolver.decompose(responses.transpose().computeGram()).values();
        int[] all = IntStream.range(0, 200).toArray();

        PrincipalComponents components = new PrincipalComponents(responses, 200, 4, new SplittableRandom(1));

        double squares = 0;
        for (float value : components.getTargets(all).values()) {
            squares += value * value;
        }
        assertThat(components.getErrorScale() * components.getSumOfSquares(all) / 200)
                .isCloseTo(1, within(1e-9));
        assertThat(components.getErrorScale() * squares)
                .isCloseTo(Arrays.stream(exact, 76, 80).sum() / 80, within(0.01));
    }

    @Test
    void edgeGainsEqualRewardDifferencesBetweenGraphs() {
        RegionDataset regions = new RegionDataset(
                recordings, CopyGroups.none(recordings.stimuli().size()), 4, 0, Progress.NONE);
        int[] batch = IntStream.range(0, 100).toArray();
        RewardNetwork network = new RewardNetwork(
                regions,
                CandidatePairs.screen(regions, 5, 0),
                batch,
                new GraphTrainingConfig(1, 100, 0.05, 0, 0, 4, 5, 1, 0),
                new SplittableRandom(1));
        IntStream.range(0, 20).forEach(step -> network.trainBatch(batch, new float[] {0.5f, 0.5f, 0.5f}));
        RewardTable table = network.createRewardTable(batch, GraphObjective.forStimulusCount(100, 0.01));
        FloatMatrix graphs = new FloatMatrix(new float[] {1, 1, -1, 1, -1, -1, -1, -1, -1}, 3, 3, false);
        FloatMatrix gains = FloatMatrix.zeros(3, 3);

        double twoEdgeReward = table.scoreGraph(graphs, 0, gains).reward();
        double oneEdgeReward = table.scoreGraph(graphs, 1, gains).reward();

        assertThat(table.scoreGraph(graphs, 2, gains).reward()).isZero();
        assertThat(new float[] {gains.values()[1], gains.values()[4], gains.values()[3]})
                .containsExactly(
                        new float[] {
                            (float) (3 * (twoEdgeReward - oneEdgeReward)),
                            (float) (3 * (twoEdgeReward - oneEdgeReward)),
                            (float) (3 * oneEdgeReward)
                        },
                        within(1e-5f));
    }
}
