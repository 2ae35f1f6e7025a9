package org.ventral.doom.vizdoom;

import org.ventral.core.Environment.Status;
import org.ventral.core.RgbImage;
import org.ventral.doom.GameVariable;

/** A connection to a running engine. It has no time limit, and so never reports a timeout. */
interface EngineTransport extends AutoCloseable {
    /** Such as "1.2.4 through JNI". */
    String getDescription();

    /** Starts an episode; {@code seed} is the argument of ViZDoom's {@code set_seed}. */
    void startEpisode(int seed);

    double advance(int button, int ticCount);

    Status getStatus();

    /** The last rendered frame of the level. */
    RgbImage getScreen();

    double readVariable(GameVariable variable);

    @Override
    void close();
}
