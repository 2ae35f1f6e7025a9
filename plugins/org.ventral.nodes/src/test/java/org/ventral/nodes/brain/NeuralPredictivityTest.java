package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.brain.NeuralPredictivity.BEST_LAYERS;
import static org.ventral.nodes.brain.NeuralPredictivity.NEUROID_SCORES;
import static org.ventral.nodes.brain.NeuralPredictivity.PREDICTIONS;
import static org.ventral.nodes.brain.NeuralPredictivity.SCORES;
import static org.ventral.nodes.brain.TableFixture.parseStimulusIndex;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class NeuralPredictivityTest {
    private static final TableFixture FEATURES = TableFixture.readFeatures("wide");
    private static final TableFixture RESPONSES = TableFixture.readResponses("wide");
    private static final int STIMULUS_COUNT = 135;
    private static final double EXPECTED_RAW = 0.6745044622673209;
    private static final Map<String, ?> STRATIFIED = Map.of("stratify", "category");

    private TestHost host;

    @BeforeEach
    void createHost(@TempDir Path directory) {
        host = new TestHost(directory);
    }

    private TestHost.Outputs runNode(TableFixture activations, TableFixture recordings, Map<String, ?> settings) {
        return host.createCall(new NeuralPredictivity(), settings)
                .with(NeuralPredictivity.ACTIVATIONS, activations.toTable())
                .with(NeuralPredictivity.RECORDINGS, recordings.toTable())
                .run();
    }

    private double computeRaw(TableFixture activations, TableFixture recordings, Map<String, ?> settings) {
        return getNumber(runNode(activations, recordings, settings).get(SCORES), "raw");
    }

    private static double getNumber(Table table, String name) {
        return (Double) readColumn(table, name).get(0);
    }

    private void assertRejected(
            TableFixture activations, TableFixture recordings, Map<String, ?> settings, String message) {
        assertThatThrownBy(() -> runNode(activations, recordings, settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "wide, pls, shared, 0.6745044622673209, 0.8223927627167065",
        "tall, pls, shared, 0.6950963216030803, 0.7614877323770101",
        "wide, ridge, shared, 0.6064872231633386, 0.8223927627167065",
        "tall, ridgecv, shared, 0.7076217382601327, 0.7614877323770101",
        "wide, ridgecv, per_neuroid, 0.7101594797176771, 0.8223927627167065"
    })
    void scoresMatchTheReference(String name, String method, String penalty, double raw, double ceiling) {
        Table scores = runNode(
                        TableFixture.readFeatures(name),
                        TableFixture.readResponses(name),
                        Map.of("stratify", "category", "method", method, "penalty", penalty))
                .get(SCORES);

        assertThat(getNumber(scores, "raw")).isCloseTo(raw, within(1e-6));
        assertThat(getNumber(scores, "ceiling")).isCloseTo(ceiling, within(1e-9));
        assertThat(getNumber(scores, "ceiled")).isCloseTo(raw * raw / ceiling, within(1e-6));
        assertThat(getNumber(scores, "ceiled_before_2026")).isCloseTo(Math.pow(raw / ceiling, 2), within(1e-6));
        assertThat(raw).isStrictlyBetween(getNumber(scores, "low"), getNumber(scores, "high"));
        assertThat(readColumn(scores, "method")).containsExactly(method);
        assertThat(host.warnings).isEmpty();
    }

    @Test
    void scoresAllModelsLayersAndRegionsInAnyRowOrder() {
        TableFixture layers = TableFixture.createNoiseLayer("noise", STIMULUS_COUNT, 30, 1)
                .appendRows(FEATURES)
                .withColumn(Columns.SEED, row -> 7);
        TableFixture activations =
                layers.withColumn(Columns.STEP, row -> 0).appendRows(layers.withColumn(Columns.STEP, row -> 100));
        TableFixture recordings = RESPONSES
                .renameColumns(name -> name.replaceAll("^n0", "V4:").replaceAll("^n", "IT:"))
                .withColumn(Columns.SIMULATED, row -> true);

        TestHost.Outputs ordered = runNode(activations, recordings, Map.of());
        TestHost.Outputs shuffled = runNode(activations.shuffleRows(), recordings.shuffleRows(), Map.of());

        assertThat(readColumn(ordered.get(SCORES), "raw"))
                .hasSize(8)
                .containsExactlyInAnyOrderElementsOf(readColumn(shuffled.get(SCORES), "raw"));
        assertThat(readColumn(ordered.get(BEST_LAYERS), "layer")).hasSize(4).containsOnly("wide");
        assertThat(readColumn(ordered.get(BEST_LAYERS), "times_chosen")).containsOnly(10);
        assertThat(readColumn(ordered.get(PREDICTIONS), "chosen"))
                .isEqualTo(readColumn(ordered.get(PREDICTIONS), "layer").stream()
                        .map("wide"::equals)
                        .toList());
        for (var port : List.of(SCORES, NEUROID_SCORES, PREDICTIONS, BEST_LAYERS)) {
            assertThat(readColumn(ordered.get(port), "seed")).containsOnly(7);
            assertThat(readColumn(ordered.get(port), "step")).containsOnly(0, 100);
            assertThat(readColumn(ordered.get(port), "simulated")).containsOnly(true);
            assertThat(readColumn(ordered.get(port), "region")).containsOnly("V4", "IT");
        }
    }

    @Test
    void predictionRowsMatchTheirStimulusIds() {
        Table predictions = runNode(FEATURES, RESPONSES, STRATIFIED).get(PREDICTIONS);

        int row = readColumn(predictions, "stimulus_id").indexOf("s029");
        double mean = RESPONSES.filterRows(trial -> trial[0].equals("s029")).rows().stream()
                .mapToDouble(trial -> (Double) trial[4])
                .average()
                .orElseThrow();
        assertThat(readColumn(predictions, "split").get(row)).isEqualTo(0);
        assertThat(((float[]) readColumn(predictions, "predicted").get(row))[1]).isCloseTo(0.6884015f, within(1e-5f));
        assertThat(((float[]) readColumn(predictions, "measured").get(row))[1]).isCloseTo((float) mean, within(1e-6f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pls", "ridge", "ridgecv"})
    void fitIsIndependentOfTestStimuli(String method) {
        TableFixture recordings =
                RESPONSES.withColumn(Column.ofText("set"), row -> parseStimulusIndex(row) < 30 ? "test" : "train");
        TableFixture layers = FEATURES.appendRows(TableFixture.createNoiseLayer("narrow", STIMULUS_COUNT, 30, 1));
        Map<String, ?> settings = Map.of("test_set", "set", "method", method);

        TestHost.Outputs before = runNode(layers, recordings, settings);
        TestHost.Outputs after = runNode(
                layers.withColumn(
                        Columns.ACTIVATION,
                        row -> parseStimulusIndex(row) < 29 ? new float[((float[]) row[3]).length] : row[3]),
                recordings.withColumn(
                        Column.ofDouble("n00"),
                        row -> parseStimulusIndex(row) < 30 ? 100.0 * parseStimulusIndex(row) : row[3]),
                settings);

        for (int row : new int[] {29, 59}) {
            assertThat((float[]) readColumn(after.get(PREDICTIONS), "predicted").get(row))
                    .containsExactly(
                            (float[]) readColumn(before.get(PREDICTIONS), "predicted")
                                    .get(row),
                            within(1e-5f));
        }
        assertThat(readColumn(after.get(PREDICTIONS), "chosen"))
                .isEqualTo(readColumn(before.get(PREDICTIONS), "chosen"));
        assertThat(readColumn(before.get(SCORES), "error")).containsOnlyNulls();
    }

    @Test
    void aFixedTestSetHasTheCeilingOfItsOwnStimuli() {
        TableFixture recordings = RESPONSES
                .withColumn(Column.ofText("set"), row -> parseStimulusIndex(row) < 30 ? "test" : "train")
                .filterRows(row -> parseStimulusIndex(row) < 30 || (Integer) row[2] < 2);

        Table fixed = runNode(FEATURES, recordings, Map.of("test_set", "set")).get(SCORES);
        Table testOnly = runNode(FEATURES, recordings.filterRows(row -> parseStimulusIndex(row) < 30), Map.of())
                .get(SCORES);

        assertThat(getNumber(fixed, "ceiling")).isEqualTo(getNumber(testOnly, "ceiling"));
        assertThat(fixed.provenance().steps().getFirst().method()).contains("over the test stimuli");
    }

    @Test
    void differentModelsWithEqualNameAndSeedAreRejected() {
        TableFixture first = FEATURES.withColumn(Columns.STEP, _ -> 100).withColumn(Columns.MODEL_HASH, _ -> "a");
        TableFixture second = FEATURES.withColumn(Columns.STEP, _ -> 200).withColumn(Columns.MODEL_HASH, _ -> "b");

        assertRejected(first.appendRows(second), RESPONSES, Map.of(), "Two different models");
    }

    @Test
    void bestLayerScoreHasNoSelectionBias() {
        TableFixture layers = IntStream.range(0, 20)
                .mapToObj(i -> TableFixture.createNoiseLayer("noise" + i, STIMULUS_COUNT, 4, i))
                .reduce(TableFixture::appendRows)
                .orElseThrow();

        TestHost.Outputs outputs = runNode(layers, RESPONSES, Map.of("method", "ridge"));

        double highest = readColumn(outputs.get(SCORES), "raw").stream()
                .mapToDouble(raw -> (Double) raw)
                .max()
                .orElseThrow();
        assertThat(getNumber(outputs.get(BEST_LAYERS), "raw")).isLessThan(highest - 0.03);
        assertThat(readColumn(outputs.get(SCORES), "flags")).contains("negative r");
    }

    @Test
    void groupedSplitsHoldOutWholeGroups() {
        Table predictions = runNode(FEATURES, RESPONSES, Map.of("group", "category", "splits", 1))
                .get(PREDICTIONS);

        List<Object> tested = readColumn(predictions, "stimulus_id");
        assertThat(tested).hasSize(STIMULUS_COUNT / 5);
        assertThat(readColumn(predictions, "group").stream().distinct())
                .singleElement()
                .isNotNull();
        assertThat(RESPONSES.filterRows(row -> tested.contains(row[0])).rows().stream()
                        .map(row -> row[1])
                        .distinct())
                .hasSize(1);
    }

    @Test
    void orderAndStratumColumnsDetermineTheSplits() {
        Column id = Columns.STIMULUS_ID;
        TableFixture activations =
                FEATURES.withColumn(id, row -> TableFixture.formatId(STIMULUS_COUNT - parseStimulusIndex(row)));
        TableFixture recordings = RESPONSES
                .renameColumns(name -> name.replace("category", "stratum"))
                .withColumn(Column.ofInt("stimulus_order"), TableFixture::parseStimulusIndex)
                .withColumn(id, row -> TableFixture.formatId(STIMULUS_COUNT - parseStimulusIndex(row)));

        assertThat(computeRaw(activations, recordings, Map.of())).isCloseTo(EXPECTED_RAW, within(1e-6));
        assertThat(computeRaw(activations, recordings, Map.of("stratify", "none")))
                .isEqualTo(computeRaw(FEATURES, RESPONSES, Map.of()));
    }

    @Test
    void regionsOfTwoDataSetsAreScoredOnTheirOwnStimuli() {
        TableFixture both = RESPONSES
                .renameColumns(name -> name.replaceAll("^n", "V4:"))
                .withColumn(Column.ofDouble("V1:0"), row -> null);
        Random random = new Random(1);
        TableFixture other = new TableFixture(
                both.columns(),
                IntStream.range(0, 40)
                        .mapToObj(i -> {
                            Object[] row = Arrays.copyOf(
                                    new Object[] {"other" + i, "c" + i % 2},
                                    both.columns().size());
                            row[row.length - 1] = random.nextGaussian();
                            return row;
                        })
                        .toList());
        TableFixture activations = FEATURES.appendRows(TableFixture.createNoiseLayer("wide", 40, 400, 1)
                .withColumn(Columns.STIMULUS_ID, row -> "other" + parseStimulusIndex(row)));

        Table scores = runNode(activations, both.appendRows(other), STRATIFIED).get(SCORES);

        assertThat(getNumber(scores, "raw")).isCloseTo(EXPECTED_RAW, within(1e-6));
        assertThat(readColumn(scores, "stimuli")).containsExactly(STIMULUS_COUNT, 40);
        assertThat(readColumn(scores, "ceiling").get(1)).isNull();
        assertThat(host.warnings).singleElement().asString().contains("No ceiling", "V1", "repetitions");
    }

    @Test
    void readsRecordingsAsKnimesCsvReaderTypesThem() {
        TableFixture recordings = RESPONSES
                .withColumn(Column.ofInt("n00"), row -> (int) Math.round(1000 * (Double) row[3]))
                .withColumn(Column.ofText("n01"), row -> row[4].toString())
                .withColumn(Column.ofInt("Column0"), row -> 1);
        TableFixture withMissingCell = recordings
                .withColumn(Column.ofInt("stimulus_id"), TableFixture::parseStimulusIndex)
                .withColumn(Column.ofText("n01"), row -> row[0].equals(3) && row[2].equals(0) ? "NA" : row[4]);
        TableFixture clean = RESPONSES
                .withColumn(Column.ofDouble("n00"), row -> Math.rint(1000 * (Double) row[3]))
                .withColumn(
                        Column.ofDouble("n01"),
                        row -> parseStimulusIndex(row) == 3 && row[2].equals(0) ? null : row[4]);

        assertThat(computeRaw(
                        FEATURES.withColumn(Columns.STIMULUS_ID, row -> ((String) row[0]).substring(1)),
                        withMissingCell,
                        STRATIFIED))
                .isEqualTo(computeRaw(FEATURES, clean, STRATIFIED));
    }

    @Test
    void trialsWithoutNumbersStillGiveACeiling() {
        TableFixture unnumbered = RESPONSES
                .withColumn(Column.ofText("repetition"), row -> "x")
                .renameColumns(name -> name.replace("repetition", "note"));

        double ceiling = getNumber(runNode(FEATURES, unnumbered, Map.of()).get(SCORES), "ceiling");

        assertThat(ceiling)
                .isCloseTo(0.822, within(0.02))
                .isEqualTo(getNumber(
                        runNode(FEATURES, unnumbered.shuffleRows(), Map.of()).get(SCORES), "ceiling"));
    }

    @Test
    void missingAndConstantNeuroidsAreCountedAndNamed() {
        TableFixture recordings = RESPONSES
                .withColumn(Column.ofDouble("n00"), row -> 0.0)
                .withColumn(Column.ofDouble("n01"), row -> null)
                .withColumn(Column.ofDouble("n02"), row -> parseStimulusIndex(row) == 5 ? null : row[5]);

        TestHost.Outputs outputs = runNode(FEATURES, recordings, Map.of("region", "V4"));

        assertThat(readColumn(outputs.get(SCORES), "neuroids")).containsExactly(27);
        assertThat(readColumn(outputs.get(NEUROID_SCORES), "neuroid")).startsWith("n03");
        assertThat(host.warnings)
                .containsExactly(
                        "Left out V4 neuroids that lack a response to some stimuli (2): n01, n02.",
                        "Left out V4 neuroids whose response never varies (1): n00.");
    }

    @Test
    void reliabilityThresholdExcludesNoisyNeuroids() {
        Table all = runNode(FEATURES, RESPONSES, Map.of()).get(NEUROID_SCORES);
        Table reliable =
                runNode(FEATURES, RESPONSES, Map.of("reliability", "0.8")).get(NEUROID_SCORES);

        assertThat(readColumn(reliable, "ceiling"))
                .hasSizeBetween(5, 25)
                .isEqualTo(readColumn(all, "ceiling").stream()
                        .filter(ceiling -> (Double) ceiling > 0.8)
                        .toList());
        assertThat(host.warnings).singleElement().asString().contains("reliability threshold");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pls", "ridge", "ridgecv"})
    void narrowAndConstantLayersAreScoredWithoutFailure(String method) {
        TableFixture head = FEATURES.withColumn(Columns.LAYER, row -> "head")
                .withColumn(Columns.ACTIVATION, row -> Arrays.copyOf((float[]) row[3], 3));
        TableFixture padded = head.withColumn(Columns.LAYER, row -> "padded")
                .withColumn(Columns.ACTIVATION, row -> Arrays.copyOf((float[]) row[3], 500));
        TableFixture dead = TableFixture.createLayer("dead", STIMULUS_COUNT, i -> new float[] {0.3f, 0});

        TestHost.Outputs outputs =
                runNode(dead.appendRows(head).appendRows(padded), RESPONSES, Map.of("method", method));

        List<Object> raw = readColumn(outputs.get(SCORES), "raw");
        assertThat(raw.get(0)).isNull();
        assertThat((Double) raw.get(1)).isPositive().isCloseTo((Double) raw.get(2), within(1e-9));
        assertThat(readColumn(outputs.get(SCORES), "flags").get(0)).isEqualTo("dead layer");
        assertThat(readColumn(outputs.get(SCORES), "components"))
                .isEqualTo(method.equals("pls") ? List.of(0, 3, 3) : Arrays.asList(null, null, null));
        assertThat(readColumn(outputs.get(BEST_LAYERS), "layer")).doesNotContain("dead");
        assertThat(host.warnings).singleElement().asString().contains("layer dead of net");
    }

    @Test
    void aLowCeilingAndAScoreAboveOneAreFlagged() {
        Random random = new Random(1);
        TableFixture noisy =
                RESPONSES.withColumn(Column.ofDouble("n00"), row -> (Double) row[3] + 15 * random.nextGaussian());
        TableFixture oracle = TableFixture.createLayer("oracle", STIMULUS_COUNT, i -> new float[] {
            (float) noisy.filterRows(row -> parseStimulusIndex(row) == i).rows().stream()
                    .mapToDouble(row -> (Double) row[3])
                    .sum()
        });

        Table scores = runNode(oracle, noisy, Map.of("neuroids", "n00")).get(SCORES);

        assertThat(readColumn(scores, "flags")).containsExactly("low ceiling; ceiled above 1");
        assertThat(host.warnings).hasSize(2);
    }

    @Test
    void unmatchedStimuliAreListed() {
        Table scores = runNode(
                        FEATURES.filterRows(row -> parseStimulusIndex(row) >= 10),
                        RESPONSES.filterRows(row -> parseStimulusIndex(row) != 100),
                        Map.of())
                .get(SCORES);

        assertThat(readColumn(scores, "stimuli")).containsExactly(STIMULUS_COUNT - 11);
        assertThat(host.warnings)
                .containsExactly(
                        "Left out stimuli that have activations but no recordings (1): s100.",
                        "Left out stimuli that have recordings but no activations (10): s000, s001, s002, s003, s004,"
                                + " s005, s006, s007 and 2 more.");
        assertThat(getFacts(scores).get("stimuli that have recordings but no activations"))
                .endsWith("s008, s009");
    }

    @Test
    void provenanceRecordsSettingsAndResponseChecksum() {
        Table scores = runNode(FEATURES, RESPONSES, STRATIFIED).get(SCORES);
        Table changed = runNode(
                        FEATURES, RESPONSES.withColumn(Column.ofDouble("n05"), row -> -(Double) row[8]), STRATIFIED)
                .get(SCORES);

        assertThat(scores.provenance().steps().get(0).settings()).containsEntry("split_seed", "1");
        assertThat(scores.provenance().steps().get(0).method()).contains("25 components", "stratified by category");
        assertThat(getFacts(scores)).containsEntry("ceiled", "raw^2 / ceiling");
        assertThat(getFacts(scores).get("all responses crc32c"))
                .hasSize(8)
                .isNotEqualTo(getFacts(changed).get("all responses crc32c"));
    }

    private static Map<String, String> getFacts(Table table) {
        return table.provenance().steps().get(0).facts();
    }

    @Test
    void invalidActivationsAreRejected() {
        TableFixture broken = TableFixture.createLayer("fc", STIMULUS_COUNT, i -> new float[] {i == 7 ? Float.NaN : i});
        TableFixture ragged = TableFixture.createLayer("fc", STIMULUS_COUNT, i -> new float[i == 7 ? 2 : 1]);
        TableFixture partial = TableFixture.createNoiseLayer("fc", STIMULUS_COUNT - 1, 2, 1);

        assertRejected(
                broken, RESPONSES, Map.of(), "Stimulus 's007' has a missing or infinite value in layer fc of net");
        assertRejected(ragged, RESPONSES, Map.of(), "Stimulus 's007' has 2 features");
        assertRejected(FEATURES.appendRows(FEATURES), RESPONSES, Map.of(), "occurs twice in layer wide");
        assertRejected(
                FEATURES.appendRows(partial), RESPONSES, Map.of(), "differ from those of the other layers in s134");
        assertRejected(FEATURES.withColumn(Columns.STIMULUS_ID, row -> row[0] + "_b"), RESPONSES, Map.of(), "'s000_b'");
        assertRejected(FEATURES.filterRows(row -> false), RESPONSES, Map.of(), "activations table is empty");
        assertRejected(RESPONSES, FEATURES, Map.of(), "Feature Reader");
    }

    @Test
    void invalidRecordingsAndSettingsAreRejected() {
        TableFixture prefixed = RESPONSES.renameColumns(name -> name.replaceAll("^n", "V4:"));
        TableFixture averaged = RESPONSES.filterRows(row -> row[2].equals(0));
        Column n00 = Column.ofDouble("n00");

        assertRejected(FEATURES, prefixed, Map.of("region", "IT"), "no region 'IT'. Choose among V4.");
        assertRejected(
                FEATURES, prefixed.withColumn(Column.ofText("V4:00"), row -> "0,5"), Map.of(), "holds the text '0,5'");
        assertRejected(FEATURES, RESPONSES, Map.of("stratify", "object"), "no column 'object'");
        assertRejected(FEATURES, RESPONSES, Map.of("stratify", "repetition"), "two values of 'repetition'");
        assertRejected(FEATURES, RESPONSES, Map.of("stratify", "category", "group", "category"), "only one of");
        assertRejected(FEATURES, averaged, Map.of("reliability", "0.3"), "needs repeated trials");
        assertRejected(FEATURES, RESPONSES.withColumn(n00, row -> 1 / 0.0), Map.of(), "'n00' has an infinite response");
        assertRejected(FEATURES, RESPONSES.withColumn(n00, row -> 0.1), Map.of("neuroids", "n00"), "never varies");
    }
}
