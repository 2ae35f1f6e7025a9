package org.ventral.nodes.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.table.AgentSchemas;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.model.NetworkModel;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.doom.DoomPlayer;
import org.ventral.nodes.model.ModelArtifacts;

class PpoTrainerTest {
    private static final Map<String, Object> SETTINGS = Map.of(
            "steps",
            128,
            "environments",
            2,
            "rollout_steps",
            32,
            "maps",
            "8,8",
            "strides",
            "4,4",
            "frame_stack",
            2,
            "snapshots",
            2);

    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void clearTrainingCache() throws IOException {
        host = new TestHost(directory);
        TestCache.clear();
    }

    private Artifact createEnvironment(String engine) {
        return host.createCall(new DoomEnvironment(), Map.of("engine", engine))
                .run()
                .get(DoomEnvironment.ENVIRONMENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "vizdoom"})
    void outputsStackedActorCriticThatDoomPlayerPlays(String engine) throws IOException {
        assumeTrue(
                engine.equals("embedded") || System.getenv(ViZDoomInstallation.ENVIRONMENT_VARIABLE) != null,
                ViZDoomInstallation.ENVIRONMENT_VARIABLE + " is not set");
        Artifact game = createEnvironment(engine);

        TestHost.Outputs outputs = host.createCall(new PpoTrainer(), SETTINGS)
                .with(PpoTrainer.ENVIRONMENT, game)
                .run();

        NetworkModel agent = (NetworkModel) ModelArtifacts.readModel(outputs.get(PpoTrainer.MODEL));
        assertThat(agent.outputNames()).containsExactly("MOVE_LEFT", "MOVE_RIGHT", "ATTACK", "value");
        assertThat(agent.preprocessing().getFrameCount()).isEqualTo(2);
        assertThat(agent.getSteps()).containsExactly(0, 4, 8);
        Table curve = outputs.get(PpoTrainer.CURVE);
        assertThat(readColumn(curve, "steps")).containsExactly(64, 128);
        assertThat((double) readColumn(curve, "entropy").getFirst()).isBetween(0.9, Math.log(3));
        assertThat(AgentSchemas.TRAINING_EPISODES.matchesSource(
                        "episodes", outputs.get(PpoTrainer.EPISODES).provenance()))
                .isTrue();
        Table frames = host.createCall(new DoomPlayer(), Map.of("episodes", 3))
                .with(DoomPlayer.ENVIRONMENT, game)
                .with(DoomPlayer.MODEL, outputs.get(PpoTrainer.MODEL))
                .run()
                .get(DoomPlayer.FRAMES);
        assertThat(readColumn(frames, "action")).containsOnly("MOVE_LEFT", "MOVE_RIGHT", "ATTACK");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dqn", "ppo"})
    void agentTrainerReusesRunOfSelectedAlgorithm(String algorithm) {
        Artifact game = createEnvironment("embedded");
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.keySet().removeAll(List.of("environments", "rollout_steps"));
        Node<?> trainer = algorithm.equals("dqn") ? new DqnTrainer() : new PpoTrainer();
        Table expected = host.createCall(trainer, settings)
                .with(AgentTrainer.ENVIRONMENT, game)
                .run()
                .get(AgentTrainer.CURVE);
        settings.put("algorithm", algorithm);

        Table actual = host.createCall(new AgentTrainer(), settings)
                .with(AgentTrainer.ENVIRONMENT, game)
                .run()
                .get(AgentTrainer.CURVE);

        assertThat(host.printedResults).singleElement().asString().startsWith("Reused");
        assertThat(readColumn(actual, "steps")).isEqualTo(readColumn(expected, "steps"));
    }

    @ParameterizedTest
    @CsvSource({"simpler_basic, 8, 32", "my_way_home, 32, 8"})
    void emptyRolloutSettingsFollowScenario(String scenario, String environmentCount, String rolloutLength) {
        Artifact game = host.createCall(new DoomEnvironment(), Map.of("scenario", scenario))
                .run()
                .get(DoomEnvironment.ENVIRONMENT);

        Table curve = host.createCall(new PpoTrainer(), Map.of("steps", 8, "maps", "4", "strides", "16"))
                .with(PpoTrainer.ENVIRONMENT, game)
                .run()
                .get(PpoTrainer.CURVE);

        assertThat(curve.provenance().steps().getLast().facts())
                .containsEntry("environments", environmentCount)
                .containsEntry("rollout_steps", rolloutLength);
    }

    @Test
    void agentTrainerShowsOnlySettingsOfSelectedAlgorithm() {
        Map<String, List<String>> conditions = NodeCall.getSettingFields(new AgentTrainer()).stream()
                .collect(Collectors.toMap(SettingField::key, SettingField::visibleWhen));

        assertThat(conditions)
                .containsEntry("seed", List.of())
                .containsEntry("replay", List.of("algorithm=dqn"))
                .containsEntry("clip_range", List.of("algorithm=ppo"));
    }
}
