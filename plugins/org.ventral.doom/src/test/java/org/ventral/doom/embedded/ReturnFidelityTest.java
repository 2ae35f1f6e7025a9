package org.ventral.doom.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.doom.embedded.ViZDoomRecordings.filterRows;
import static org.ventral.doom.embedded.ViZDoomRecordings.getDouble;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.Environment.Status;

/** Mean return and length under each recorded policy, against ViZDoom's. */
class ReturnFidelityTest {
    private static final List<CSVRecord> RETURNS = ViZDoomRecordings.readBundledTable("returns");
    private static final int EPISODE_COUNT = 500;

    static Stream<Arguments> policies() {
        return RETURNS.stream()
                .map(row -> List.of(row.get("scenario"), row.get("policy")))
                .distinct()
                .map(pair -> Arguments.of(pair.toArray()));
    }

    @ParameterizedTest
    @MethodSource("policies")
    void meansAreWithinFourStandardErrors(String scenario, String policy) {
        EmbeddedEngine engine = new EmbeddedEngine(scenario);
        int buttonCount = engine.getButtons().size();
        int pressedButton = engine.getButtons().indexOf(policy.replace("always_", ""));
        SplittableRandom random = new SplittableRandom(-1);
        double[] returns = new double[EPISODE_COUNT];
        double[] tics = new double[EPISODE_COUNT];
        for (int episode = 0; episode < EPISODE_COUNT; episode++) {
            engine.startEpisode(episode);
            int firstTic = engine.getWorld().tic;
            while (engine.getStatus() == Status.RUNNING) {
                returns[episode] +=
                        engine.advance(policy.equals("random") ? random.nextInt(buttonCount) : pressedButton, 4);
            }
            tics[episode] = engine.getWorld().tic - firstTic;
        }
        List<CSVRecord> recorded = filterRows(filterRows(RETURNS, "scenario", scenario), "policy", policy);
        String label = scenario + " " + policy;
        assertThat(computeZScore(label, returns, recorded, "return")).as(label).isLessThanOrEqualTo(4);
        assertThat(computeZScore(label, tics, recorded, "tics")).as(label).isLessThanOrEqualTo(4);
    }

    /** The difference of the means, in standard errors of that difference. */
    private static double computeZScore(String label, double[] actual, List<CSVRecord> recorded, String column) {
        double[] expected =
                recorded.stream().mapToDouble(row -> getDouble(row, column)).toArray();
        double difference = Math.abs(computeMean(actual) - computeMean(expected));
        double zScore = difference < 1e-9
                ? 0
                : difference / Math.sqrt(computeVarianceOfMean(actual) + computeVarianceOfMean(expected));
        System.out.printf(
                "%s %s: %.4f, ViZDoom %.4f, %.1f standard errors%n",
                label, column, computeMean(actual), computeMean(expected), zScore);
        return zScore;
    }

    private static double computeMean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double computeVarianceOfMean(double[] values) {
        double mean = computeMean(values);
        return Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / (values.length - 1)
                / values.length;
    }
}
