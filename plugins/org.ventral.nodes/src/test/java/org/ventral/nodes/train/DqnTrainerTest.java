package org.ventral.nodes.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.doom.ScenarioPreset;
import org.ventral.doom.embedded.EmbeddedEngine;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.architecture.CornetZ;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.model.ModelArtifacts;
import org.ventral.nodes.model.ModelReader;
import org.ventral.report.chart.Figure;

class DqnTrainerTest {
    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void clearTrainingCache() throws IOException {
        host = new TestHost(directory);
        TestCache.clear();
    }

    private TestHost.Call createCall(Map<String, ?> overrides) {
        Map<String, Object> settings =
                new HashMap<>(Map.of("steps", 160, "warm_up", 120, "maps", "8,8", "strides", "4,4", "batch_size", 8));
        settings.putAll(overrides);
        Artifact game = host.createCall(new DoomEnvironment(), Map.of()).run().get(DoomEnvironment.ENVIRONMENT);
        return host.createCall(new DqnTrainer(), settings).with(DqnTrainer.ENVIRONMENT, game);
    }

    @Test
    void outputsAgentWithSnapshotsAndUnshapedReturns() throws IOException {
        TestHost.Outputs outputs = createCall(Map.of("snapshots", 2)).run();

        NetworkModel agent = (NetworkModel) ModelArtifacts.readModel(outputs.get(DqnTrainer.MODEL));
        assertThat(agent.description().name()).isEqualTo("simpler_basic");
        assertThat(agent.outputNames()).containsExactly("MOVE_LEFT", "MOVE_RIGHT", "ATTACK");
        assertThat(agent.snapshots()).extracting(Snapshot::step).containsExactly(0, 5, 10);
        assertThat(readColumn(outputs.get(DqnTrainer.CURVE), "steps")).containsExactly(100, 160);
        assertThat(readColumn(outputs.get(DqnTrainer.CURVE), "loss").get(0)).isNull();
        assertThat(readColumn(outputs.get(DqnTrainer.EPISODES), "return"))
                .isNotEmpty()
                .allMatch(episodeReturn -> (double) episodeReturn == Math.rint((double) episodeReturn));
        assertThat(outputs.get(DqnTrainer.CURVE).provenance().steps().get(1).facts())
                .containsEntry("reward_scale", "0.01");
        String svg = new String(Figure.unpack(host.viewContent.get().toPng()).content(), StandardCharsets.UTF_8);
        assertThat(svg)
                .contains(">simpler_basic<", ">Steps<", ">Mean return in training<", ">Loss<", ">Live dense units<")
                .doesNotContain(">Images seen<");
    }

    @Test
    void fineTunesPresetWithFrozenTrunkOnFrameStack() throws IOException {
        Artifact source = host.createCall(new ModelReader(), Map.of("architecture", "cornet_z", "seed", 7))
                .run()
                .get(ModelReader.MODEL);

        TestHost.Outputs outputs = createCall(Map.of("frozen_layers", "V1,V2,V4,IT", "frame_stack", 2, "steps", 128))
                .with(DqnTrainer.INITIAL_MODEL, source)
                .run();

        NetworkModel agent = (NetworkModel) ModelArtifacts.readModel(outputs.get(DqnTrainer.MODEL));
        assertThat(agent.spec())
                .isEqualTo(
                        new CornetZ(3, StudyArchitecture.Head.DUELING).toSpec().withFrameCount(2));
        assertThat(agent.getLatestSnapshot().loadWeights().arrays().subList(2, 8))
                .containsExactlyElementsOf(((NetworkModel) ModelArtifacts.readModel(source))
                        .getLatestSnapshot()
                        .loadWeights()
                        .arrays()
                        .subList(2, 8));
        assertThat(readColumn(outputs.get(DqnTrainer.CURVE), "live_units")).containsOnlyNulls();
    }

    @Test
    void cachedTrainingIsReusedUnderAnotherNameAndReported() {
        TestHost.Outputs first = createCall(Map.of()).run();
        assertThat(host.printedResults).isEmpty();

        TestHost.Outputs second = createCall(Map.of("name", "again")).run();

        assertThat(host.printedResults).singleElement().asString().startsWith("Reused 'again'");
        assertThat(readColumn(second.get(DqnTrainer.CURVE), "loss"))
                .isEqualTo(readColumn(first.get(DqnTrainer.CURVE), "loss"));
    }

    @Test
    void changedRewardShapingIsNotServedFromCache() {
        Table first = createCall(Map.of()).run().get(DqnTrainer.CURVE);
        Table second = createCall(Map.of("shot_penalty", 1)).run().get(DqnTrainer.CURVE);

        assertThat(readColumn(second, "loss")).isNotEqualTo(readColumn(first, "loss"));
    }

    @Test
    void trainingShorterThanWarmUpWarns() {
        createCall(Map.of("steps", 20, "snapshots", 3)).run();

        assertThat(host.warnings).singleElement().asString().contains("untrained");
    }

    @Test
    void invalidArchitectureIsRejectedAtConfiguration() {
        assertThatThrownBy(() -> createCall(Map.of("strides", "2")).configure()).hasMessageContaining("1 strides");
    }

    @Test
    void everyEmbeddedScenarioHasPreset() {
        assertThat(EmbeddedEngine.SCENARIOS)
                .allMatch(name -> ScenarioPreset.findByName(name).isPresent());
    }
}
