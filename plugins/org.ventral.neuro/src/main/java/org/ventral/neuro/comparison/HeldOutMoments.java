package org.ventral.neuro.comparison;

import java.util.Arrays;
import java.util.BitSet;
import org.ventral.neuro.score.Correlations;

/**
 * One layer's predictions in one split, as running moments (Welford's algorithm), so that the table need not fit the
 * heap.
 */
final class HeldOutMoments {
    private final double[] meanX;
    private final double[] meanY;
    private final double[] xx;
    private final double[] yy;
    private final double[] xy;
    private final BitSet stimuli = new BitSet();
    private int[] predictionHashes = {};
    private int count;

    HeldOutMoments(int neuroidCount) {
        meanX = new double[neuroidCount];
        meanY = new double[neuroidCount];
        xx = new double[neuroidCount];
        yy = new double[neuroidCount];
        xy = new double[neuroidCount];
    }

    BitSet getStimuli() {
        return stimuli;
    }

    /** Whether {@code predicted} equals the prediction already added for {@code stimulus}. */
    boolean isDuplicate(int stimulus, float[] predicted) {
        return predictionHashes[stimulus] == Arrays.hashCode(predicted);
    }

    void add(int stimulus, float[] predicted, float[] measured) {
        if (stimulus >= predictionHashes.length) {
            predictionHashes = Arrays.copyOf(predictionHashes, stimulus + stimulus / 2 + 16);
        }
        predictionHashes[stimulus] = Arrays.hashCode(predicted);
        stimuli.set(stimulus);
        double weight = 1.0 / ++count;
        for (int j = 0; j < predicted.length; j++) {
            double x = predicted[j] - meanX[j];
            double y = measured[j] - meanY[j];
            meanX[j] += weight * x;
            meanY[j] += weight * y;
            xx[j] += (1 - weight) * x * x;
            yy[j] += (1 - weight) * y * y;
            xy[j] += (1 - weight) * x * y;
        }
    }

    /** The median over neuroids of Pearson's r. A constant neuroid or prediction gives NaN, which the median skips. */
    double computeScore() {
        double[] r = new double[xy.length];
        Arrays.setAll(r, j -> xy[j] / Math.sqrt(xx[j] * yy[j]));
        return Correlations.computeMedian(r);
    }
}
