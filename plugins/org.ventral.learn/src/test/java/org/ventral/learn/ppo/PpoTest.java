package org.ventral.learn.ppo;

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
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.Environment;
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
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class PpoTest {
    private static final int ENVIRONMENT_COUNT = 4;
    private static final ModelSpec SPEC = new StudyArchitecture(
                    TwoStateEnvironment.IMAGE_SIZE, List.of(8), List.of(1), 32, 3, StudyArchitecture.Head.PLAIN)
            .toSpec();
    private static final List<RgbImage> STATE_FRAMES =
            List.of(TwoStateEnvironment.createFrame(0), TwoStateEnvironment.createFrame(1));

    @TempDir
    Path directory;

    private static PpoConfig createConfig(int stepCount, int frameCount, int rolloutLength, double learningRate) {
        return new PpoConfig(
                SPEC.withFrameCount(frameCount),
                1,
                stepCount,
                new PpoConfig.RolloutConfig(ENVIRONMENT_COUNT, rolloutLength, 0.5, 0.9),
                new PpoConfig.UpdateConfig(2, 64, 0.2, 0.5, 0.01),
                new LearningRates(learningRate, learningRate / 3),
                3);
    }

    private static TrainingOutcome<AgentResult<PpoCurvePoint>> train(
            Supplier<Environment> factory, PpoConfig config, TrainingContext<PpoCurvePoint> context)
            throws IOException {
        return Ppo.train(
                Stream.generate(factory).limit(ENVIRONMENT_COUNT).toList(),
                Map.of(),
                config,
                Weights.initialize(config.spec(), config.seed()),
                context);
    }

    private TrainingOutcome<AgentResult<PpoCurvePoint>> train(
            Supplier<Environment> factory, PpoConfig config, String cache) throws IOException {
        return train(factory, config, TestTrainingContexts.create(directory, cache));
    }

    private void trainUntilCancelled(Supplier<Environment> factory, PpoConfig config, double progressFraction) {
        assertThatThrownBy(() -> train(
                        factory,
                        config,
                        TestTrainingContexts.createCancelling(progressFraction, directory, "interrupted")))
                .isInstanceOf(CancellationException.class);
    }

    private static Environment createTwoStates() {
        return new TwoStateEnvironment().scaleRewards(0.1);
    }

    private static byte[] serialize(AgentResult<PpoCurvePoint> result) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        result.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    @Test
    void convergesToOptimalPolicyAndAnalyticValues() throws IOException {
        AgentResult<PpoCurvePoint> result = train(PpoTest::createTwoStates, createConfig(12_000, 1, 32, 3e-3), "cache")
                .result();

        try (TrainableNetwork network = TestTrainingContexts.BACKEND.createNetwork(
                result.snapshots().getLast().loadWeights())) {
            float[][] outputs = network.predict(STATE_FRAMES);
            for (int state = 0; state < 2; state++) {
                assertThat(Math.exp(ActorCriticOutputs.computeLogProbabilities(outputs[state])[0]))
                        .isGreaterThan(0.95);
                assertThat(ActorCriticOutputs.getValue(outputs[state])).isCloseTo(state == 0 ? 0.5f : 1, within(0.05f));
            }
        }
        assertThat(result.episodes()).extracting(EpisodeResult::totalReward).containsOnly(0.0, 2.0, 10.0);
        assertThat(result.episodes()).extracting(EpisodeResult::seed).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"2, 0.2, 0.8", "3, 0.95, 1"})
    void delayedCueIsLearnedOnlyIfTheStackReachesIt(int frameCount, double minReturn, double maxReturn)
            throws IOException {
        AgentResult<PpoCurvePoint> result = train(
                        DelayedCueEnvironment::new, createConfig(6000, frameCount, 32, 3e-3), "cache")
                .result();

        assertThat(DelayedCueEnvironment.evaluatePolicy(
                        result.snapshots().getLast().loadWeights(), NetworkPolicy.ActionSelector.createSampling()))
                .isBetween(minReturn, maxReturn);
    }

    /** Without learning, a ratio differs from 1 only because batch norm's two modes differ. */
    @Test
    void batchNormKeepsRatiosInsideClipRangeFromFirstIteration() throws IOException {
        AgentResult<PpoCurvePoint> result = train(PpoTest::createTwoStates, createConfig(512, 1, 32, 0), "cache")
                .result();

        assertThat(result.curve()).hasSize(4).allSatisfy(point -> {
            assertThat(point.clipFraction()).isZero();
            assertThat(point.approximateKl()).isLessThan(1e-3);
        });
    }

    @Test
    void frozenBatchNormKeepsItsStatistics() throws IOException {
        ModelSpec spec = SPEC.withFrozenLayers(List.of("conv1_filters", "conv1_norm"));
        PpoConfig unfrozen = createConfig(128, 1, 32, 1e-3);
        PpoConfig config = new PpoConfig(spec, 1, 128, unfrozen.rollouts(), unfrozen.updates(), unfrozen.rates(), 0);

        Weights weights = train(PpoTest::createTwoStates, config, "cache")
                .result()
                .snapshots()
                .getLast()
                .loadWeights();

        assertThat(weights.get(spec.getLayers().get(1), BatchNorm.VARIANCE)).containsOnly(1);
    }

    @Test
    void stepsAreRoundedUpAndSnapshotsStartAtInitialWeights() throws IOException {
        AgentResult<PpoCurvePoint> result = train(PpoTest::createTwoStates, createConfig(257, 1, 32, 1e-3), "cache")
                .result();

        assertThat(result.curve()).extracting(PpoCurvePoint::stepCount).containsExactly(84, 172, 260);
        assertThat(result.snapshots()).extracting(Snapshot::step).containsExactly(0, 4, 8, 12);
        assertThat(result.snapshots().getFirst().loadWeights())
                .usingRecursiveComparison()
                .isEqualTo(Weights.initialize(SPEC, 1));
    }

    /** Rollouts of 7 steps end at every position of the episodes. */
    @ParameterizedTest
    @CsvSource({"0.01, 1", "0.25, 2", "0.45, 2", "0.35, 3", "0.85, 3"})
    void resumedRunOnOtherThreadCountEqualsUninterruptedRun(double progressFraction, int frameCount)
            throws IOException {
        PpoConfig config = createConfig(280, frameCount, 7, 3e-3);
        trainUntilCancelled(DelayedCueEnvironment::new, config, progressFraction);

        TrainingOutcome<AgentResult<PpoCurvePoint>> resumed;
        try (var _ = ParallelExecutor.limitThreads(ParallelExecutor.getThreadCount() + 1)) {
            resumed = train(DelayedCueEnvironment::new, config, "interrupted");
        }

        assertThat(resumed.origin()).isEqualTo(Origin.RESUMED);
        assertThat(serialize(resumed.result()))
                .isEqualTo(serialize(
                        train(DelayedCueEnvironment::new, config, "whole").result()));
        assertThat(train(DelayedCueEnvironment::new, config, "whole").origin()).isEqualTo(Origin.REUSED);
    }

    @Test
    void nondeterministicEnvironmentRestartsTraining() throws IOException {
        PpoConfig config = createConfig(280, 1, 7, 3e-3);
        trainUntilCancelled(TwoStateEnvironment::new, config, 0.5);
        Supplier<Environment> changed = () -> new TwoStateEnvironment() {
            @Override
            public double getEpisodeReturn() {
                return super.getEpisodeReturn() + 1;
            }
        };

        assertThat(train(changed, config, "interrupted").origin()).isEqualTo(Origin.TRAINED);
    }

    /** Each step truncates an episode, and so writes two frames: the most that a rollout can need. */
    @Test
    void observationsStayValidForWholeRollout() throws IOException {
        PpoConfig config = createConfig(100, 2, 5, 0);
        Environment counter = new TwoStateEnvironment() {
            private int frameCount;

            @Override
            public void reset(long seed) {
                super.reset(1);
            }

            @Override
            public RgbImage getFrame() {
                RgbImage frame = createFrame(0);
                frame.rgb()[0] = (byte) frameCount++;
                return frame;
            }
        };
        try (VectorEnvironment environments =
                new VectorEnvironment(List.of(counter), config, TestTrainingContexts.BACKEND, directory)) {
            environments.start();
            List<int[]> observations = new ArrayList<>();
            for (int step = 0; step < 5; step++) {
                observations.addAll(environments.getObservations());
                observations.add(Objects.requireNonNull(
                        environments.step(new int[] {1}).getFirst().nextObservation()));
            }

            assertThat(environments.toBatch(observations).toImages().frames())
                    .extracting(frame -> (int) frame.rgb()[0])
                    .containsExactly(0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 6, 7, 8, 8, 8, 9);
        }
    }

    @Test
    void nonFiniteLossErrorNamesLearningRate() {
        assertThatThrownBy(() -> train(
                        () -> new TwoStateEnvironment().scaleRewards(1e39), createConfig(100, 1, 7, 1e-3), "cache"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("learning_rate");
    }
}
