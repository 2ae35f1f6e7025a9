package org.ventral.learn.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.EpisodeResult;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.agent.DelayedCueEnvironment;
import org.ventral.learn.agent.NetworkPolicy;
import org.ventral.learn.agent.TwoStateEnvironment;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.checkpoint.TrainingOutcome.Origin;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.Snapshot;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class DqnTest {
    private static final ModelSpec SMALL_SPEC = new StudyArchitecture(
                    TwoStateEnvironment.IMAGE_SIZE, List.of(8), List.of(1), 32, 2, StudyArchitecture.Head.DUELING)
            .toSpec();
    private static final List<RgbImage> STATE_FRAMES =
            List.of(TwoStateEnvironment.createFrame(0), TwoStateEnvironment.createFrame(1));

    @TempDir
    Path directory;

    private static DqnConfig createConfig(int seed, int stepCount, int replayCapacity, boolean doubleQ) {
        return createConfig(SMALL_SPEC, seed, stepCount, replayCapacity, doubleQ);
    }

    private static DqnConfig createConfig(
            ModelSpec spec, int seed, int stepCount, int replayCapacity, boolean doubleQ) {
        return new DqnConfig(
                spec,
                seed,
                stepCount,
                new DqnConfig.TargetConfig(0.5, 1, doubleQ, 25),
                new DqnConfig.EpsilonSchedule(0.5, 0.5),
                new DqnConfig.UpdateSchedule(32, 2, 10),
                new LearningRates(3e-3, 1e-3),
                replayCapacity,
                3);
    }

    /** The replay buffer wraps around several times. */
    private static DqnConfig createShortConfig(int seed) {
        return createConfig(seed, 130, 40, false);
    }

    private static TrainingOutcome<AgentResult<DqnCurvePoint>> train(
            TwoStateEnvironment environment, DqnConfig config, TrainingContext<DqnCurvePoint> context)
            throws IOException {
        return Dqn.train(
                environment.scaleRewards(0.1),
                Map.of("scenario", "two_states"),
                config,
                Weights.initialize(config.spec(), config.seed()),
                context);
    }

    private TrainingOutcome<AgentResult<DqnCurvePoint>> train(DqnConfig config, String cache) throws IOException {
        return train(new TwoStateEnvironment(), config, TestTrainingContexts.create(directory, cache));
    }

    private void trainUntilCancelled(DqnConfig config, double progressFraction, String cache) {
        assertThatThrownBy(() -> train(
                        new TwoStateEnvironment(),
                        config,
                        TestTrainingContexts.createCancelling(progressFraction, directory, cache)))
                .isInstanceOf(CancellationException.class);
    }

    private static Weights getFinalWeights(AgentResult<DqnCurvePoint> result) throws IOException {
        return result.snapshots().get(result.snapshots().size() - 1).loadWeights();
    }

    private static byte[] serialize(AgentResult<DqnCurvePoint> result) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        result.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static void assertSameResult(AgentResult<DqnCurvePoint> actual, AgentResult<DqnCurvePoint> expected)
            throws IOException {
        assertThat(serialize(actual)).isEqualTo(serialize(expected));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void convergesToAnalyticQValuesAndReportsUnscaledReturns(boolean doubleQ) throws IOException {
        AgentResult<DqnCurvePoint> result =
                train(createConfig(1, 2000, 1000, doubleQ), "cache").result();

        try (TrainableNetwork network = TestTrainingContexts.BACKEND.createNetwork(getFinalWeights(result))) {
            float[][] values = network.predict(STATE_FRAMES);
            assertThat(values[0]).containsExactly(new float[] {0.5f, 0.2f}, within(0.04f));
            // Q(STOP) would be 0 if a timeout were terminal, and below 0.5 if it bootstrapped from the next episode.
            assertThat(values[1]).containsExactly(new float[] {1, 0.5f}, within(0.04f));
        }
        assertThat(result.episodes()).extracting(EpisodeResult::totalReward).containsOnly(0.0, 2.0, 10.0);
    }

    @ParameterizedTest
    @CsvSource({"2, 0.2, 0.8", "3, 1, 1"})
    void delayedCueIsLearnedOnlyIfTheStackReachesIt(int frameCount, double minReturn, double maxReturn)
            throws IOException {
        DqnConfig config = createConfig(SMALL_SPEC.withFrameCount(frameCount), 1, 600, 200, false);

        AgentResult<DqnCurvePoint> result = Dqn.train(
                        new DelayedCueEnvironment(),
                        Map.of(),
                        config,
                        Weights.initialize(config.spec(), config.seed()),
                        TestTrainingContexts.create(directory, "cache"))
                .result();

        assertThat(DelayedCueEnvironment.evaluatePolicy(
                        getFinalWeights(result), NetworkPolicy.ActionSelector.createEpsilonGreedy(2, 0)))
                .isBetween(minReturn, maxReturn);
    }

    @Test
    void resumedRunWithFrameStackEqualsUninterruptedRun() throws IOException {
        DqnConfig config = createConfig(SMALL_SPEC.withFrameCount(3), 1, 130, 10, false);
        trainUntilCancelled(config, 0.6, "interrupted");

        assertSameResult(
                train(config, "interrupted").result(), train(config, "whole").result());
    }

    @Test
    void curveEndsAtLastStepAndSnapshotsStartAtInitialWeights() throws IOException {
        AgentResult<DqnCurvePoint> result = train(createShortConfig(1), "cache").result();

        assertThat(result.curve()).extracting(DqnCurvePoint::stepCount).containsExactly(100, 130);
        assertThat(result.curve()).extracting(DqnCurvePoint::updateCount).containsExactly(45, 60);
        assertThat(result.snapshots()).extracting(Snapshot::step).containsExactly(0, 20, 40, 60);
        assertThat(result.snapshots().get(0).loadWeights())
                .usingRecursiveComparison()
                .isEqualTo(Weights.initialize(SMALL_SPEC, 1));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.47, 0.85})
    void resumedRunEqualsUninterruptedRun(double progressFraction) throws IOException {
        trainUntilCancelled(createShortConfig(1), progressFraction, "interrupted");
        TwoStateEnvironment environment = new TwoStateEnvironment();

        TrainingOutcome<AgentResult<DqnCurvePoint>> resumed =
                train(environment, createShortConfig(1), TestTrainingContexts.create(directory, "interrupted"));

        assertThat(resumed.origin()).isEqualTo(Origin.RESUMED);
        assertThat(environment.stepCount).isLessThan((int) (130 * (1 - progressFraction)) + 40);
        assertSameResult(resumed.result(), train(createShortConfig(1), "whole").result());
    }

    @Test
    void resumedRunIsIndependentOfThreadCount() throws IOException {
        trainUntilCancelled(createShortConfig(1), 0.47, "interrupted");

        TrainingOutcome<AgentResult<DqnCurvePoint>> resumed;
        try (var _ = ParallelExecutor.limitThreads(ParallelExecutor.getThreadCount() + 1)) {
            resumed = train(createShortConfig(1), "interrupted");
        }

        assertThat(resumed.origin()).isEqualTo(Origin.RESUMED);
        assertSameResult(resumed.result(), train(createShortConfig(1), "whole").result());
    }

    @Test
    void nondeterministicEnvironmentRestartsTraining() throws IOException {
        trainUntilCancelled(createShortConfig(1), 0.3, "cache");
        TwoStateEnvironment changed = new TwoStateEnvironment() {
            @Override
            public double getEpisodeReturn() {
                return super.getEpisodeReturn() + 1;
            }
        };

        TrainingOutcome<AgentResult<DqnCurvePoint>> outcome =
                train(changed, createShortConfig(1), TestTrainingContexts.create(directory, "cache"));

        assertThat(outcome.origin()).isEqualTo(Origin.TRAINED);
        assertSameResult(
                outcome.result(),
                train(changed, createShortConfig(1), TestTrainingContexts.create(directory, "other"))
                        .result());
    }

    @Test
    void cacheHitRequiresSameConfigAndEnvironment() throws IOException {
        AgentResult<DqnCurvePoint> first = train(createShortConfig(1), "cache").result();

        TrainingOutcome<AgentResult<DqnCurvePoint>> again = train(createShortConfig(1), "cache");
        TrainingOutcome<AgentResult<DqnCurvePoint>> otherSeed = train(createShortConfig(2), "cache");
        TrainingOutcome<AgentResult<DqnCurvePoint>> otherGame = Dqn.train(
                new TwoStateEnvironment(),
                Map.of("scenario", "other"),
                createShortConfig(1),
                Weights.initialize(SMALL_SPEC, 1),
                TestTrainingContexts.create(directory, "cache"));

        assertThat(again.origin()).isEqualTo(Origin.REUSED);
        assertSameResult(again.result(), first);
        assertThat(getFinalWeights(otherSeed.result())
                        .get(SMALL_SPEC.getLayers().get(SMALL_SPEC.getLayers().size() - 2), ParameterSpec.BIAS))
                .isNotEqualTo(getFinalWeights(first)
                        .get(SMALL_SPEC.getLayers().get(SMALL_SPEC.getLayers().size() - 2), ParameterSpec.BIAS));
        assertThat(List.of(otherSeed.origin(), otherGame.origin())).containsOnly(Origin.TRAINED);
    }

    @Test
    void nonFiniteLossErrorNamesLearningRate() {
        assertThatThrownBy(() -> Dqn.train(
                        new TwoStateEnvironment().scaleRewards(1e39),
                        Map.of(),
                        createShortConfig(1),
                        Weights.initialize(SMALL_SPEC, 1),
                        TestTrainingContexts.create(directory, "cache")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("learning_rate");
    }

    @Test
    void targetNetworkCachesValuesUntilWeightsAndStatisticsAreCopied() throws IOException {
        List<Integer> readIndices = new ArrayList<>();
        Function<List<Integer>, FrameBatch> frames = indices -> {
            readIndices.addAll(indices);
            return FrameBatch.ofStills(indices.stream().map(STATE_FRAMES::get).toList());
        };
        try (TrainableNetwork trained = TestTrainingContexts.BACKEND.createNetwork(
                        getFinalWeights(train(createShortConfig(1), "cache").result()));
                TargetNetwork target =
                        new TargetNetwork(Weights.initialize(SMALL_SPEC, 1), TestTrainingContexts.BACKEND)) {
            target.computeQValues(List.of(1, 1), frames);
            List<float[]> before = target.computeQValues(List.of(0, 1), frames);
            assertThat(readIndices).containsExactly(1, 0);

            target.copyWeightsFrom(trained);

            assertThat(target.computeQValues(List.of(0, 1), frames))
                    .containsExactly(trained.predict(STATE_FRAMES))
                    .doesNotContainAnyElementsOf(before);
        }
    }

    /** Both algorithms have the same fixed point, so they differ only before convergence. */
    @Test
    void doubleQLowersEarlyQValueEstimates() throws IOException {
        AgentResult<DqnCurvePoint> standard =
                train(createConfig(1, 130, 40, false), "cache").result();
        AgentResult<DqnCurvePoint> doubleQ =
                train(createConfig(1, 130, 40, true), "cache").result();

        assertThat(doubleQ.curve().getFirst().meanQ())
                .isLessThan(standard.curve().getFirst().meanQ());
    }
}
