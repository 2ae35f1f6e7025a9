package org.ventral.nodes.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.graph.PlantedGraphData;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.read.NeuralDataReader;

class AdversarialGraphTest {
    private static final int FIRST_VOXEL = 2;

    private final PlantedGraphData data =
            PlantedGraphData.of(PlantedGraphData.CouplingModel.SHARED, new int[] {12, 12, 12}, 2, 400, 1);
    private final List<Object[]> rows = new ArrayList<>();
    private TestHost host;

    @BeforeEach
    void fillRows(@TempDir Path directory) {
        host = new TestHost(directory);
        for (int s = 0; s < 400; s++) {
            double[] responses = data.recordings().trials().get(s).get(0).responses();
            List<Object> cells = new ArrayList<>(List.of("s" + s, responses[0] > 0 ? "high" : "low"));
            Arrays.stream(responses).forEach(cells::add);
            rows.add(cells.toArray());
        }
    }

    private TestHost.Outputs runNode(Map<String, ?> settings) {
        TableSpec spec = TableSpec.of(Columns.STIMULUS_ID, Columns.LABEL)
                .withColumns(data.recordings().neuroids().stream()
                        .map(Column::ofDouble)
                        .toArray(Column[]::new));
        Map<String, Object> mergedSettings = new HashMap<>(Map.of("restarts", 2, "episodes", 30));
        mergedSettings.putAll(settings);
        return host.createCall(new AdversarialGraph(), mergedSettings)
                .with(AdversarialGraph.RECORDINGS, TestHost.createTable(spec, rows))
                .run();
    }

    @Test
    void findsThePlantedEdgesFromRowsInAnyOrder() {
        TestHost.Outputs outputs = runNode(Map.of("stimulus", "S7.png"));
        Table edges = outputs.get(AdversarialGraph.EDGES);

        assertThat(readColumn(edges, "selected"))
                .isEqualTo(IntStream.range(0, 3).mapToObj(data.graph()::hasEdge).toList());
        assertThat(readColumn(outputs.get(AdversarialGraph.METHODS), "method"))
                .containsExactly(
                        "learned", "empty", "full", "random", "correlation", "partial_correlation", "exhaustive");
        assertThat(outputs.get(AdversarialGraph.HISTORY).size()).isEqualTo(60);
        assertThat(host.warnings).isEmpty();

        Collections.reverse(rows);
        assertThat(readColumn(runNode(Map.of()).get(AdversarialGraph.EDGES), "probability"))
                .isEqualTo(readColumn(edges, "probability"));
    }

    @Test
    void reportsExclusionsAndWritesNoMissingValue() {
        rows.forEach(row -> row[FIRST_VOXEL + 1] = 0.1);
        rows.subList(0, 100).forEach(row -> row[FIRST_VOXEL + 2] = null);
        rows.get(3)[FIRST_VOXEL + 3] = null;
        Arrays.fill(rows.get(4), FIRST_VOXEL + 12, FIRST_VOXEL + 24, null);
        rows.get(5)[1] = "rare";
        rows.get(6)[1] = null;

        Table methods = runNode(Map.of()).get(AdversarialGraph.METHODS);

        assertThat(String.join("\n", host.warnings))
                .contains(
                        "constant neuroids (1): R1:1",
                        "responses (1): R1:2",
                        "mean (1)",
                        "no response (1): s4",
                        "one member (1): rare",
                        "no label (1): s6");
        methods.spec()
                .columns()
                .forEach(
                        column -> assertThat(readColumn(methods, column.name())).doesNotContainNull());
    }

    @Test
    void voxelsThatTwoRegionsShareMakeNoEdge() {
        int absent = IntStream.range(0, 3)
                .filter(pair -> !data.graph().hasEdge(pair))
                .findFirst()
                .orElseThrow();
        int source = FIRST_VOXEL + (absent == 2 ? 12 : 0);
        int target = FIRST_VOXEL + (absent == 0 ? 12 : 24);
        rows.forEach(row -> System.arraycopy(row, source, row, target, 4));

        assertThat(readColumn(runNode(Map.of()).get(AdversarialGraph.EDGES), "selected")
                        .get(absent))
                .isEqualTo(false);
        assertThat(host.warnings).singleElement().asString().contains("another region also has (4)");
    }

    @Test
    void equalResponsesUnderSeveralIdsCountAsOneStimulus() {
        IntStream.range(20, rows.size())
                .forEach(i -> System.arraycopy(rows.get(i % 20), FIRST_VOXEL, rows.get(i), FIRST_VOXEL, 36));

        assertRejected(Map.of(), "the 400 are copies of 20");
    }

    @Test
    void oneImageFileUnderSeveralIdsCountsAsOneStimulus(@TempDir Path directory) throws IOException {
        for (int i = 0; i < 40; i++) {
            RgbImage image = RgbImage.createBlack(32, 32);
            new Random(i % 20).nextBytes(image.rgb());
            Files.write(
                    directory.resolve("image" + i + ".png"), Picture.of(image).toPng());
        }
        Table recordings = host.createCall(new NeuralDataReader(), Map.of("stimuli", directory))
                .run()
                .get(NeuralDataReader.RECORDINGS);

        assertThatThrownBy(() -> host.createCall(new AdversarialGraph(), Map.of())
                        .with(AdversarialGraph.RECORDINGS, recordings)
                        .run())
                .hasMessageContaining("the 40 are copies of 20");
    }

    @Test
    void singleClassGivesMissingAccuracy() {
        rows.forEach(row -> row[1] = "same");

        assertThat(readColumn(runNode(Map.of("hidden_units", 0)).get(AdversarialGraph.METHODS), "accuracy"))
                .containsOnlyNulls();
        assertThat(host.warnings).singleElement().asString().startsWith("No accuracy");
    }

    @Test
    void invalidInputsAreRejected() {
        assertRejected(Map.of("region", "R2"), "two or more regions, but there is only 'R2'");
        assertRejected(Map.of("stimulus", "cat"), "No stimulus 'cat'");
        assertRejected(Map.of("label", "kind"), "no column 'kind'");
        rows.forEach(row -> Arrays.fill(row, FIRST_VOXEL, FIRST_VOXEL + 24, 1.0));
        assertRejected(Map.of(), "whose neuroids vary");
        rows.subList(12, rows.size()).clear();
        assertRejected(Map.of(), "at least 30 stimuli, and the recordings have 12");
    }

    @Test
    void linksTheSceneAreasAndTheObjectAreasOfRealRecordings() {
        String file = TestData.getPath("data/seven-roi-fmri/recordings.csv").toString();
        Table recordings = host.createCall(new NeuralDataReader(), Map.of("recordings", file))
                .run()
                .get(NeuralDataReader.RECORDINGS);

        List<String> found = new ArrayList<>();
        host.createCall(new AdversarialGraph(), Map.of())
                .with(AdversarialGraph.RECORDINGS, recordings)
                .run()
                .get(AdversarialGraph.EDGES)
                .forEach(row -> {
                    if (row.getBoolean(3)) {
                        found.add(row.getText(0) + "-" + row.getText(1));
                    }
                });

        assertThat(found).contains("OPA-PPA");
        assertThat(found)
                .filteredOn(edge -> edge.matches("(LOC|PFS|OFA)-(PFS|OFA|FFA)"))
                .hasSizeGreaterThanOrEqualTo(3);
    }

    private void assertRejected(Map<String, ?> settings, String message) {
        assertThatThrownBy(() -> runNode(settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
