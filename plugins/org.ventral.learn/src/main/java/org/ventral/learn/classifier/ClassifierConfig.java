package org.ventral.learn.classifier;

import java.util.List;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.spec.ModelSpec;

/**
 * The hyperparameters that, with the images and the initial weights, determine a trained classifier.
 *
 * @param classes the label of each output
 * @param validationFraction the fraction of each class that is held out
 */
public record ClassifierConfig(
        ModelSpec spec,
        List<String> classes,
        int seed,
        int epochCount,
        int batchSize,
        double validationFraction,
        Augmentation augmentation,
        LearningRates learningRates) {}
