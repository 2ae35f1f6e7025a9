package org.ventral.neuro.regression;

import java.util.Arrays;
import java.util.List;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;

/** Predicts responses from a layer, with an intercept and without scaling. Tasks are batched to share computation. */
public interface Regression {
    /** Receives the predictions of one task in blocks of neuroids: each neuroid once, in any order, concurrently. */
    interface PredictionSink {
        /** @param predicted test stimuli by the neuroids from {@code firstNeuroid} on */
        void accept(int firstNeuroid, double[][] predicted);
    }

    /**
     * One regression problem. Tasks with the same {@code responses} instance or equal splits share computation.
     *
     * @param responses the kernel's stimuli by neuroids
     * @param copies among the kernel's stimuli; cross-validation inside the training set holds them out together
     * @param regionTargetCount the region's neuroids times its time windows, by which ridge chooses its algorithm
     * @param isAuxiliary whether the fit is a validation fold or a control, whose predictions are not reported
     */
    record Task(
            FeatureSource responses,
            Split split,
            CopyGroups copies,
            long regionTargetCount,
            boolean isAuxiliary,
            PredictionSink sink) {}

    /**
     * The hyperparameters of one task's fit.
     *
     * @param componentCount the number of PLS components fitted; 0 for ridge
     * @param alphas each neuroid's penalty; empty for PLS
     * @param isPenaltyEstimated whether the penalties minimise the expected leave-one-out error instead of the exact one
     */
    record Fit(int componentCount, double[] alphas, boolean isPenaltyEstimated) {
        static Fit ofComponents(int componentCount) {
            return new Fit(componentCount, new double[0], false);
        }

        static Fit ofPenalty(double alpha, int neuroidCount, boolean isPenaltyEstimated) {
            double[] alphas = new double[neuroidCount];
            Arrays.fill(alphas, alpha);
            return new Fit(0, alphas, isPenaltyEstimated);
        }
    }

    /** One fit for each task, in their order. */
    List<Fit> fit(LinearKernel kernel, List<Task> tasks, Progress progress);
}
