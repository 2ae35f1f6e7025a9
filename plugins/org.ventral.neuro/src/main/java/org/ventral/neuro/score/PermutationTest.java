package org.ventral.neuro.score;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;

/**
 * Tests whether each neuroid's held-out predictions correlate positively with its responses. The statistic is the sum
 * over splits of the products of standardised predictions and responses. The null distribution permutes the responses
 * over the test stimuli without refitting, in the same way for all splits and neuroids, and moves a group or a set of
 * copies as a unit.
 *
 * <p>With one split the test is exact. With several, two stimuli can each train the other's prediction, which a
 * permutation without refitting does not reproduce. That at most doubles the statistic's variance, so the permuted
 * statistics are multiplied by the square root of 2.
 */
public final class PermutationTest {
    private static final int NEUROID_BLOCK_SIZE = 128;

    private final SplitDesign design;
    private final int permutationCount;

    /** The stimuli of all test sets. */
    private final int[] tested;

    /** The unit of each tested stimulus, numbered from 0, by stimulus index. */
    private final int[] units;

    private final int[] unitSizes;

    public PermutationTest(SplitDesign design, int permutationCount) {
        this.design = design;
        this.permutationCount = permutationCount;
        tested = design.splits().stream()
                .flatMapToInt(split -> IntStream.of(split.test()))
                .distinct()
                .sorted()
                .toArray();
        CopyGroups groups = CopyGroups.of(
                IntStream.of(tested).mapToObj(i -> design.groups()[i]).toList());
        int[] testedUnits = groups.getGroups();
        units = new int[design.groups().length];
        for (int i = 0; i < tested.length; i++) {
            units[tested[i]] = testedUnits[i];
        }
        unitSizes = groups.getGroupSizes();
    }

    /**
     * One-sided p-values; NaN for a neuroid without a correlation.
     *
     * @param responses all stimuli by neuroids
     */
    public double[] computePValues(RegionBenchmark.Result result, FeatureSource responses, Progress progress) {
        double[] p = new double[responses.getFeatureCount()];
        Blocks.forEach(p.length, NEUROID_BLOCK_SIZE, (from, to) -> {
            progress.report((double) from / p.length, "permuting");
            int[] exceedances = countExceedances(
                    sumPredictions(result.predicted(), from, to), averageResponses(responses, from, to));
            for (int j = from; j < to; j++) {
                p[j] = Double.isNaN(result.score().getRaw(j))
                        ? Double.NaN
                        : (exceedances[j - from] + 1.0) / (permutationCount + 1);
            }
        });
        return p;
    }

    /** Benjamini and Hochberg's adjusted p-values. A NaN stays, and does not count as a test. */
    public static double[] adjustPValues(double[] p) {
        List<Integer> ascending = IntStream.range(0, p.length)
                .filter(i -> !Double.isNaN(p[i]))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> p[i]))
                .toList();
        double[] adjusted = p.clone();
        double min = 1;
        for (int rank = ascending.size(); rank > 0; rank--) {
            int index = ascending.get(rank - 1);
            min = Math.min(min, p[index] * ascending.size() / rank);
            adjusted[index] = min;
        }
        return adjusted;
    }

    private int[] countExceedances(float[][] predicted, float[][] measured) {
        float inflation = design.splits().size() > 1 ? (float) Math.sqrt(2) : 1;
        int[] permutation = IntStream.range(0, unitSizes.length).toArray();
        float[] observed = sumProducts(predicted, measured, permutation);
        int[] counts = new int[observed.length];
        SplittableRandom random = new SplittableRandom(design.seed()).split();
        for (int draw = 0; draw < permutationCount; draw++) {
            for (int i = permutation.length - 1; i > 0; i--) {
                int other = random.nextInt(i + 1);
                int swapped = permutation[i];
                permutation[i] = permutation[other];
                permutation[other] = swapped;
            }
            float[] permuted = sumProducts(predicted, measured, permutation);
            for (int j = 0; j < counts.length; j++) {
                // Spike counts give ties, which rounding must not break.
                counts[j] += inflation * permuted[j] >= observed[j] - 1e-5f * Math.abs(observed[j]) ? 1 : 0;
            }
        }
        return counts;
    }

    private static float[] sumProducts(float[][] predicted, float[][] measured, int[] permutation) {
        float[] sums = new float[predicted[0].length];
        for (int unit = 0; unit < permutation.length; unit++) {
            float[] x = predicted[unit];
            float[] y = measured[permutation[unit]];
            for (int j = 0; j < sums.length; j++) {
                sums[j] += x[j] * y[j];
            }
        }
        return sums;
    }

    /** Each unit's sum of standardised predictions, over its stimuli and the splits that test them. */
    private float[][] sumPredictions(List<FeatureSource> predicted, int from, int to) {
        float[][] sums = new float[unitSizes.length][to - from];
        for (int split = 0; split < predicted.size(); split++) {
            int[] test = design.splits().get(split).test();
            double[][] rows = predicted
                    .get(split)
                    .readBlock(IntStream.range(0, test.length).toArray(), from, to);
            addStandardized(rows, test, false, sums);
        }
        return sums;
    }

    private float[][] averageResponses(FeatureSource responses, int from, int to) {
        float[][] means = new float[unitSizes.length][to - from];
        addStandardized(responses.readBlock(tested, from, to), tested, true, means);
        return means;
    }

    /** Adds each of {@code rows} to the unit of its stimulus, after centring each column and scaling it to unit length. */
    private void addStandardized(double[][] rows, int[] stimuli, boolean averages, float[][] destination) {
        double[] means = new double[rows[0].length];
        double[] squares = new double[means.length];
        for (double[] row : rows) {
            for (int j = 0; j < means.length; j++) {
                means[j] += row[j];
            }
        }
        Arrays.setAll(means, j -> means[j] / rows.length);
        for (double[] row : rows) {
            for (int j = 0; j < means.length; j++) {
                squares[j] += (row[j] - means[j]) * (row[j] - means[j]);
            }
        }
        double[] scales = Arrays.stream(squares)
                .map(square -> square > 0 ? 1 / Math.sqrt(square) : 0)
                .toArray();
        for (int i = 0; i < rows.length; i++) {
            int unit = units[stimuli[i]];
            double weight = averages ? 1.0 / unitSizes[unit] : 1;
            for (int j = 0; j < means.length; j++) {
                destination[unit][j] += (float) (weight * (rows[i][j] - means[j]) * scales[j]);
            }
        }
    }
}
