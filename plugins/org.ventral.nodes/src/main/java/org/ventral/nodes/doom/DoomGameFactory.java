package org.ventral.nodes.doom;

import java.io.IOException;
import java.nio.file.Path;
import org.ventral.core.InputException;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.DoomGame;
import org.ventral.doom.embedded.EmbeddedEngine;
import org.ventral.doom.vizdoom.ScenarioFile;
import org.ventral.doom.vizdoom.ViZDoomEngine;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Execution;

/** Starts the game that an environment port describes. Each call returns a new instance, which the caller closes. */
public final class DoomGameFactory {
    private DoomGameFactory() {}

    public static DoomGame openGame(Artifact environment, Execution execution) throws IOException {
        StoredGame stored = StoredGame.read(environment.file());
        StoredGame.ViZDoomReference external = stored.vizdoom();
        DoomEngine engine = external == null
                ? new EmbeddedEngine(stored.scenario())
                : startViZDoom(stored.scenario(), external, execution);
        return new DoomGame(engine, stored.frameSkip());
    }

    private static ViZDoomEngine startViZDoom(String name, StoredGame.ViZDoomReference external, Execution execution)
            throws IOException {
        Path cfg = PathRegistry.findPath(external.cfg());
        if (external.cfg() != null && cfg == null) {
            throw new InputException(name + " was chosen on another machine or account. " + StoredGame.RERUN_HINT);
        }
        ViZDoomInstallation installation =
                new InstallationGuard(execution).findStoredInstallation(PathRegistry.findPath(external.installation()));
        ScenarioFile scenario = new ScenarioFile(cfg != null ? cfg : installation.getScenarioFile(name), installation);
        if (!scenario.computeSha256().equals(external.sha256())) {
            throw new InputException("The files of scenario " + name + " have changed. " + StoredGame.RERUN_HINT);
        }
        ViZDoomEngine engine = ViZDoomEngine.start(installation, scenario);
        execution.recordFact(DoomEnvironment.VIZDOOM, engine.getDescription());
        return engine;
    }
}
