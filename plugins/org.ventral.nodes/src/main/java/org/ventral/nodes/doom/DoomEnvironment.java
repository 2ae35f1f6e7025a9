package org.ventral.nodes.doom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.DoomGame;
import org.ventral.doom.embedded.EmbeddedEngine;
import org.ventral.doom.vizdoom.ScenarioFile;
import org.ventral.doom.vizdoom.ViZDoomEngine;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.SettingField;

/**
 * Writes a game's description to a port, after starting it once as a check. {@link DoomGameFactory} starts it for other
 * nodes.
 */
public final class DoomEnvironment implements Node<DoomEnvironment.Settings> {
    public static final Port<Artifact> ENVIRONMENT =
            Port.ofEnvironment("environment", "The game, with its first frame.");

    // Keys of the port's facts.
    public static final String SCENARIO = "scenario";
    public static final String FRAME_SKIP = "frame_skip";
    static final String VIZDOOM = "vizdoom_version";

    public enum EngineChoice {
        EMBEDDED,
        VIZDOOM
    }

    public record Settings(
            @Setting(
                    key = "scenario",
                    label = "Scenario",
                    help = "The task. With real ViZDoom it may also be any other scenario that ViZDoom ships, "
                            + "or your own .cfg file.",
                    value = "simpler_basic",
                    chooser = Setting.Chooser.FILE,
                    suggestions = {
                        "simpler_basic",
                        "defend_the_center",
                        "predict_position",
                        "take_cover",
                        "my_way_home",
                        "health_gathering"
                    })
            Location scenario,

            @Setting(
                    key = "engine",
                    label = "Engine",
                    help = "`embedded` is Ventral's own and needs nothing installed. `vizdoom` is real ViZDoom.",
                    value = "embedded")
            EngineChoice engine,

            @Setting(
                    key = "vizdoom",
                    label = "Where ViZDoom is",
                    help =
                            "A Python that has the vizdoom package, its environment's directory, the package directory or a "
                                    + "source build. If empty, the environment variable VENTRAL_VIZDOOM or else the Python on "
                                    + "PATH. One that is stored with the workflow is rejected, unless --set or VENTRAL_VIZDOOM "
                                    + "names it. The embedded engine ignores it.",
                    chooser = Setting.Chooser.FILE_OR_DIRECTORY,
                    visibleWhen = "engine=vizdoom")
            Location vizdoom,

            @Setting(
                    key = "frame_skip",
                    label = "Frame skip",
                    help = "The number of tics for which each action is repeated. A game second has 35.",
                    value = "4",
                    min = 1,
                    max = 100,
                    unit = "tics")
            int frameSkip) {

        boolean isCustomScenario() {
            return !scenario.text().matches("\\w*");
        }
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "DoomEnvironment",
                        "Doom Environment",
                        NodeDeclaration.Category.DOOM,
                        "A Doom scenario for an agent to learn or play.",
                        """
                        Sets up one of ViZDoom's scenarios for the trainers and the Doom Player. At each step the \
                        agent sees one 128x128 RGB frame and holds one of the scenario's buttons.

                        The embedded engine plays six scenarios and needs nothing installed. Real ViZDoom \
                        (`pip install vizdoom`) plays any single-player scenario, and runs in a child process.""")
                .outputs(ENVIRONMENT)
                .keywords("ViZDoom", "game", "scenario", "reinforcement learning")
                .citations("Kempka M, Wydmuch M, Runc G, Toczek J, Jaśkowski W (2016). ViZDoom: a Doom-based AI "
                        + "research platform for visual reinforcement learning. IEEE Conference on Computational "
                        + "Intelligence and Games.")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        if (settings.engine() == EngineChoice.VIZDOOM) {
            // Locating ViZDoom from an interpreter runs it, and opening an untrusted workflow configures its nodes.
            if (settings.vizdoom().isBlank() || !Files.isRegularFile(configuration.resolve(settings.vizdoom()))) {
                ViZDoomInstallation installation =
                        new InstallationGuard(configuration).findInstallation(settings.vizdoom());
                readScenarioFile(settings, installation, configuration::resolve);
            }
        } else if (!EmbeddedEngine.SCENARIOS.contains(settings.scenario().text())) {
            throw new InputException("The embedded engine has no scenario '"
                    + settings.scenario().getFileName()
                    + "'. Choose one of " + String.join(", ", EmbeddedEngine.SCENARIOS)
                    + ", or set engine to vizdoom for any other.");
        }
        configuration.declareOutput(ENVIRONMENT, new ArtifactSpec(createFacts(settings), List.of()));
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        Map<String, String> facts = createFacts(settings);
        String name = settings.scenario().getFileName();
        String engineName = "Ventral's own implementation of ViZDoom's scenarios, with Freedoom's art";
        StoredGame.ViZDoomReference external = null;
        DoomEngine engine;
        if (settings.engine() == EngineChoice.VIZDOOM) {
            ViZDoomInstallation installation = new InstallationGuard(execution).findInstallation(settings.vizdoom());
            ScenarioFile scenario = readScenarioFile(settings, installation, execution::resolve);
            external = new StoredGame.ViZDoomReference(
                    settings.vizdoom().isBlank()
                            ? null
                            : PathRegistry.registerPath(execution.resolve(settings.vizdoom())),
                    settings.isCustomScenario()
                            ? PathRegistry.registerPath(execution.resolve(settings.scenario()))
                            : null,
                    scenario.computeSha256());
            ViZDoomEngine vizdoomEngine = ViZDoomEngine.start(installation, scenario);
            facts.put(VIZDOOM, vizdoomEngine.getDescription());
            facts.put("scenario_sha256", external.sha256());
            engineName = "ViZDoom " + vizdoomEngine.getDescription();
            engine = vizdoomEngine;
        } else {
            engine = new EmbeddedEngine(name);
        }
        Picture firstFrame;
        try (DoomGame game = new DoomGame(engine, settings.frameSkip())) {
            game.reset(0);
            firstFrame = Picture.of(game.getFrame().copy());
            facts.put("actions", String.join(" ", game.getActions()));
        }
        facts.forEach(execution::recordFact);
        execution.recordMethod(
                "The game was the scenario " + name + " in " + engineName + ". Frames were drawn at 160x120 and "
                        + "resized to 128x128 RGB, and each action was held for " + settings.frameSkip() + " tics.");
        Path file = execution.allocateFile();
        new StoredGame(StoredGame.FORMAT_VERSION, name, settings.frameSkip(), external).write(file);
        execution.set(
                ENVIRONMENT, new Artifact(new ArtifactSpec(facts, List.of()), file, firstFrame, Provenance.EMPTY));
    }

    private static ScenarioFile readScenarioFile(
            Settings settings, ViZDoomInstallation installation, Function<Location, Path> resolver) throws IOException {
        Location scenario = settings.scenario();
        return new ScenarioFile(
                settings.isCustomScenario() ? resolver.apply(scenario) : installation.getScenarioFile(scenario.text()),
                installation);
    }

    private static Map<String, String> createFacts(Settings settings) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(SCENARIO, settings.scenario().getFileName());
        facts.put("engine", SettingField.toKey(settings.engine()));
        facts.put(FRAME_SKIP, Integer.toString(settings.frameSkip()));
        return facts;
    }
}
