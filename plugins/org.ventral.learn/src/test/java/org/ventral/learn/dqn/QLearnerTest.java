package org.ventral.learn.dqn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.RgbImage;
import org.ventral.learn.agent.TwoStateEnvironment;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class QLearnerTest {
    private static final int IMAGE_SIZE = TwoStateEnvironment.IMAGE_SIZE;
    private static final ModelSpec SPEC =
            new StudyArchitecture(IMAGE_SIZE, List.of(8), List.of(1), 8, 2, StudyArchitecture.Head.PLAIN).toSpec();

    /** The weights of a network that outputs {@code qValues} for every frame. */
    private static Weights createConstantWeights(float... qValues) {
        Weights weights = Weights.initialize(SPEC, 1);
        Arrays.fill(weights.get(SPEC.getOutputLayer(), ParameterSpec.WEIGHT), 0);
        System.arraycopy(qValues, 0, weights.get(SPEC.getOutputLayer(), ParameterSpec.BIAS), 0, qValues.length);
        return weights;
    }

    /**
     * The target network outputs (1, 3) and the online network (2, 0). With reward 0.75 and discount 0.5, the target
     * for action 0 is 0.75 + 0.5 * 3 in Q-learning, and 0.75 + 0.5 * 1 in double Q-learning.
     */
    @ParameterizedTest
    @CsvSource({"false, 2.25", "true, 1.25"})
    void doubleQEvaluatesOnlineArgmaxWithTargetNetwork(boolean doubleQ, double expectedTarget, @TempDir Path directory)
            throws IOException {
        DqnConfig config = new DqnConfig(
                SPEC,
                1,
                10,
                new DqnConfig.TargetConfig(0.5, 1, doubleQ, 25),
                new DqnConfig.EpsilonSchedule(0.5, 0.5),
                new DqnConfig.UpdateSchedule(2, 1, 0),
                new LearningRates(1e-3, 1e-3),
                10,
                0);
        RgbImage frame = TwoStateEnvironment.createFrame(0);
        try (ReplayBuffer buffer =
                        new ReplayBuffer(TestTrainingContexts.BACKEND, directory, 10, SPEC.getPreprocessing());
                QLearner learner = new QLearner(
                        config,
                        Weights.initialize(config.spec(), config.seed()),
                        buffer,
                        TestTrainingContexts.BACKEND)) {
            buffer.addInitialFrame(frame);
            buffer.addStep(0, 0.75f, frame, false);
            learner.getOnlineNetwork().setWeights(createConstantWeights(1, 3));
            learner.updateTargetNetwork();
            learner.getOnlineNetwork().setWeights(createConstantWeights(2, 0));

            double loss = learner.trainOnBatch(new SplittableRandom(1), 0).loss();

            assertThat(loss).isEqualTo(Math.pow(2 - expectedTarget, 2) / 2);
        }
    }
}
