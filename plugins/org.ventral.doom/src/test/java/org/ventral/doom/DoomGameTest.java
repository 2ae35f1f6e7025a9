package org.ventral.doom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.ActionPolicy;
import org.ventral.core.Environment.Status;
import org.ventral.core.EpisodeResult;
import org.ventral.core.RgbImage;
import org.ventral.core.RolloutCollector;

class DoomGameTest {
    /** Rewards the button's index per tic, times out after 400 tics, and fills the screen with the step count. */
    private static final class CountingEngine implements DoomEngine {
        private final RgbImage screen = RgbImage.createBlack(SCREEN_WIDTH, SCREEN_HEIGHT);
        private int tic;

        @Override
        public List<String> getButtons() {
            return List.of("ZERO", "ONE", "TWO");
        }

        @Override
        public void startEpisode(long seed) {
            tic = 0;
        }

        @Override
        public double advance(int button, int ticCount) {
            tic += ticCount;
            return button * ticCount;
        }

        @Override
        public Status getStatus() {
            return tic < 400 ? Status.RUNNING : Status.TIMEOUT;
        }

        @Override
        public RgbImage getScreen() {
            Arrays.fill(screen.rgb(), (byte) (tic / 4));
            return screen;
        }

        @Override
        public double readVariable(GameVariable variable) {
            return tic;
        }

        @Override
        public void close() {}
    }

    private final DoomGame game = new DoomGame(new CountingEngine(), 4);

    private EpisodeResult runEpisode(int seed, ActionPolicy policy, int stepLimit) throws IOException {
        return new RolloutCollector(game, new RolloutCollector.Listener() {}).runEpisode(seed, policy, stepLimit);
    }

    @Test
    void finalStepHasFrameAndFurtherStepsThrow() throws IOException {
        ActionPolicy secondAction = (_, _) -> 1;
        assertThat(runEpisode(1, secondAction, 1000)).isEqualTo(new EpisodeResult(1, 100, 400, Status.TIMEOUT));
        assertThat(game.getFrame().rgb()).hasSize(3 * 128 * 128).containsOnly(100);
        assertThatIllegalStateException().isThrownBy(() -> game.step(0));
        game.reset(1);
        assertThat(game.getFrame().rgb()).containsOnly(0);
        assertThatIllegalArgumentException().isThrownBy(() -> game.step(3));
    }

    @Test
    void randomPolicyIsDeterministicPerSeedAndTruncatedAtStepLimit() throws IOException {
        EpisodeResult first = runEpisode(1, ActionPolicy.RANDOM, 90);
        assertThat(first).isEqualTo(runEpisode(1, ActionPolicy.RANDOM, 90));
        assertThat(first.totalReward())
                .isNotEqualTo(runEpisode(2, ActionPolicy.RANDOM, 90).totalReward());
        assertThat(first.stepCount()).isEqualTo(90);
        assertThat(first.status()).isEqualTo(Status.RUNNING);
    }

    @Test
    void stepAllocatesNothing() {
        ThreadMXBean threadBean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        game.reset(1);
        game.step(1);
        game.getFrame();
        long initialBytes = threadBean.getCurrentThreadAllocatedBytes();
        for (int step = 0; step < 99; step++) {
            game.step(1);
            game.getFrame();
        }
        // The smallest object takes 16 bytes. The JVM itself may allocate a few as it links and compiles.
        assertThat(threadBean.getCurrentThreadAllocatedBytes() - initialBytes).isLessThan(16 * 99);
    }

    @Test
    void reservoirSamplesUniformlyAndPairsFramesWithSteps(@TempDir Path directory) throws IOException {
        try (FrameReservoir reservoir = new FrameReservoir(100, 1, directory.resolve("frames"))) {
            for (int index = 1; index <= 9; index++) {
                int episode = index;
                RolloutCollector.Listener sampler = new RolloutCollector.Listener() {
                    @Override
                    public void beforeStep(int stepIndex, int action) throws IOException {
                        reservoir.offer(game, episode, stepIndex, action);
                    }
                };
                new RolloutCollector(game, sampler).runEpisode(1, ActionPolicy.NOOP, 1000);
            }
            assertThat(reservoir.getSamples()).hasSize(100).doesNotHaveDuplicates();
            assertThat(reservoir.getSamples().stream()
                            .mapToInt(FrameReservoir.SampledFrame::episode)
                            .average()
                            .orElseThrow())
                    .isCloseTo(5, within(0.8));
            for (FrameReservoir.SampledFrame sampledFrame : reservoir.getSamples()) {
                assertThat(reservoir.readFrame(sampledFrame).rgb()[0]).isEqualTo((byte) sampledFrame.step());
            }
        }
    }
}
