package org.ventral.neuro.score;

import java.util.Arrays;
import org.ventral.neuro.linear.Matrix;

/** Pearson's r, and summaries of many. An r that is undefined is NaN, and summaries skip it as Brain-Score's do. */
public final class Correlations {
    /** Values that vary by less than 1e-12 of their magnitude are constant up to rounding. */
    private static final double SQUARED_RELATIVE_TOLERANCE = 1e-24;

    private Correlations() {}

    /** One r for each column, over the rows. */
    public static double[] correlateColumns(Matrix first, Matrix second) {
        return correlateColumns(first.toArray(), second.toArray());
    }

    /** One r for each column, over the rows, of which there must be at least one. */
    public static double[] correlateColumns(double[][] first, double[][] second) {
        double[] x = new double[first.length];
        double[] y = new double[first.length];
        double[] r = new double[first[0].length];
        for (int j = 0; j < r.length; j++) {
            for (int i = 0; i < x.length; i++) {
                x[i] = first[i][j];
                y[i] = second[i][j];
            }
            r[j] = computePearson(x, y);
        }
        return r;
    }

    /** Over the pairs in which neither is NaN. */
    public static double computePearson(double[] x, double[] y) {
        int pairCount = 0;
        double sumX = 0;
        double sumY = 0;
        for (int i = 0; i < x.length; i++) {
            if (!Double.isNaN(x[i] + y[i])) {
                pairCount++;
                sumX += x[i];
                sumY += y[i];
            }
        }
        double meanX = sumX / pairCount;
        double meanY = sumY / pairCount;
        double xx = 0;
        double yy = 0;
        double xy = 0;
        for (int i = 0; i < x.length; i++) {
            if (!Double.isNaN(x[i] + y[i])) {
                xx += (x[i] - meanX) * (x[i] - meanX);
                yy += (y[i] - meanY) * (y[i] - meanY);
                xy += (x[i] - meanX) * (y[i] - meanY);
            }
        }
        return xx > SQUARED_RELATIVE_TOLERANCE * sumX * meanX && yy > SQUARED_RELATIVE_TOLERANCE * sumY * meanY
                ? xy / Math.sqrt(xx * yy)
                : Double.NaN;
    }

    public static double computeMedian(double[] values) {
        double[] defined = new double[values.length];
        int count = 0;
        for (double value : values) {
            if (!Double.isNaN(value)) {
                defined[count++] = value;
            }
        }
        if (count == 0) {
            return Double.NaN;
        }
        double upper = quickselect(defined, count, count / 2);
        // The selection has moved all smaller values before it.
        double lower = count % 2 == 1 ? upper : defined[0];
        for (int i = 1; i < count / 2; i++) {
            lower = defined[i] > lower ? defined[i] : lower;
        }
        return (lower + upper) / 2;
    }

    public static double computeMean(double[] values) {
        double sum = 0;
        int count = 0;
        for (double value : values) {
            if (!Double.isNaN(value)) {
                sum += value;
                count++;
            }
        }
        return sum / count;
    }

    /**
     * Brain-Score's error over splits: their standard deviation over the square root of their count. NaN for one split.
     */
    public static double computeStandardError(double[] values) {
        long count = Arrays.stream(values).filter(Double::isFinite).count();
        return count < 2 ? Double.NaN : computeStandardDeviation(values) / Math.sqrt((double) count);
    }

    /**
     * Hoare's selection of the value at {@code rank}. The bootstrap takes thousands of medians, for which sorting is
     * too slow.
     */
    private static double quickselect(double[] values, int count, int rank) {
        for (int low = 0, high = count - 1; low < high; ) {
            double pivot = values[rank];
            int i = low;
            int j = high;
            while (i <= j) {
                while (values[i] < pivot) {
                    i++;
                }
                while (values[j] > pivot) {
                    j--;
                }
                if (i <= j) {
                    double swapped = values[i];
                    values[i++] = values[j];
                    values[j--] = swapped;
                }
            }
            low = j < rank ? i : low;
            high = rank < i ? j : high;
        }
        return values[rank];
    }

    /** The standard deviation, with the number of values as the divisor. */
    static double computeStandardDeviation(double[] values) {
        double mean = computeMean(values);
        return Math.sqrt(computeMean(Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .toArray()));
    }
}
