package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.brain.NeuralPredictivity.SCORES;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

class TimeResolvedTest {
    private static final TableFixture FEATURES = TableFixture.readFeatures("wide");
    private static final TableFixture RESPONSES = TableFixture.readResponses("wide");
    private static final int END_COLUMN = RESPONSES.columns().size();

    /** The signal's gain in the bins of 50 ms from -50 on. The first bin is silent. */
    private static final double[] GAINS = {0, 0.2, 0.5, 3, 0.5};

    private static final TableFixture BINNED = createBins();

    private TestHost host;

    @BeforeEach
    void createHost(@TempDir Path directory) {
        host = new TestHost(directory);
    }

    private static TableFixture createBins() {
        Random random = new Random(1);
        List<Column> columns = new ArrayList<>(RESPONSES.columns());
        columns.addAll(List.of(Columns.TIME_START, Columns.TIME_END));
        List<Object[]> rows = new ArrayList<>();
        for (Object[] trial : RESPONSES.rows()) {
            for (int bin = 0; bin < GAINS.length; bin++) {
                Object[] row = Arrays.copyOf(trial, columns.size());
                for (int j = 3; j < END_COLUMN; j++) {
                    row[j] = bin == 0 ? 0 : GAINS[bin] * (Double) trial[j] + 4 * random.nextGaussian();
                }
                row[END_COLUMN] = 50.0 * bin - 50;
                row[END_COLUMN + 1] = 50.0 * bin;
                rows.add(row);
            }
        }
        return new TableFixture(columns, rows);
    }

    /** Whole trials: the mean of {@code count} bins from the bin {@code first} on. */
    private static TableFixture averageBins(int first, int count) {
        return new TableFixture(
                RESPONSES.columns(),
                IntStream.range(0, RESPONSES.rows().size())
                        .mapToObj(trial -> {
                            List<Object[]> bins = BINNED.rows()
                                    .subList(trial * GAINS.length + first, trial * GAINS.length + first + count);
                            Object[] row = Arrays.copyOf(bins.getFirst(), END_COLUMN);
                            IntStream.range(3, END_COLUMN)
                                    .forEach(j -> row[j] = bins.stream()
                                                    .mapToDouble(bin -> (Double) bin[j])
                                                    .sum()
                                            / count);
                            return row;
                        })
                        .toList());
    }

    private Table computeScores(TableFixture recordings, Map<String, ?> settings) {
        Map<String, Object> allSettings = new HashMap<>(settings);
        allSettings.put("splits", 3);
        return host.createCall(new NeuralPredictivity(), allSettings)
                .with(NeuralPredictivity.ACTIVATIONS, FEATURES.toTable())
                .with(NeuralPredictivity.RECORDINGS, recordings.toTable())
                .run()
                .get(SCORES);
    }

    private static void assertEqualScores(Table actual, int row, Table expected) {
        for (String column : List.of("raw", "ceiling", "low")) {
            assertThat((Double) readColumn(actual, column).get(row))
                    .as(column)
                    .isCloseTo((Double) readColumn(expected, column).getFirst(), within(1e-8));
        }
        // With this many neuroids and windows, ridgecv's control uses the expected leave-one-out error.
        boolean isControlEstimated = readColumn(actual, "method").contains("ridgecv");
        assertThat((Double) readColumn(actual, "shuffled").get(row))
                .isCloseTo(
                        (Double) readColumn(expected, "shuffled").getFirst(), within(isControlEstimated ? 1e-3 : 1e-8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pls", "ridge", "ridgecv"})
    void eachBinHasTheScoreOfItsOwnResponses(String method) {
        Table scores = computeScores(BINNED.shuffleRows(), Map.of("method", method));

        assertThat(readColumn(scores, "time_start")).containsExactly(-50.0, 0.0, 50.0, 100.0, 150.0);
        assertThat(readColumn(scores, "time_end")).containsExactly(0.0, 50.0, 100.0, 150.0, 200.0);
        assertThat(readColumn(scores, "raw").getFirst()).isNull();
        assertEqualScores(scores, 3, computeScores(averageBins(3, 1), Map.of("method", method)));
        assertThat(readColumn(scores, "peak_latency")).containsOnly(125.0);
        assertThat(readColumn(scores, "peak_low")).containsOnly(125.0);
        assertThat(readColumn(scores, "peak_high")).containsOnly(125.0);
    }

    @Test
    void slidingWindowsAverageTheirBinsWithinEachTrial() {
        Table scores = computeScores(BINNED, Map.of("window_width", "100", "window_step", "50", "time_start", "0"));

        assertThat(readColumn(scores, "time_start")).containsExactly(0.0, 50.0, 100.0);
        assertThat(readColumn(scores, "time_end")).containsExactly(100.0, 150.0, 200.0);
        assertEqualScores(scores, 1, computeScores(averageBins(2, 2), Map.of()));
    }

    @Test
    void theReliabilityThresholdSelectsTheSameNeuroidsInEveryBin() {
        Table expected = computeScores(averageBins(0, 5), Map.of());
        String threshold = readColumn(expected, "ceiling").getFirst().toString();

        Table scores = computeScores(BINNED, Map.of("reliability", threshold));

        Object keptCount = readColumn(computeScores(averageBins(0, 5), Map.of("reliability", threshold)), "neuroids")
                .getFirst();
        assertThat(keptCount).isNotEqualTo(readColumn(expected, "neuroids").getFirst());
        assertThat(readColumn(scores, "neuroids")).hasSize(5).containsOnly(keptCount);
    }

    @Test
    void similarityAveragesTheBins() {
        List<Object> values = Stream.of(BINNED, averageBins(0, 5))
                .<Object>map(recordings -> readColumn(
                                host.createCall(new RepresentationalSimilarity(), Map.of())
                                        .with(RepresentationalSimilarity.ACTIVATIONS, FEATURES.toTable())
                                        .with(RepresentationalSimilarity.RECORDINGS, recordings.toTable())
                                        .run()
                                        .get(RepresentationalSimilarity.SIMILARITY),
                                "cka")
                        .getFirst())
                .toList();

        assertThat((Double) values.getFirst()).isCloseTo((Double) values.getLast(), within(1e-12));
    }

    @Test
    void onsetTimesOfTrialsAreNotTimeBins() {
        TableFixture timed = RESPONSES
                .withColumn(Columns.TIME_START, row -> 1000.0 * RESPONSES.rows().indexOf(row))
                .withColumn(Columns.TIME_END, row -> (Double) row[END_COLUMN] + 500);

        Table scores = computeScores(timed, Map.of());

        assertThat(readColumn(scores, "time_start")).containsExactly((Object) null);
        assertEqualScores(scores, 0, computeScores(RESPONSES, Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            time_end     | 300  | select -50 to 300, but the trial's time bins cover -50 to 200
            time_start   | -60  | select -60 to 200, but the trial's time bins cover -50 to 200
            time_start   | 200  | with its start before its end
            window_width | 300  | window_width of 300 exceeds the time range, -50 to 200
            window_width | 20   | window from -50 to -30 contains no whole time bin
            window_step  | 20   | window_step needs a window_width
            """)
    void invalidWindowsAreRejected(String key, String value, String message) {
        assertThatThrownBy(() -> computeScores(BINNED, Map.of(key, value)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void windowsNeedBinsThatCanBePairedIntoTrials() {
        assertThatThrownBy(() -> computeScores(RESPONSES, Map.of("window_width", "100")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("need recordings with time bins");
        assertThatThrownBy(() ->
                        computeScores(BINNED.withColumn(Columns.REPETITION, _ -> 0), Map.of("window_width", "100")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot be paired into trials");
    }
}
