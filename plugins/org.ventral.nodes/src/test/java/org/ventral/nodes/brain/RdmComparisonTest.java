package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.TestData;
import org.ventral.core.table.Column;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.NeuralDataReader;
import org.ventral.nodes.read.RdmReader;

class RdmComparisonTest {
    private static final int STIMULUS_COUNT = 30;
    private static final TableFixture TRUE_LAYER = TableFixture.createNoiseLayer("true", STIMULUS_COUNT, 4, 1);
    private static final Map<String, String> EUCLIDEAN = Map.of("distance", "euclidean", "bootstrap", "200");

    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void createHost() {
        host = new TestHost(directory);
    }

    private TestHost.Outputs compareRdms(Table activations, Table brain, Map<String, ?> settings) {
        return host.createCall(new RdmComparison(), settings)
                .with(RdmComparison.ACTIVATIONS, activations)
                .with(RdmComparison.BRAIN, brain)
                .run();
    }

    /** Eight subjects whose dissimilarities are those of {@link #TRUE_LAYER}, plus noise. */
    private Table readSubjects() throws IOException {
        Random random = new Random(2);
        List<String> lines = new ArrayList<>(List.of("subject,stimulus_1,stimulus_2,dissimilarity"));
        for (int subject = 0; subject < 8; subject++) {
            for (int i = STIMULUS_COUNT - 1; i >= 0; i--) {
                for (int j = 0; j < i; j++) {
                    float[] first = (float[]) TRUE_LAYER.rows().get(i)[3];
                    float[] second = (float[]) TRUE_LAYER.rows().get(j)[3];
                    double distance = IntStream.range(0, first.length)
                            .mapToDouble(k -> Math.pow(first[k] - second[k], 2))
                            .sum();
                    lines.add(subject + "," + TableFixture.formatId(i) + "," + TableFixture.formatId(j) + ","
                            + (distance + 5 * random.nextGaussian()));
                }
            }
        }
        Files.write(directory.resolve("IT.csv"), lines);
        return host.createCall(new RdmReader(), Map.of("rdms", "IT.csv")).run().get(RdmReader.RDMS);
    }

    private static TableFixture toFixture(Table table) {
        List<Object[]> rows = new ArrayList<>();
        table.forEach(row -> rows.add(IntStream.range(0, table.spec().columns().size())
                .mapToObj(row::get)
                .toArray()));
        return new TableFixture(table.spec().columns(), rows);
    }

    private static double readNumber(Table table, String column, int row) {
        return (Double) readColumn(table, column).get(row);
    }

    @Test
    void trueModelLiesWithinTheCeilingAndExceedsAnUnrelatedOne() throws IOException {
        TableFixture layers = TableFixture.createNoiseLayer("unrelated", STIMULUS_COUNT, 4, 9)
                .appendRows(TRUE_LAYER)
                .appendRows(TableFixture.createLayer("dead", STIMULUS_COUNT, _ -> new float[] {0.3f, 0.7f}));

        TestHost.Outputs outputs = compareRdms(layers.toTable(), readSubjects(), EUCLIDEAN);

        Table similarity = outputs.get(RdmComparison.SIMILARITY);
        assertThat(readNumber(similarity, "low", 0)).isNegative();
        assertThat(readNumber(similarity, "high", 0)).isPositive();
        assertThat(readNumber(similarity, "p_ceiling", 0)).isLessThan(0.001);
        assertThat(readNumber(similarity, "rsa", 1))
                .isBetween(readNumber(similarity, "ceiling_low", 1), readNumber(similarity, "ceiling_high", 1));
        assertThat(readNumber(similarity, "p", 1)).isLessThan(0.001);
        assertThat(readColumn(similarity, "rsa").get(2)).isNull();
        assertThat(readColumn(similarity, "flags")).containsExactly("", "", "dead layer");
        Table tests = outputs.get(RdmComparison.TESTS);
        assertThat(readColumn(tests, "layer")).containsExactly("true");
        assertThat(readColumn(tests, "other_layer")).containsExactly("unrelated");
        assertThat(readColumn(tests, "significant")).containsExactly(true);
        assertThat(readColumn(outputs.get(RdmComparison.SUBJECTS), "rsa").subList(8, 16).stream()
                        .mapToDouble(Double.class::cast)
                        .average()
                        .orElseThrow())
                .isCloseTo(readNumber(similarity, "rsa", 1), within(1e-12));
    }

    @Test
    void filteringAndShufflingRdmRowsEqualsFilteringTheActivations() throws IOException {
        Table rdms = readSubjects();
        Table expected = compareRdms(
                        TRUE_LAYER.filterRows(row -> !row[0].equals("s007")).toTable(), rdms, EUCLIDEAN)
                .get(RdmComparison.SIMILARITY);

        Table actual = compareRdms(
                        TRUE_LAYER.shuffleRows().toTable(),
                        toFixture(rdms)
                                .filterRows(row -> !row[2].equals("s007"))
                                .shuffleRows()
                                .toTable(),
                        EUCLIDEAN)
                .get(RdmComparison.SIMILARITY);

        assertThat(host.warnings).singleElement().asString().contains("s007");
        assertThat(readColumn(actual, "stimuli")).containsExactly(STIMULUS_COUNT - 1);
        for (String column : List.of("rsa", "low", "ceiling_low")) {
            assertThat(readNumber(actual, column, 0)).isCloseTo(readNumber(expected, column, 0), within(1e-12));
        }
    }

    @Test
    void rowsThatCannotBePairedAreRejected() throws IOException {
        TableFixture rdms = toFixture(readSubjects());
        Files.writeString(directory.resolve("numbered.csv"), "1,2,3,4,5,6");
        Table numbered = host.createCall(new RdmReader(), Map.of("rdms", "numbered.csv"))
                .run()
                .get(RdmReader.RDMS);

        assertThatThrownBy(() -> compareRdms(TRUE_LAYER.toTable(), numbered, Map.of()))
                .hasMessageContaining("Give both tables the same stimulus_id");
        assertThatThrownBy(() ->
                        compareRdms(TRUE_LAYER.toTable(), rdms.appendRows(rdms).toTable(), Map.of()))
                .hasMessageContaining("occurs twice");
        assertThatThrownBy(() -> host.createCall(
                                new NeuralDataReader(), Map.of("rdms", "numbered.csv", "recordings", "IT.csv"))
                        .run())
                .hasMessageContaining("Both rdms and recordings");
    }

    @Test
    void nodesThatNeedResponsesRejectRdms() throws IOException {
        TestHost.Call call = host.createCall(new NeuralPredictivity(), Map.of())
                .with(NeuralPredictivity.ACTIVATIONS, TRUE_LAYER.toTable())
                .with(NeuralPredictivity.RECORDINGS, readSubjects());

        assertThatThrownBy(call::run).hasMessageContaining("holds RDMs");
    }

    @Test
    void recordingsGiveTheValueOfRepresentationalSimilarityAndASplitHalfCeiling() {
        Table similarity = compareRdms(
                        TableFixture.readFeatures("wide").toTable(),
                        TableFixture.readResponses("wide").toTable(),
                        Map.of("bootstrap", 0))
                .get(RdmComparison.SIMILARITY);

        assertThat(readNumber(similarity, "rsa", 0)).isCloseTo(0.5942230326959271, within(1e-6));
        assertThat(readNumber(similarity, "ceiling_low", 0)).isBetween(0.6, readNumber(similarity, "ceiling_high", 0));
        assertThat(readColumn(similarity, "low")).containsOnlyNulls();
    }

    @Test
    void subjectsOfRecordingsAreComparedSeparatelyAndAveraged() {
        Table activations = TableFixture.readFeatures("wide").toTable();
        TableFixture trials = TableFixture.readResponses("wide")
                .withColumn(Column.ofText("monkey"), row -> (Integer) row[2] < 3 ? "A" : "B");
        Table first = compareRdms(
                        activations,
                        trials.filterRows(row -> (Integer) row[2] < 3).toTable(),
                        Map.of("bootstrap", 0))
                .get(RdmComparison.SIMILARITY);

        TestHost.Outputs both = compareRdms(activations, trials.toTable(), Map.of("subject", "monkey", "bootstrap", 0));

        assertThat(readColumn(both.get(RdmComparison.SIMILARITY), "subjects")).containsExactly(2);
        assertThat(readColumn(both.get(RdmComparison.SUBJECTS), "subject")).containsExactly("A", "B");
        assertThat(readNumber(both.get(RdmComparison.SUBJECTS), "rsa", 0))
                .isCloseTo(readNumber(first, "rsa", 0), within(1e-12));
    }

    @Test
    void crossnobisMatchesRsatoolboxAndNeedsRepeatedTrials() {
        Table activations = TableFixture.readFeatures("wide").toTable();
        TableFixture trials = TableFixture.readResponses("wide");
        Map<String, ?> settings = Map.of("distance", "crossnobis", "metric", "whitened_cosine", "bootstrap", 0);

        assertThat(readNumber(
                        compareRdms(activations, trials.toTable(), settings).get(RdmComparison.SIMILARITY), "rsa", 0))
                .isCloseTo(0.73292514, within(1e-6));
        assertThatThrownBy(() -> compareRdms(
                        activations, trials.filterRows(row -> row[2].equals(0)).toTable(), settings))
                .hasMessageContaining("needs two repetitions");
    }

    /** The ceilings are rsatoolbox's. */
    @ParameterizedTest
    @CsvSource({
        "algonauts2019/fmri_EVC_RDMs.npz, algonauts2019/92images, 15, 0.241861, 0.391745",
        "92_brainRDMs.mat, Kriegeskorte_Neuron2008_supplementalData.mat, 4, 0.372313, 0.665721"
    })
    void publishedRdmsHaveTheExpectedCeilings(String rdms, String stimuli, int subjectCount, double low, double high) {
        Path data = TestData.getPath("data/kriegeskorte92");

        Table similarity = comparePixels(Map.of(
                "rdms",
                data.resolve(rdms).toString(),
                "stimuli",
                data.resolve(stimuli).toString()));

        assertThat(readColumn(similarity, "subjects")).containsExactly(subjectCount);
        assertThat(readNumber(similarity, "ceiling_low", 0)).isCloseTo(low, within(1e-5));
        assertThat(readNumber(similarity, "ceiling_high", 0)).isCloseTo(high, within(1e-5));
    }

    @Test
    void publishedFileWithImagesAndTwoSpeciesLoadsAsTwoRegions() {
        Path file = TestData.getPath("data/kriegeskorte92/Kriegeskorte_Neuron2008_supplementalData.mat");

        Table similarity = comparePixels(Map.of("rdms", file.toString()));

        assertThat(readColumn(similarity, "region")).containsExactly("mIT_674neurons", "hITvisStim_316vx");
        assertThat(readColumn(similarity, "stimuli")).containsOnly(92);
    }

    private Table comparePixels(Map<String, String> readerSettings) {
        TestHost.Outputs read = host.createCall(new RdmReader(), readerSettings).run();
        Table activations = host.createCall(new ActivationExtractor(), Map.of())
                .with(
                        ActivationExtractor.MODEL,
                        host.createCall(new ModelReader(), Map.of("model", "pixels"))
                                .run()
                                .get(ModelReader.MODEL))
                .with(ActivationExtractor.IMAGES, read.get(RdmReader.IMAGES))
                .run()
                .get(ActivationExtractor.ACTIVATIONS);
        return compareRdms(activations, read.get(RdmReader.RDMS), Map.of("bootstrap", 0))
                .get(RdmComparison.SIMILARITY);
    }
}
