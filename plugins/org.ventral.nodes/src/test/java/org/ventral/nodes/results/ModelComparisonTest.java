package org.ventral.nodes.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.report.chart.Figure;

class ModelComparisonTest {
    private static final int STIMULUS_COUNT = 120;
    private static final int FEATURE_COUNT = 6;

    @TempDir
    static Path directory;

    private static double[][] latent;
    private static TestHost.Outputs agent;
    private static Table untrained;

    @BeforeAll
    static void scoreModels() {
        Random random = new Random(1);
        latent = Stream.generate(() -> random.doubles(FEATURE_COUNT).toArray())
                .limit(STIMULUS_COUNT)
                .toArray(double[][]::new);
        agent = runPredictivity(Map.of(), createActivations("agent", 1, 0, 1), createActivations("agent", 1, 500, 0.1));
        untrained = computePredictions(Map.of(), createActivations("untrained", 1, 0, 0.8));
    }

    /** Two layers that are the latent features plus Gaussian noise. Layer {@code late} has less noise. */
    private static List<Object[]> createActivations(String model, int seed, int step, double noise) {
        Random random = new Random(model.hashCode() + 31L * seed + step);
        List<Object[]> rows = new ArrayList<>();
        for (String layer : List.of("early", "late")) {
            for (int s = 0; s < STIMULUS_COUNT; s++) {
                float[] values = new float[FEATURE_COUNT];
                for (int f = 0; f < FEATURE_COUNT; f++) {
                    values[f] = (float) (latent[s][f] + noise * (layer.equals("late") ? 1 : 3) * random.nextGaussian());
                }
                rows.add(new Object[] {model, seed, step, layer, "s" + s, values});
            }
        }
        return rows;
    }

    @SafeVarargs
    private static TestHost.Outputs runPredictivity(Map<String, ?> settings, List<Object[]>... networks) {
        Random random = new Random(2);
        TableSpec recordings = TableSpec.of(Columns.STIMULUS_ID, Columns.SIMULATED);
        for (int n = 0; n < FEATURE_COUNT; n++) {
            recordings = recordings.withColumns(Column.ofDouble((n < 3 ? "V1:" : "V4:") + n));
        }
        List<Object[]> responses = IntStream.range(0, STIMULUS_COUNT)
                .mapToObj(s -> Stream.concat(
                                Stream.of("s" + s, true),
                                IntStream.range(0, FEATURE_COUNT)
                                        .mapToObj(n -> latent[s][n] + 0.1 * random.nextGaussian()))
                        .toArray())
                .toList();
        TableSpec activations = TableSpec.of(
                Columns.MODEL, Columns.SEED, Columns.STEP, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION);
        return new TestHost(directory)
                .createCall(new NeuralPredictivity(), settings)
                .with(
                        NeuralPredictivity.ACTIVATIONS,
                        TestHost.createTable(
                                activations,
                                Stream.of(networks).flatMap(List::stream).toList()))
                .with(NeuralPredictivity.RECORDINGS, TestHost.createTable(recordings, responses))
                .run();
    }

    private static Table computePredictions(Map<String, ?> settings, List<Object[]> network) {
        return runPredictivity(settings, network).get(NeuralPredictivity.PREDICTIONS);
    }

    private static TestHost.Outputs compareModels(String baseline, Table... tables) {
        TestHost.Call call = new TestHost(directory).createCall(new ModelComparison(), Map.of("baseline", baseline));
        Stream.of(tables).forEach(table -> call.with(ModelComparison.PREDICTIONS, table));
        return call.run();
    }

    private static TestHost.Outputs compareAgentWith(Table... tables) {
        return compareModels(
                "untrained",
                Stream.concat(Stream.of(agent.get(NeuralPredictivity.PREDICTIONS)), Stream.of(tables))
                        .toArray(Table[]::new));
    }

    private static Table transformRows(Table table, UnaryOperator<List<Object[]>> transform) {
        List<Object[]> rows = new ArrayList<>();
        table.forEach(row -> rows.add(IntStream.range(0, table.spec().columns().size())
                .mapToObj(row::get)
                .toArray()));
        return TestHost.createTable(table.spec(), transform.apply(rows));
    }

    private static double getNumber(Table table, String name, Map<String, ?> filter) {
        int row = IntStream.range(0, (int) table.size())
                .filter(i -> filter.entrySet().stream()
                        .allMatch(key -> readColumn(table, key.getKey()).get(i).equals(key.getValue())))
                .findFirst()
                .orElseThrow();
        return ((Number) readColumn(table, name).get(row)).doubleValue();
    }

    @Test
    void stimulusIdsAreMatchedAcrossSpellings() {
        int idColumn = untrained.spec().findColumn("stimulus_id").orElseThrow();
        Table respelled = transformRows(untrained, rows -> {
            rows.forEach(row -> row[idColumn] = row[idColumn] + ".png");
            return rows;
        });

        assertThat(TestHost.readColumn(compareAgentWith(respelled).get(ModelComparison.SUMMARY), "high"))
                .isEqualTo(TestHost.readColumn(compareAgentWith(untrained).get(ModelComparison.SUMMARY), "high"));
    }

    @Test
    void scoreIsThatOfSelectedLayerAtLastStep() {
        TestHost.Outputs outputs = compareAgentWith(untrained);

        Table summary = outputs.get(ModelComparison.SUMMARY);
        double expected =
                getNumber(agent.get(NeuralPredictivity.BEST_LAYERS), "raw", Map.of("region", "V4", "step", 500));
        assertThat(getNumber(summary, "raw", Map.of("model", "agent", "region", "V4")))
                .isCloseTo(expected, within(1e-6));
        assertThat(readColumn(summary, "layer").get(0)).isEqualTo("late");
        Table comparison = outputs.get(ModelComparison.COMPARISON);
        assertThat(readColumn(comparison, "significant")).containsExactly(true, true);
        assertThat(readColumn(comparison, "comparisons")).containsOnly(2);
        assertThat(Stream.of(
                        ModelComparison.CHART,
                        ModelComparison.DIFFERENCES,
                        ModelComparison.LAYERS,
                        ModelComparison.TRAINING))
                .map(port -> new String(Figure.unpack(outputs.get(port).toPng()).content(), UTF_8))
                .allSatisfy(svg -> assertThat(svg).contains("Simulated data", ">agent<", ">V4<"));
    }

    @Test
    void resultIsInvariantToRowOrderDuplicatesAndCsvRoundTrip() throws IOException {
        Table shuffled = transformRows(untrained, rows -> {
            Collections.shuffle(rows, new Random(3));
            return rows;
        });
        new TestHost(directory)
                .createCall(new ResultWriter(), Map.of("out", "saved"))
                .with(ResultWriter.TABLES, shuffled)
                .run();
        Table saved = SavedResults.read(directory.resolve("saved"), Map.of()).get(0);

        Table direct = compareAgentWith(untrained).get(ModelComparison.COMPARISON);
        Table roundTripped = compareAgentWith(saved, untrained).get(ModelComparison.COMPARISON);

        assertThat(getNumber(roundTripped, "low", Map.of("region", "V1")))
                .isCloseTo(getNumber(direct, "low", Map.of("region", "V1")), within(1e-12));
    }

    @Test
    void seedVarianceWidensInterval() {
        Table worse = computePredictions(Map.of(), createActivations("agent", 2, 500, 0.8));

        Table comparison = compareAgentWith(worse, untrained).get(ModelComparison.COMPARISON);

        assertThat(readColumn(comparison, "seeds")).containsOnly(2);
        assertThat(readColumn(comparison, "significant")).containsOnly(false);
    }

    @Test
    void duplicateStimuliInOneGroupLeaveStandardErrorUnchanged() {
        TableSpec spec = untrained.spec();
        int id = spec.requireColumn(Columns.STIMULUS_ID, "predictions");
        int group = spec.requireColumn(Columns.GROUP, "predictions");
        Table copied = transformRows(
                untrained,
                rows -> rows.stream()
                        .flatMap(row -> IntStream.range(0, 4).mapToObj(view -> {
                            Object[] copy = row.clone();
                            copy[group] = row[id];
                            copy[id] = row[id] + "." + view;
                            return copy;
                        }))
                        .toList());

        Table once = compareModels("untrained", untrained).get(ModelComparison.SUMMARY);
        Table fourTimes = compareModels("untrained", copied).get(ModelComparison.SUMMARY);

        assertThat(getNumber(fourTimes, "error", Map.of("region", "V1")))
                .isCloseTo(getNumber(once, "error", Map.of("region", "V1")), within(1e-9));
    }

    @Test
    void methodsAndCaptionsNameTheResamplingUnit() {
        int group = untrained.spec().requireColumn(Columns.GROUP, "predictions");
        int id = untrained.spec().requireColumn(Columns.STIMULUS_ID, "predictions");
        Table grouped = transformRows(untrained, rows -> {
            rows.forEach(row ->
                    row[group] = "group" + Integer.parseInt(row[id].toString().substring(1)) / 2);
            return rows;
        });

        Map.of(untrained, "stimuli", grouped, "stimulus groups").forEach((predictions, unit) -> {
            TestHost.Outputs outputs = compareModels("untrained", predictions);

            assertThat(outputs.get(ModelComparison.SUMMARY)
                            .provenance()
                            .steps()
                            .getLast()
                            .method())
                    .contains("cover " + unit + " (one seed per model): the " + unit + " were resampled 400 times");
            assertThat(Stream.of(ModelComparison.CHART, ModelComparison.DIFFERENCES))
                    .map(port -> Figure.unpack(outputs.get(port).toPng()).caption())
                    .allSatisfy(caption -> assertThat(caption).contains("over " + unit + " (one seed per model)"));
        });
    }

    @Test
    void baselineCopyHasZeroDifference() {
        Table copy = transformRows(untrained, rows -> {
            rows.forEach(row -> row[0] = "copy");
            return rows;
        });

        Table comparison = compareModels("untrained", untrained, copy).get(ModelComparison.COMPARISON);

        assertThat(readColumn(comparison, "high")).containsOnly(0.0);
        assertThat(readColumn(comparison, "p")).containsOnly(1.0);
    }

    @Test
    void modelHashDistinguishesSnapshotsFromModelsWithSameNameAndSeed() {
        Table early = computePredictions(Map.of(), createActivations("untrained", 1, 0, 0.8));
        Table late = computePredictions(Map.of(), createActivations("untrained", 1, 900, 0.1));
        String message = "Different models are named 'untrained' with seed 1: their last steps are 0 and 900";

        assertThat(readColumn(
                        compareModels("untrained", setModelHash(early, "a"), setModelHash(late, "a"))
                                .get(ModelComparison.SUMMARY),
                        "raw"))
                .isEqualTo(readColumn(compareModels("untrained", late).get(ModelComparison.SUMMARY), "raw"));
        assertThatThrownBy(() -> compareModels("untrained", setModelHash(early, "a"), setModelHash(late, "b")))
                .hasMessageContaining(message);
        assertThatThrownBy(() -> compareModels("untrained", early, late)).hasMessageContaining(message);
    }

    @Test
    void reportRanksBothModelsWithSameNameAndSeed() throws IOException {
        Table longer = runPredictivity(Map.of(), createActivations("agent", 1, 900, 0.5))
                .get(NeuralPredictivity.BEST_LAYERS);
        Table shorter = agent.get(NeuralPredictivity.BEST_LAYERS);

        new TestHost(directory)
                .createCall(new ResultWriter(), Map.of("out", "same-name", "names", "best_layers,best_layers"))
                .with(ResultWriter.TABLES, setModelHash(shorter, "a"))
                .with(ResultWriter.TABLES, setModelHash(longer, "b"))
                .run();

        assertThat(Files.readString(directory.resolve("same-name/report.html")))
                .contains("agent (run 1) ranks first", "Next is agent (run 2)");
    }

    private static Table setModelHash(Table table, String hash) {
        int index = table.spec().requireColumn(Columns.MODEL_HASH, "predictions");
        return transformRows(table, rows -> {
            rows.forEach(row -> row[index] = hash);
            return rows;
        });
    }

    @Test
    void incomparableInputsAreRejected() {
        Table otherSplits = computePredictions(Map.of("split_seed", 2), createActivations("untrained", 1, 0, 0.8));
        Table sameName = computePredictions(Map.of(), createActivations("untrained", 1, 0, 0.7));

        assertThatThrownBy(() -> compareAgentWith(otherSplits)).hasMessageContaining("tested on different stimuli");
        assertThatThrownBy(() -> compareAgentWith(untrained, sameName)).hasMessageContaining("two different sets");
        assertThatThrownBy(() -> compareModels("pixels", untrained)).hasMessageContaining("from among untrained");
        assertThatThrownBy(() -> compareModels("agent", agent.get(NeuralPredictivity.SCORES)))
                .hasMessageContaining("rather than its scores");
    }

    @Test
    void allPairsHaveTheDifferencesOfEachBaselineWithOneCorrection() {
        Table[] tables = {
            agent.get(NeuralPredictivity.PREDICTIONS),
            untrained,
            computePredictions(Map.of(), createActivations("other", 1, 0, 0.4))
        };
        TestHost.Call call = new TestHost(directory).createCall(new ModelComparison(), Map.of("pairs", "all"));
        Stream.of(tables).forEach(table -> call.with(ModelComparison.PREDICTIONS, table));

        Table all = call.run().get(ModelComparison.COMPARISON);

        assertThat(readColumn(all, "model")).hasSize(6).startsWith("agent", "other", "other");
        assertThat(readColumn(all, "baseline")).startsWith("untrained", "untrained", "agent");
        assertThat(readColumn(all, "comparisons")).containsOnly(6);
        Table againstAgent = compareModels("agent", tables).get(ModelComparison.COMPARISON);
        for (String column : List.of("difference", "error")) {
            assertThat(readColumn(all, column).get(2))
                    .isEqualTo(readColumn(againstAgent, column).get(1));
        }
        assertThat((Double) readColumn(all, "low").get(2))
                .isLessThan((Double) readColumn(againstAgent, "low").get(1));
    }

    @Test
    void emptyBaselineIsUntrainedOrElseTheFirstModel() {
        Table first = agent.get(NeuralPredictivity.PREDICTIONS);
        Table other = computePredictions(Map.of(), createActivations("other", 1, 0, 0.4));

        assertThat(readColumn(compareModels("", first, untrained).get(ModelComparison.COMPARISON), "baseline"))
                .containsOnly("untrained");
        assertThat(readColumn(compareModels("", first, other).get(ModelComparison.COMPARISON), "baseline"))
                .containsOnly("agent");
    }
}
