package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

/** Recordings that reach a scoring node directly from another KNIME node. */
class NeuroidColumnsTest {
    private static final TableFixture RESPONSES = TableFixture.readResponses("wide");
    private static final double REFERENCE_SCORE = 0.6064872231633386;

    private TestHost host;

    @BeforeEach
    void createHost(@TempDir Path directory) {
        host = new TestHost(directory);
    }

    private Table computeScores(TableFixture recordings, String region, String neuroids) {
        return host.createCall(
                        new NeuralPredictivity(),
                        Map.of("method", "ridge", "stratify", "category", "region", region, "neuroids", neuroids))
                .with(
                        NeuralPredictivity.ACTIVATIONS,
                        TableFixture.readFeatures("wide").toTable())
                .with(NeuralPredictivity.RECORDINGS, recordings.toTable())
                .run()
                .get(NeuralPredictivity.SCORES);
    }

    private static void assertReferenceScore(Table scores) {
        assertThat(readColumn(scores, "neuroids")).containsExactly(30);
        assertThat((Double) readColumn(scores, "raw").get(0)).isCloseTo(REFERENCE_SCORE, within(1e-6));
    }

    private static TableFixture addNumericColumns(TableFixture table, String... names) {
        for (String name : names) {
            table = table.withColumn(Column.ofDouble(name), row -> Math.sin(TableFixture.parseStimulusIndex(row)));
        }
        return table;
    }

    @Test
    void excludesAndReportsCovariates() {
        Table scores = computeScores(addNumericColumns(RESPONSES, "RT: ms", "licks", "trial"), "", "");

        String expected = "Neuroid columns (30): n00, n01, n02, ..., n28, n29."
                + " Other numeric columns, treated as metadata (3): RT: ms, licks, trial.";
        assertReferenceScore(scores);
        assertThat(host.printedResults).contains(expected);
        assertThat(scores.provenance().steps().get(0).method()).contains(expected);
    }

    @Test
    void scoresOnlyTheRequestedRegion() {
        TableFixture recordings =
                addNumericColumns(RESPONSES.renameColumns(name -> name.replaceAll("^n", "IT_")), "V4_1", "V4_2");

        assertReferenceScore(computeScores(recordings, "it", ""));
    }

    @Test
    void requiresSettingForCompetingFamilies() {
        TableFixture recordings = addNumericColumns(RESPONSES, "lfp1", "lfp2");

        assertThatThrownBy(() -> computeScores(recordings, "", ""))
                .hasMessageContainingAll("[lfp1, lfp2]", "Set neuroids");
        assertReferenceScore(computeScores(recordings, "", "n*"));
    }

    @Test
    void keepsTheSelectionOfTheReader() {
        TableFixture renamed =
                RESPONSES.renameColumns(name -> name.replace("n0", "left").replace("n1", "right"));
        TableFixture marked = new TableFixture(
                renamed.columns().stream()
                        .map(column ->
                                column.type() == Column.Type.DOUBLE ? Columns.createNeuroid(column.name()) : column)
                        .toList(),
                renamed.rows());

        assertReferenceScore(computeScores(addNumericColumns(marked, "pc1", "pc2"), "", ""));
    }

    @Test
    void rejectsTextInNeuroidColumn() {
        TableFixture recordings = RESPONSES.withColumn(
                Column.ofText("n01"), row -> TableFixture.parseStimulusIndex(row) == 3 ? "lost" : row[4].toString());

        assertThatThrownBy(() -> computeScores(recordings, "", "")).hasMessageContaining("'n01' holds the text 'lost'");
    }
}
