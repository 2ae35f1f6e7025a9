package org.ventral.doom;

import java.util.List;
import org.ventral.core.Environment;
import org.ventral.core.RgbImage;

/** One running Doom scenario, stepped in tics and rendered at the engine's screen size. */
public interface DoomEngine extends AutoCloseable {
    int SCREEN_WIDTH = 160;
    int SCREEN_HEIGHT = 120;

    /** ViZDoom's names of the scenario's buttons, in its order. */
    List<String> getButtons();

    void startEpisode(long seed);

    /**
     * Presses {@code button}, or none for {@link Environment#NOOP_ACTION}, for {@code ticCount} tics or until the
     * episode ends, and returns the sum of their rewards.
     */
    double advance(int button, int ticCount);

    Environment.Status getStatus();

    /** The current screen, also after the episode's end. The next call may overwrite it. */
    RgbImage getScreen();

    double readVariable(GameVariable variable);

    @Override
    void close();
}
