package org.ventral.neuro.score;

import org.ventral.neuro.regression.Regression;

/**
 * One layer's result on one split of one region.
 *
 * @param r each neuroid's correlation over the test stimuli
 * @param resampled the median of {@code r} in each bootstrap draw
 * @param shuffled that median after fitting and testing on responses permuted over the stimuli
 * @param validation that median on folds of the training stimuli alone; NaN if there were none
 */
public record SplitScore(double[] r, double[] resampled, double shuffled, double validation, Regression.Fit fit) {}
