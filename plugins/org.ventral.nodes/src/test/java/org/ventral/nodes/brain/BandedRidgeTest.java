package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class BandedRidgeTest {
    private static final Map<String, ?> FAST = Map.of("splits", 3, "candidates", 6);

    @TempDir
    Path directory;

    private TestHost.Outputs fitLayers(TableFixture activations, TableFixture recordings, Map<String, ?> settings) {
        return new TestHost(directory)
                .createCall(new BandedRidge(), settings)
                .with(BandedRidge.ACTIVATIONS, activations.toTable())
                .with(BandedRidge.RECORDINGS, recordings.toTable())
                .run();
    }

    private static TableFixture createNoiseModel(String model, String layer, long seed) {
        return TableFixture.createNoiseLayer(layer, 135, 20, seed).withColumn(Columns.MODEL, _ -> model);
    }

    private static double[] readNumbers(Table table, String column) {
        return readColumn(table, column).stream()
                .mapToDouble(Double.class::cast)
                .toArray();
    }

    @Test
    void informativeModelHasAllTheUniqueVariance() {
        TableFixture layers = TableFixture.readFeatures("wide")
                .appendRows(createNoiseModel("noise", "a", 1))
                .appendRows(createNoiseModel("noise", "b", 2));

        TestHost.Outputs outputs = fitLayers(layers, TableFixture.readResponses("wide"), FAST);

        Table variance = outputs.get(BandedRidge.VARIANCE);
        double[] r2 = readNumbers(variance, "r2");
        assertThat(readColumn(variance, "component"))
                .containsExactly("total", "share", "share", "share", "alone", "alone", "unique", "unique", "shared");
        assertThat(readColumn(variance, "model"))
                .containsExactly(null, "net", "noise", "noise", "net", "noise", "net", "noise", "net & noise");
        assertThat(r2[1] + r2[2] + r2[3]).isCloseTo(r2[0], within(1e-9));
        assertThat(r2[6] + r2[7] + r2[8]).isCloseTo(r2[0], within(1e-9));
        assertThat(readNumbers(variance, "low")[6]).isGreaterThan(0.3);
        // With 121 training stimuli, some neuroids choose a weight for the noise by chance, which lowers the total.
        assertThat(r2[7]).isBetween(-0.1 * r2[0], 0.0);
        assertThat(readNumbers(variance, "ceiling")[0]).isBetween(r2[0], 1.0);
        double[] neuroids = readNumbers(outputs.get(BandedRidge.NEUROID_VARIANCE), "r2");
        assertThat(neuroids).hasSize(9 * 30);
        assertThat(IntStream.range(0, 30)
                        .mapToDouble(i -> neuroids[i])
                        .average()
                        .orElseThrow())
                .isCloseTo(r2[0], within(1e-12));
    }

    @Test
    void layersOfOneModelArePartitionedUnlessTheyAreTooMany() {
        TableFixture layers = createNoiseModel("net", "a", 1).appendRows(createNoiseModel("net", "b", 2));
        TableFixture fourLayers =
                layers.appendRows(createNoiseModel("net", "c", 3)).appendRows(createNoiseModel("net", "d", 4));
        TableFixture recordings = TableFixture.readResponses("wide");

        assertThat(readColumn(fitLayers(layers, recordings, FAST).get(BandedRidge.VARIANCE), "layer"))
                .containsExactly(null, "a", "b", "a", "b", "a", "b", "a & b");
        assertThat(readColumn(fitLayers(fourLayers, recordings, FAST).get(BandedRidge.VARIANCE), "component"))
                .containsExactly("total", "share", "share", "share", "share");
    }

    @Test
    void copiesOfAStimulusDoNotLeakIntoTheTestSet() {
        TableFixture originals = TableFixture.createNoiseLayer("noise", 135, 300, 1);
        TableFixture responses = TableFixture.readResponses("wide");
        List<TableFixture> doubled = List.of(originals, responses).stream()
                .map(table -> table.appendRows(table.withColumn(Columns.STIMULUS_ID, row -> row[0] + "copy")))
                .toList();

        Table guarded = fitLayers(doubled.get(0), doubled.get(1), FAST).get(BandedRidge.VARIANCE);
        Table leaked = fitLayers(doubled.get(0), doubled.get(1), Map.of("splits", 3, "detect_copies", false))
                .get(BandedRidge.VARIANCE);

        assertThat(readNumbers(guarded, "r2")[0]).isLessThan(0.02);
        assertThat(readNumbers(leaked, "r2")[0]).isGreaterThan(0.5);
    }
}
