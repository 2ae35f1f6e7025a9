package org.ventral.neuro.score;

import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.regression.Regression;
import org.ventral.neuro.split.Split;

/** Correlates one fit's predictions with the responses to its test stimuli, block by block. */
class HeldOutCorrelations implements Regression.PredictionSink {
    final FeatureSource responses;
    final Split split;

    /** For each neuroid. */
    final double[] r;

    HeldOutCorrelations(FeatureSource responses, Split split) {
        this.responses = responses;
        this.split = split;
        r = new double[responses.getFeatureCount()];
    }

    @Override
    public final void accept(int firstNeuroid, double[][] predicted) {
        double[][] measured = responses.readBlock(split.test(), firstNeuroid, firstNeuroid + predicted[0].length);
        double[] blockR = Correlations.correlateColumns(predicted, measured);
        System.arraycopy(blockR, 0, r, firstNeuroid, blockR.length);
        processBlock(firstNeuroid, predicted, measured, blockR);
    }

    /** Called concurrently, with arrays of the block's neuroids alone. */
    void processBlock(int firstNeuroid, double[][] predicted, double[][] measured, double[] blockR) {}

    final double computeMedian() {
        return Correlations.computeMedian(r);
    }
}
