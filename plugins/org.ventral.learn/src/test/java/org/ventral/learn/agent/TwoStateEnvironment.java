package org.ventral.learn.agent;

import java.util.List;
import java.util.Random;
import org.ventral.core.Environment;
import org.ventral.core.EnvironmentWrapper;
import org.ventral.core.RgbImage;

/**
 * An MDP with analytic Q-values. In state 0, action 0 leads to state 1, and action 1 terminates with reward 2. In state
 * 1, action 0 terminates with reward 10, and action 1 times out.
 */
public class TwoStateEnvironment implements Environment {
    public static final int IMAGE_SIZE = 6;

    private int state;
    private Status status = Status.RUNNING;
    private double episodeReturn;
    public int stepCount;

    public static RgbImage createFrame(int state) {
        RgbImage image = RgbImage.createBlack(IMAGE_SIZE, IMAGE_SIZE);
        new Random(state).nextBytes(image.rgb());
        return image;
    }

    @Override
    public List<String> getActions() {
        return List.of("GO_ON", "STOP");
    }

    @Override
    public void reset(long seed) {
        state = (int) (seed % 2);
        episodeReturn = 0;
        status = Status.RUNNING;
    }

    @Override
    public double step(int action) {
        stepCount++;
        if (state == 0 && action == 0) {
            state = 1;
            return 0;
        }
        status = state == 0 ? Status.DEATH : action == 0 ? Status.EXIT : Status.TIMEOUT;
        episodeReturn = status == Status.DEATH ? 2 : status == Status.EXIT ? 10 : 0;
        return episodeReturn;
    }

    @Override
    public Status getStatus() {
        return status;
    }

    @Override
    public RgbImage getFrame() {
        return createFrame(state);
    }

    @Override
    public double getEpisodeReturn() {
        return episodeReturn;
    }

    @Override
    public void close() {}

    /** A wrapper of this environment that multiplies each reward by {@code scale}. */
    public Environment scaleRewards(double scale) {
        return new EnvironmentWrapper(this) {
            @Override
            public double step(int action) {
                return scale * super.step(action);
            }
        };
    }
}
