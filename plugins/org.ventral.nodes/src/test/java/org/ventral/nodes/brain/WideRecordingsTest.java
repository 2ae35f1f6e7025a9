package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.brain.NeuralPredictivity.BEST_LAYERS;
import static org.ventral.nodes.brain.NeuralPredictivity.NEUROID_SCORES;
import static org.ventral.nodes.brain.NeuralPredictivity.PREDICTIONS;
import static org.ventral.nodes.brain.NeuralPredictivity.SCORES;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseColumn;
import org.ventral.core.table.ResponseLayout;
import org.ventral.neuro.score.Correlations;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

/** Vector columns, subjects and the significance of neuroids. */
class WideRecordingsTest {
    private static final TableFixture FEATURES = TableFixture.readFeatures("wide");
    private static final TableFixture RESPONSES = TableFixture.readResponses("wide");
    private static final int FIRST_NEUROID = 3;
    private static final int NEUROID_COUNT = RESPONSES.columns().size() - FIRST_NEUROID;
    private static final Map<String, ?> RIDGECV = Map.of("method", "ridgecv", "splits", 3);

    private TestHost host;

    @BeforeEach
    void createHost(@TempDir Path directory) {
        host = new TestHost(directory);
    }

    private TestHost.Outputs runNode(TableFixture recordings, Map<String, ?> settings) {
        return host.createCall(new NeuralPredictivity(), settings)
                .with(NeuralPredictivity.ACTIVATIONS, FEATURES.toTable())
                .with(NeuralPredictivity.RECORDINGS, recordings.toTable())
                .run();
    }

    /** The reference responses as vector columns. {@code getKey} assigns each neuroid its subject, region and id. */
    private static TableFixture createVectors(IntFunction<ResponseLayout.NeuroidKey> getKey) {
        ResponseLayout layout = new ResponseLayout(
                IntStream.range(0, NEUROID_COUNT).mapToObj(getKey).toList(), true);
        List<Column> columns = new ArrayList<>(RESPONSES.columns().subList(0, FIRST_NEUROID));
        columns.addAll(layout.getColumns());
        return new TableFixture(
                columns,
                RESPONSES.rows().stream()
                        .map(row -> {
                            Object[] cells = Arrays.copyOf(row, columns.size());
                            layout.fillCells(
                                    cells,
                                    FIRST_NEUROID,
                                    Arrays.stream(row)
                                            .skip(FIRST_NEUROID)
                                            .mapToDouble(cell -> (Double) cell)
                                            .toArray());
                            return cells;
                        })
                        .toList());
    }

    private static double[] readNumbers(Table table, String column) {
        return readColumn(table, column).stream()
                .mapToDouble(cell -> (Double) cell)
                .toArray();
    }

    @Test
    void vectorColumnsGiveTheReferenceScoreAndKeepTheIds() {
        TableFixture vectors = createVectors(j -> new ResponseLayout.NeuroidKey("", "V4", "u" + j));

        TestHost.Outputs outputs = runNode(vectors.shuffleRows(), Map.of("stratify", "category"));

        assertThat(readNumbers(outputs.get(SCORES), "raw"))
                .containsExactly(new double[] {0.6745044622673209}, within(1e-6));
        assertThat(readNumbers(outputs.get(SCORES), "ceiling"))
                .containsExactly(new double[] {0.8223927627167065}, within(1e-6));
        assertThat(readColumn(outputs.get(NEUROID_SCORES), "neuroid"))
                .hasSize(NEUROID_COUNT)
                .startsWith("V4:u0", "V4:u1");
        assertThat(readColumn(outputs.get(SCORES), "subject")).containsOnlyNulls();
        assertThat(host.warnings).isEmpty();
    }

    @Test
    void regionsAndNeuroidsOfVectorColumnsCanBeSelected() {
        TableFixture vectors = createVectors(j -> new ResponseLayout.NeuroidKey("", j < 4 ? "V4" : "IT", "u" + j));

        assertThat(readColumn(
                        runNode(vectors, Map.of("region", "it", "splits", 1)).get(SCORES), "region"))
                .containsExactly("IT");
        assertThat(readColumn(
                        runNode(vectors, Map.of("neuroids", "V4:u1,V4:u3,*u5", "splits", 1))
                                .get(NEUROID_SCORES),
                        "neuroid"))
                .containsExactly("V4:u1", "V4:u3", "IT:u5");
        assertThatThrownBy(() -> runNode(vectors, Map.of("neuroids", "V4:u5")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no neuroid 'V4:u5'");
    }

    @Test
    void vectorsOfAnotherLengthAreRejected() {
        TableFixture vectors = createVectors(j -> new ResponseLayout.NeuroidKey("", "V4", "u" + j));

        assertThatThrownBy(() -> runNode(vectors.withColumn(vectors.columns().getLast(), _ -> new float[2]), Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has 2 responses, but the column has " + NEUROID_COUNT + " neuroid ids");
    }

    @Test
    void eachSubjectIsScoredAloneAndTheGroupIsTheirMean() {
        TableFixture subjects = createVectors(j -> new ResponseLayout.NeuroidKey("S" + j % 3, "V4", "u" + j / 3));
        Table alone = runNode(createVectors(j -> new ResponseLayout.NeuroidKey("", "S" + j % 3, "u" + j)), RIDGECV)
                .get(SCORES);

        TestHost.Outputs outputs = runNode(subjects, RIDGECV);

        Table scores = outputs.get(SCORES);
        assertThat(readColumn(scores, "subject")).containsExactly(null, "S0", "S1", "S2");
        assertThat(readColumn(scores, "subjects")).containsExactly(3, 1, 1, 1);
        assertThat(readColumn(scores, "region")).containsOnly("V4");
        for (String column : List.of("raw", "ceiling", "ceiled", "alpha", "low")) {
            assertThat(readNumbers(scores, column)).endsWith(readNumbers(alone, column));
        }
        for (String column : List.of("raw", "ceiling", "ceiled")) {
            assertThat(readNumbers(scores, column)[0])
                    .isCloseTo(Arrays.stream(readNumbers(alone, column)).sum() / 3, within(1e-12));
        }
        double mean = readNumbers(scores, "raw")[0];
        double error = Math.sqrt(Arrays.stream(readNumbers(alone, "raw"))
                        .map(r -> (r - mean) * (r - mean))
                        .sum()
                / 2
                / 3);
        assertThat(readNumbers(scores, "error")[0]).isCloseTo(error, within(1e-12));
        // The 97.5th percentile of Student's t with 2 degrees of freedom.
        assertThat(readNumbers(scores, "low")[0]).isCloseTo(mean - 4.302652729749464 * error, within(1e-9));
        assertThat(readNumbers(outputs.get(BEST_LAYERS), "raw")).containsExactly(readNumbers(scores, "raw"));
        assertThat(readColumn(outputs.get(PREDICTIONS), "subject")).containsOnly("S0", "S1", "S2");
    }

    @Test
    void aColumnCanNameTheSubjectOfEachRow() {
        TableFixture trials = RESPONSES.withColumn(Column.ofInt("participant"), row -> (Integer) row[2] < 3 ? 10 : 9);

        Table scores =
                runNode(trials, Map.of("subject", "participant", "splits", 2)).get(SCORES);

        Table alone = runNode(RESPONSES.filterRows(row -> (Integer) row[2] < 3), Map.of("splits", 2))
                .get(SCORES);
        assertThat(readColumn(scores, "subject")).containsExactly(null, "9", "10");
        assertThat(readNumbers(scores, "raw")[2]).isCloseTo(readNumbers(alone, "raw")[0], within(1e-9));
        assertThat(readNumbers(scores, "ceiling")[2]).isEqualTo(readNumbers(alone, "ceiling")[0]);
    }

    /** The 700 neuroids take two blocks, and the shuffled control a sample. */
    @Test
    void onlyTunedNeuroidsAreSignificant() {
        Random random = new Random(1);
        ResponseColumn column = new ResponseColumn(
                "V4", "", IntStream.range(0, 700).mapToObj(j -> "" + j).toList());
        TableFixture recordings = new TableFixture(
                List.of(Columns.STIMULUS_ID, column.toColumn()),
                FEATURES.rows().stream()
                        .map(row -> {
                            float[] features = (float[]) row[3];
                            float[] responses = new float[700];
                            for (int j = 0; j < responses.length; j++) {
                                responses[j] = j < 600
                                        ? (float) random.nextGaussian()
                                        : features[j % 100] + features[j % 100 + 1];
                            }
                            return new Object[] {row[0], responses};
                        })
                        .toList());

        TestHost.Outputs outputs =
                runNode(recordings, Map.of("method", "ridge", "permutations", 999, "splits", 1, "training_share", 0.6));

        List<?> significant = readColumn(outputs.get(NEUROID_SCORES), "significant");
        assertThat(Collections.frequency(significant.subList(600, 700), true)).isGreaterThan(90);
        assertThat(Collections.frequency(significant.subList(0, 600), true)).isLessThan(12);
        double[] raw = readNumbers(outputs.get(NEUROID_SCORES), "raw");
        List<?> predicted = readColumn(outputs.get(PREDICTIONS), "predicted");
        List<?> measured = readColumn(outputs.get(PREDICTIONS), "measured");
        for (int neuroid : new int[] {0, 511, 512, 699}) {
            assertThat(Correlations.computePearson(
                            predicted.stream()
                                    .mapToDouble(cell -> ((float[]) cell)[neuroid])
                                    .toArray(),
                            measured.stream()
                                    .mapToDouble(cell -> ((float[]) cell)[neuroid])
                                    .toArray()))
                    .isCloseTo(raw[neuroid], within(1e-5));
        }
    }
}
