package org.ventral.doom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.RgbImage;

class RewardShapingWrapperTest {
    private static final int ADVANCE = 0;
    private static final int DIE = 1;

    /** The first ADVANCE gains 25 health, uses one round and enters a new cell. Every step's reward is 10. */
    private static final class ScriptedEngine implements DoomEngine {
        private int position;
        private Status status = Status.RUNNING;

        @Override
        public List<String> getButtons() {
            return List.of("ADVANCE", "DIE");
        }

        @Override
        public void startEpisode(long seed) {
            position = 0;
            status = Status.RUNNING;
        }

        @Override
        public double advance(int button, int ticCount) {
            if (button == DIE) {
                status = Status.DEATH;
            } else {
                position = 1;
            }
            return 10;
        }

        @Override
        public Status getStatus() {
            return status;
        }

        @Override
        public RgbImage getScreen() {
            throw new AssertionError("Reward shaping must not render");
        }

        @Override
        public double readVariable(GameVariable variable) {
            return switch (variable) {
                case HEALTH -> status == Status.DEATH ? -30 : 50 + 25 * position;
                case AMMO -> 5 - position;
                case X -> 100 * position;
                case Y, KILLS -> 0;
            };
        }

        @Override
        public void close() {}
    }

    private final Environment environment =
            new RewardShapingWrapper(new DoomGame(new ScriptedEngine(), 4), new RewardShaping(0.5, 1, 2, 4, 8));

    @Test
    void shapingTermsAreAddedToScaledRewardAndResetPerEpisode() {
        for (int seed = 0; seed < 2; seed++) {
            environment.reset(seed);

            assertThat(environment.step(ADVANCE)).isEqualTo(5 + 25 - 4 + 8);
            assertThat(environment.step(ADVANCE)).isEqualTo(5);
            assertThat(environment.getEpisodeReturn()).isEqualTo(20);
        }
    }

    @Test
    void damagePenaltyIsLimitedToRemainingHealth() {
        environment.reset(0);

        assertThat(environment.step(DIE)).isEqualTo(5 - 2 * 50);
    }
}
