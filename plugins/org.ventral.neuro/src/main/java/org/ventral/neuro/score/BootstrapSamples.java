package org.ventral.neuro.score;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.neuro.linear.Matrix;

/**
 * Bootstrap draws of the stimuli. All splits and models share each draw, so a stimulus that several splits hold out
 * counts as one observation, and differences between models are paired. Nothing is refitted.
 */
public final class BootstrapSamples {
    private static final int MOMENT_COUNT = 5;

    private final int[] groups;

    /** The multiplicity of each group in each draw. */
    private final short[][] counts;

    /**
     * @param groups each stimulus's group, numbered from 0. Groups are the sampling unit, since their stimuli are
     *     dependent
     */
    public BootstrapSamples(int[] groups, int count, long seed) {
        this.groups = groups;
        SplittableRandom random = new SplittableRandom(seed);
        int groupCount = IntStream.of(groups).max().orElseThrow() + 1;
        counts = new short[count][];
        Arrays.setAll(counts, draw -> sampleGroupCounts(groupCount, random));
    }

    /**
     * One split's median r over neuroids, in each draw.
     *
     * @param test the stimulus of each row of the two matrices, whose columns are neuroids
     */
    public double[] computeScores(int[] test, Matrix predicted, Matrix measured) {
        double[][] x = predicted.toArray();
        double[][] y = measured.toArray();
        return Arrays.stream(correlateDraws(selectCounts(test), x, y, Correlations.correlateColumns(x, y)))
                .mapToDouble(Correlations::computeMedian)
                .toArray();
    }

    /** Each draw's sum of {@code values}, of which there is one for each stimulus. */
    public double[] sumDraws(double[] values) {
        double[] sums = new double[counts.length];
        for (int draw = 0; draw < sums.length; draw++) {
            for (int stimulus = 0; stimulus < values.length; stimulus++) {
                sums[draw] += counts[draw][groups[stimulus]] * values[stimulus];
            }
        }
        return sums;
    }

    /** The multiplicities by draw and by each of {@code stimuli}. */
    Matrix selectCounts(int[] stimuli) {
        Matrix selection = Matrix.zeros(counts.length, stimuli.length);
        double[] row = new double[stimuli.length];
        for (int draw = 0; draw < counts.length; draw++) {
            for (int i = 0; i < row.length; i++) {
                row[i] = counts[draw][groups[stimuli[i]]];
            }
            selection.setRow(draw, row);
        }
        return selection;
    }

    /**
     * Pearson's r by draw and neuroid.
     *
     * @param counts from {@link #selectCounts}, for the stimuli of the rows of {@code predicted} and {@code measured}
     * @param r over all those stimuli; a neuroid for which it is NaN is so in every draw
     */
    static double[][] correlateDraws(Matrix counts, double[][] predicted, double[][] measured, double[] r) {
        Matrix moments = Matrix.zeros(predicted.length, MOMENT_COUNT * r.length + 1);
        for (int i = 0; i < predicted.length; i++) {
            moments.setRow(i, computeMoments(predicted[i], predicted[0], measured[i], measured[0]));
        }
        Matrix sums = counts.multiply(moments);
        double[][] resampled = new double[counts.getRowCount()][];
        Arrays.setAll(resampled, draw -> computeCorrelations(sums.getRow(draw), r));
        return resampled;
    }

    private static short[] sampleGroupCounts(int groups, SplittableRandom random) {
        short[] groupCounts = new short[groups];
        for (int i = 0; i < groups; i++) {
            groupCounts[random.nextInt(groups)]++;
        }
        return groupCounts;
    }

    /** For each neuroid x, y, xx, yy and xy, relative to one stimulus to avoid cancellation; then a 1 for the count. */
    private static double[] computeMoments(double[] predicted, double[] xOrigin, double[] measured, double[] yOrigin) {
        double[] moments = new double[MOMENT_COUNT * predicted.length + 1];
        for (int j = 0, offset = 0; j < predicted.length; j++) {
            double x = predicted[j] - xOrigin[j];
            double y = measured[j] - yOrigin[j];
            moments[offset++] = x;
            moments[offset++] = y;
            moments[offset++] = x * x;
            moments[offset++] = y * y;
            moments[offset++] = x * y;
        }
        moments[moments.length - 1] = 1;
        return moments;
    }

    private static double[] computeCorrelations(double[] sums, double[] overall) {
        double count = sums[sums.length - 1];
        double[] r = new double[overall.length];
        for (int j = 0, offset = 0; j < r.length; j++, offset += MOMENT_COUNT) {
            double xx = sums[offset + 2] - sums[offset] * sums[offset] / count;
            double yy = sums[offset + 3] - sums[offset + 1] * sums[offset + 1] / count;
            double xy = sums[offset + 4] - sums[offset] * sums[offset + 1] / count;
            boolean varies =
                    !Double.isNaN(overall[j]) && xx > 1e-12 * sums[offset + 2] && yy > 1e-12 * sums[offset + 3];
            r[j] = varies ? xy / Math.sqrt(xx * yy) : Double.NaN;
        }
        return r;
    }
}
