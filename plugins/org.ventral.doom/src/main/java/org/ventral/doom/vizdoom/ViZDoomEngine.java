package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.ventral.core.Environment.Status;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.GameVariable;

/**
 * A scenario running in real ViZDoom. This class enforces the time limit, because ViZDoom renders no frame for a final
 * state, and Q-learning bootstraps from the frame at a timeout.
 */
public final class ViZDoomEngine implements DoomEngine {
    static final int SCREEN_BYTES = 3 * SCREEN_WIDTH * SCREEN_HEIGHT;
    /** In the order in which the Python driver sends them. */
    static final List<GameVariable> VARIABLES =
            List.of(GameVariable.HEALTH, GameVariable.AMMO, GameVariable.KILLS, GameVariable.X, GameVariable.Y);
    /** The time after which an engine that has not replied is stopped. */
    static final Duration REPLY_TIMEOUT = Duration.ofSeconds(8);

    private final EngineTransport transport;
    private final List<String> buttons;
    private final long timeoutTics;
    private long remainingTics;

    ViZDoomEngine(EngineTransport transport, ScenarioFile scenario) {
        this.transport = transport;
        buttons = scenario.getButtons().stream().map(ViZDoomButton::name).toList();
        timeoutTics = scenario.getTimeoutTics() == 0 ? Long.MAX_VALUE : scenario.getTimeoutTics();
    }

    /** Starts the engine through JNI if possible, and otherwise through Python. */
    public static ViZDoomEngine start(ViZDoomInstallation installation, ScenarioFile scenario) throws IOException {
        String reason = "the JNI binding is not available on this system";
        if (MessageQueue.isAvailable()) {
            try {
                return new ViZDoomEngine(new JniTransport(installation, scenario, REPLY_TIMEOUT), scenario);
            } catch (JniTransport.UnknownLayoutException e) {
                reason = String.valueOf(e.getMessage());
            }
        }
        String python = installation.python();
        if (python == null) {
            throw new InputException("The ViZDoom in " + installation.directory() + " needs its Python, because "
                    + reason + ". Set 'vizdoom' to the Python that has the vizdoom package.");
        }
        return new ViZDoomEngine(new PythonTransport(installation, python, scenario, REPLY_TIMEOUT), scenario);
    }

    /** The version and the transport, such as "1.2.4 through JNI". */
    public String getDescription() {
        return transport.getDescription();
    }

    @Override
    public List<String> getButtons() {
        return buttons;
    }

    /** ViZDoom takes the low 32 bits of the seed. */
    @Override
    public void startEpisode(long seed) {
        transport.startEpisode((int) seed);
        remainingTics = timeoutTics;
    }

    @Override
    public double advance(int button, int ticCount) {
        int allowedTics = (int) Math.min(ticCount, remainingTics);
        remainingTics -= allowedTics;
        return transport.advance(button, allowedTics);
    }

    @Override
    public Status getStatus() {
        Status status = transport.getStatus();
        return status == Status.RUNNING && remainingTics == 0 ? Status.TIMEOUT : status;
    }

    @Override
    public RgbImage getScreen() {
        return transport.getScreen();
    }

    @Override
    public double readVariable(GameVariable variable) {
        // ViZDoom reports an ammunition count of -1 while no weapon is selected.
        return variable == GameVariable.AMMO
                ? Math.max(0, transport.readVariable(variable))
                : transport.readVariable(variable);
    }

    @Override
    public void close() {
        transport.close();
    }
}
