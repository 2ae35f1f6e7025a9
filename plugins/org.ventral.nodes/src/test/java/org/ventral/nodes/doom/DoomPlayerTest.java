package org.ventral.nodes.doom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ModelFormats;

class DoomPlayerTest {
    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void createHost() {
        host = new TestHost(directory);
    }

    private Artifact createEnvironment(Map<String, ?> settings) {
        return host.createCall(new DoomEnvironment(), settings).run().get(DoomEnvironment.ENVIRONMENT);
    }

    private TestHost.Call createPlayerCall(Artifact game, Map<String, ?> settings) {
        return host.createCall(new DoomPlayer(), settings).with(DoomPlayer.ENVIRONMENT, game);
    }

    /** Writes a small network whose highest Q-value is always at action 1. */
    private Path writeAgent(Map<String, String> facts) throws IOException {
        return writeAgent(facts, List.of("MOVE_LEFT", "MOVE_RIGHT", "ATTACK"), 0, 1, 0);
    }

    /** Writes a small network whose {@code outputs} are constant. */
    private Path writeAgent(Map<String, String> facts, List<String> outputNames, float... outputs) throws IOException {
        ModelSpec spec = new StudyArchitecture(
                        128, List.of(4, 4), List.of(4, 4), 4, outputs.length, StudyArchitecture.Head.PLAIN)
                .toSpec();
        Weights weights = Weights.initialize(spec, 1);
        Arrays.fill(weights.get(spec.getOutputLayer(), ParameterSpec.WEIGHT), 0);
        System.arraycopy(outputs, 0, weights.get(spec.getOutputLayer(), ParameterSpec.BIAS), 0, outputs.length);
        Path file = directory.resolve("agent.zip");
        ModelFormats.VENTRAL_ZIP.write(
                new NetworkModel(
                        new ModelDescription("agent", 1, facts), spec, outputNames, List.of(Snapshot.of(1, weights))),
                Files.newOutputStream(file));
        return file;
    }

    @Test
    void noopPolicyTimesOut() {
        TestHost.Outputs outputs = createPlayerCall(
                        createEnvironment(Map.of()), Map.of("policy", "noop", "episodes", 2, "frames", 0))
                .run();
        Table episodes = outputs.get(DoomPlayer.EPISODES);
        assertThat(readColumn(episodes, "episode")).containsExactly(1, 2);
        assertThat(readColumn(episodes, "return")).containsOnly(-300.0);
        assertThat(readColumn(episodes, "steps")).containsOnly(75);
        assertThat(readColumn(episodes, "end")).containsOnly("timeout");
        assertThat(outputs.get(DoomPlayer.FRAMES).size()).isZero();
        assertThat(outputs.get(DoomPlayer.GAMEPLAY).toImage().width()).isGreaterThanOrEqualTo(160);
    }

    @Test
    void episodesDependOnSeedButNotOnFrameCount() {
        Artifact game = createEnvironment(Map.of());
        TestHost.Outputs first =
                createPlayerCall(game, Map.of("episodes", 5, "frames", 7)).run();
        List<Object> returns = readColumn(first.get(DoomPlayer.EPISODES), "return");
        assertThat(readColumn(first.get(DoomPlayer.FRAMES), "stimulus_id"))
                .hasSize(7)
                .doesNotHaveDuplicates();
        assertThat(readColumn(
                        createPlayerCall(game, Map.of("episodes", 5, "frames", 0))
                                .run()
                                .get(DoomPlayer.EPISODES),
                        "return"))
                .isEqualTo(returns);
        assertThat(readColumn(
                        createPlayerCall(game, Map.of("episodes", 5, "seed", 2))
                                .run()
                                .get(DoomPlayer.EPISODES),
                        "return"))
                .isNotEqualTo(returns);
    }

    @Test
    void modelPortTakesPrecedenceOverPolicySetting() throws IOException {
        Path file = writeAgent(Map.of("scenario", "simpler_basic", "frame_skip", "8"));
        Artifact game = createEnvironment(Map.of());
        Table frames = createPlayerCall(game, Map.of("policy", file, "epsilon", 0, "episodes", 1, "step_limit", 3))
                .run()
                .get(DoomPlayer.FRAMES);
        assertThat(readColumn(frames, "action")).containsExactly("MOVE_RIGHT", "MOVE_RIGHT", "MOVE_RIGHT");
        assertThat(host.warnings)
                .containsExactly(
                        "The model 'agent' was trained with frame_skip 8, and plays with 4.",
                        "1 of 1 episodes were truncated after 3 steps. Raise step_limit to complete them.");

        Artifact port = new Artifact(new ArtifactSpec(Map.of(), List.of()), file, null, Provenance.EMPTY);
        Table episodes = createPlayerCall(game, Map.of("policy", "noop", "episodes", 1, "step_limit", 3))
                .with(DoomPlayer.MODEL, port)
                .run()
                .get(DoomPlayer.EPISODES);
        assertThat(readColumn(episodes, "policy")).containsExactly("agent");
        assertThat(readColumn(episodes, "end")).containsExactly("step_limit");
    }

    @Test
    void actorCriticIsSampledOrGreedyAndItsValueIsNoAction() throws IOException {
        Path file = writeAgent(
                Map.of("scenario", "simpler_basic"),
                List.of("MOVE_LEFT", "MOVE_RIGHT", "ATTACK", "value"),
                0,
                (float) Math.log(3),
                -50,
                100);
        Artifact game = createEnvironment(Map.of());

        List<Object> sampled = readColumn(
                createPlayerCall(game, Map.of("policy", file, "episodes", 4))
                        .run()
                        .get(DoomPlayer.FRAMES),
                "action");
        Table greedy = createPlayerCall(game, Map.of("policy", file, "episodes", 1, "greedy", true, "epsilon", 0))
                .run()
                .get(DoomPlayer.FRAMES);

        assertThat(sampled).hasSize(300).containsOnly("MOVE_LEFT", "MOVE_RIGHT");
        assertThat(Collections.frequency(sampled, "MOVE_RIGHT")).isBetween(200, 250);
        assertThat(readColumn(greedy, "action")).containsOnly("MOVE_RIGHT");
    }

    @Test
    void incompatibleModelIsRejected() throws IOException {
        Artifact game = createEnvironment(Map.of("scenario", "defend_the_center"));
        assertThatThrownBy(
                        createPlayerCall(game, Map.of("policy", writeAgent(Map.of("scenario", "simpler_basic"))))::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("but this game's actions are [TURN_LEFT, TURN_RIGHT, ATTACK]");
        assertThatThrownBy(createPlayerCall(game, Map.of("policy", writeAgent(Map.of())))::run)
                .hasMessageContaining("was not trained to play Doom");
        assertThatThrownBy(createPlayerCall(game, Map.of("policy", "randon"))::configure)
                .hasMessageContaining("Cannot find the policy (random, noop or a model file)");
    }

    @Test
    void realViZDoomRunsCustomScenarioStopsOnCancelAndDetectsEdit() throws IOException {
        assumeTrue(
                System.getenv(ViZDoomInstallation.ENVIRONMENT_VARIABLE) != null,
                ViZDoomInstallation.ENVIRONMENT_VARIABLE + " is not set");
        Path cfg = Files.copy(ViZDoomInstallation.find(null).getScenarioFile("basic"), directory.resolve("mine.cfg"));
        Artifact game = createEnvironment(Map.of("engine", "vizdoom", "scenario", "mine.cfg"));
        TestHost.Call call = createPlayerCall(game, Map.of("policy", "noop", "episodes", 1));
        assertThat(readColumn(call.run().get(DoomPlayer.EPISODES), "return")).containsExactly(-300.0);

        host.progress = new Progress() {
            @Override
            public void report(double fraction, String message) {}

            @Override
            public void checkCancelled() {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(call::run).isInstanceOf(CancellationException.class);
        assertThat(ProcessHandle.current().descendants()).isEmpty();

        Files.writeString(cfg, "\nliving_reward = 1", StandardOpenOption.APPEND);
        assertThatThrownBy(call::run).hasMessageContaining("The files of scenario mine.cfg have changed");
    }

    @Test
    void agentIsComparedWithRandomPlayOnTheSameEpisodes() throws IOException {
        writeAgent(Map.of("scenario", "simpler_basic"));
        Artifact game = createEnvironment(Map.of());

        Table agent = createPlayerCall(game, Map.of("policy", "agent.zip", "episodes", 4))
                .run()
                .get(DoomPlayer.EPISODES);
        Table random = createPlayerCall(game, Map.of("episodes", 4)).run().get(DoomPlayer.EPISODES);

        assertThat(readColumn(agent, "random_return")).isEqualTo(readColumn(random, "return"));
        assertThat(readColumn(random, "random_return")).containsOnlyNulls();
    }
}
