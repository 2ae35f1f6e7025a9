package org.ventral.doom;

import java.util.List;
import org.ventral.core.Environment;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * Adapts a {@link DoomEngine} to {@link Environment}: repeats each action for {@code frameSkip} tics and resizes the
 * screen.
 */
public final class DoomGame implements Environment {
    /** The width and height of an observation. */
    public static final int FRAME_SIZE = 128;

    public static final int TICS_PER_SECOND = 35;

    private final DoomEngine engine;
    private final int frameSkip;
    private final List<String> actions;
    private final ScreenResizer resizer = new ScreenResizer();

    private boolean isRunning;
    private boolean isFrameValid;
    private double episodeReturn;

    /** Takes ownership of {@code engine}. */
    public DoomGame(DoomEngine engine, int frameSkip) {
        this.engine = engine;
        this.frameSkip = frameSkip;
        actions = List.copyOf(engine.getButtons());
    }

    /** The number of tics for which each action is repeated. */
    public int getFrameSkip() {
        return frameSkip;
    }

    @Override
    public List<String> getActions() {
        return actions;
    }

    @Override
    public void reset(long seed) {
        engine.startEpisode(seed);
        episodeReturn = 0;
        isRunning = engine.getStatus() == Status.RUNNING;
        isFrameValid = false;
        if (!isRunning) {
            throw new InputException("The scenario's episode ends before the first step. "
                    + "Lower its episode_start_time, or check its map.");
        }
    }

    @Override
    public double step(int action) {
        if (!isRunning) {
            throw new IllegalStateException("No episode is running");
        }
        if (action < NOOP_ACTION || action >= actions.size()) {
            throw new IllegalArgumentException("action " + action + " is not an index into " + actions);
        }
        double reward = engine.advance(action, frameSkip);
        episodeReturn += reward;
        isRunning = engine.getStatus() == Status.RUNNING;
        isFrameValid = false;
        return reward;
    }

    @Override
    public Status getStatus() {
        return engine.getStatus();
    }

    @Override
    public RgbImage getFrame() {
        // Rendering and resizing cost more than the step, so both are lazy.
        if (!isFrameValid) {
            resizer.resize(engine.getScreen());
            isFrameValid = true;
        }
        return resizer.getFrame();
    }

    /** The screen before resizing. The next step or reset overwrites it. */
    public RgbImage getScreen() {
        return engine.getScreen();
    }

    @Override
    public double getEpisodeReturn() {
        return episodeReturn;
    }

    public double readVariable(GameVariable variable) {
        return engine.readVariable(variable);
    }

    @Override
    public void close() {
        isRunning = false;
        engine.close();
    }
}
