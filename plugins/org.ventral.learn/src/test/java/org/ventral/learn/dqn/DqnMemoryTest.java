package org.ventral.learn.dqn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.learn.agent.TwoStateEnvironment;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class DqnMemoryTest {
    /** Trains on 170 MB of full-size frames, and prints the resident memory at each point of the curve. */
    public static final class LongRun {
        public static void main(String[] arguments) throws IOException {
            Path directory = Path.of(arguments[0]);
            RgbImage frame = RgbImage.createBlack(128, 128);
            TwoStateEnvironment environment = new TwoStateEnvironment() {
                @Override
                public RgbImage getFrame() {
                    return frame;
                }
            };
            DqnConfig config = new DqnConfig(
                    new StudyArchitecture(128, List.of(8), List.of(8), 16, 2, StudyArchitecture.Head.DUELING).toSpec(),
                    1,
                    2000,
                    new DqnConfig.TargetConfig(0.5, 1, true, 25),
                    new DqnConfig.EpsilonSchedule(0.5, 0.5),
                    new DqnConfig.UpdateSchedule(4, 4, 10),
                    new LearningRates(1e-3, 1e-4),
                    100_000,
                    0);
            TrainingContext<DqnCurvePoint> context = new TrainingContext<>(
                    TestTrainingContexts.create(directory, "cache").checkpoints(),
                    directory,
                    TestTrainingContexts.BACKENDS,
                    Progress.NONE,
                    curve -> System.out.println(Pointer.physicalBytes()));
            Dqn.train(
                    environment.scaleRewards(0.1),
                    Map.of(),
                    config,
                    Weights.initialize(config.spec(), config.seed()),
                    context);
        }
    }

    @Test
    void residentMemoryIsConstantWithReplayLargerThanHeap(@TempDir Path directory)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        // The whole heap is resident from the start, so that any growth is native.
                        "-Xms48m",
                        "-Xmx48m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LongRun.class.getName(),
                        directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<Long> bytes = process.inputReader().lines().map(Long::valueOf).toList();

        assertThat(process.waitFor()).isZero();
        assertThat(bytes.get(19) - bytes.get(2)).isLessThan(8_000_000);
    }
}
