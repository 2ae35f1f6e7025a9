package org.ventral.neuro.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;

/**
 * Simulates a small study many times, with new stimuli, noise, seeds, splits and fits, and measures how often the
 * intervals contain the true differences, which are the means over all studies.
 */
class CoverageTest {
    private static final int STUDY_COUNT = Integer.getInteger("studies", 150);
    private static final double CONFIDENCE = 0.95;
    private static final int LATENT_COUNT = 4;
    private static final int NEUROID_COUNT = 8;
    private static final int SPLIT_COUNT = 10;

    /** The noise that each model adds to the latent features. The first is the baseline, and the second equals it. */
    private static final double[] NOISE = {0.8, 0.8, 0.6, 1.1};

    private static final Matrix TUNING =
            sampleNormal(LATENT_COUNT, NEUROID_COUNT, new Random(0)).scale(0.5);

    @ParameterizedTest
    @CsvSource({
        "300, 1, 0,    true", // one seed: the interval is about these very networks
        "135, 3, 0.25, false", // seeds matter about as much as stimuli
        "135, 3, 0.6,  true" // seeds matter more
    })
    void simultaneousCoverageReachesTheConfidenceLevel(
            int stimulusCount, int seedCount, double seedDeviation, boolean sameSeeds) {
        List<List<Estimate>> studies = IntStream.range(0, STUDY_COUNT)
                .mapToObj(study -> simulateStudy(
                        new Random(new Random(study).nextLong()), stimulusCount, seedCount, seedDeviation, sameSeeds))
                .toList();
        int comparisonCount = NOISE.length - 1;
        double[] truth = IntStream.range(0, comparisonCount)
                .mapToDouble(m -> studies.stream()
                                .mapToDouble(study -> study.get(m).getValue())
                                .sum()
                        / STUDY_COUNT)
                .toArray();

        double coverage = studies.stream()
                        .filter(study -> IntStream.range(0, comparisonCount)
                                .allMatch(m -> Math.abs(study.get(m).getValue() - truth[m])
                                        <= study.get(m).getMargin(CONFIDENCE, comparisonCount)))
                        .count()
                / (double) STUDY_COUNT;
        double estimatedVariance = 0;
        double actualVariance = 0;
        for (List<Estimate> study : studies) {
            for (int m = 0; m < comparisonCount; m++) {
                estimatedVariance += Math.pow(study.get(m).getStandardError(), 2);
                actualVariance += Math.pow(study.get(m).getValue() - truth[m], 2);
            }
        }
        double errorRatio = Math.sqrt(estimatedVariance / actualVariance);

        System.out.printf(
                Locale.ROOT,
                "%d stimuli, %d seeds, spread %.2f: all held in %.3f, stated over true error %.2f%n",
                stimulusCount,
                seedCount,
                seedDeviation,
                coverage,
                errorRatio);
        assertThat(coverage).isGreaterThan(CONFIDENCE - 2 * Math.sqrt(CONFIDENCE * (1 - CONFIDENCE) / STUDY_COUNT));
        // Excludes intervals that reach their coverage by excessive width.
        assertThat(errorRatio).isBetween(0.9, 1.45);
    }

    private static List<Estimate> simulateStudy(
            Random random, int stimulusCount, int seedCount, double seedDeviation, boolean sameSeeds) {
        Matrix latent = sampleNormal(stimulusCount, LATENT_COUNT, random);
        Matrix responses = latent.multiply(TUNING).add(1, sampleNormal(stimulusCount, NEUROID_COUNT, random));
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, stimulusCount).boxed().toList());
        List<int[]> tests = new ArrayList<>();
        for (int split = 0; split < SPLIT_COUNT; split++) {
            Collections.shuffle(order, random);
            tests.add(order.stream()
                    .limit((stimulusCount + 9) / 10)
                    .mapToInt(s -> s)
                    .toArray());
        }
        HeldOutPredictions predictions = new HeldOutPredictions("V4");
        for (int model = 0; model < NOISE.length; model++) {
            for (int seed = 0; seed < seedCount; seed++) {
                double noise = NOISE[model] * Math.exp(seedDeviation * random.nextGaussian());
                Matrix features = latent.copy().add(noise, sampleNormal(stimulusCount, LATENT_COUNT, random));
                NetworkId network = new NetworkId("m" + model, sameSeeds ? seed : 10 * model + seed, null);
                addPredictions(features, responses, tests, network, predictions);
            }
        }
        Map<String, ScoreReplicates> models = predictions.resample(50, Progress.NONE);
        return IntStream.range(1, NOISE.length)
                .mapToObj(model -> models.get("m" + model).estimateDifference(models.get("m0")))
                .toList();
    }

    /** Least squares on all but each split's test stimuli. */
    private static void addPredictions(
            Matrix features, Matrix responses, List<int[]> tests, NetworkId network, HeldOutPredictions predictions) {
        Matrix gram = features.transpose().computeGram();
        Matrix products = features.transpose().multiply(responses);
        for (int split = 0; split < SPLIT_COUNT; split++) {
            int[] test = tests.get(split);
            Matrix x = features.select(test, IntStream.range(0, LATENT_COUNT).toArray());
            Matrix y = responses.select(test, IntStream.range(0, NEUROID_COUNT).toArray());
            Matrix predicted = x.multiply(SymmetricSolver.solve(
                    gram.copy().addProduct(-1, x.transpose(), x),
                    0,
                    products.copy().addProduct(-1, x.transpose(), y)));
            for (int i = 0; i < test.length; i++) {
                predictions.add(
                        network,
                        "layer",
                        split,
                        true,
                        "s" + test[i],
                        toFloats(predicted.getRow(i)),
                        toFloats(y.getRow(i)));
            }
        }
    }

    private static Matrix sampleNormal(int rowCount, int columnCount, Random random) {
        double[][] values = new double[rowCount][columnCount];
        for (double[] row : values) {
            Arrays.setAll(row, j -> random.nextGaussian());
        }
        return Matrix.of(values);
    }

    private static float[] toFloats(double[] values) {
        float[] narrowed = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            narrowed[i] = (float) values[i];
        }
        return narrowed;
    }
}
