package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.similarity.RdmBootstrap.Factors;

/** Each model's mean similarity to one region's subjects, with its bootstrap distribution. */
public final class RdmScores {
    private final double[][] observed;
    private final int firstSubject;
    private final int subjectCount;
    private final int stimulusCount;
    private final Factors factors;

    /** Samples x models, with the subjects resampled, the stimuli, and both. */
    private final double[][] subjectSamples;

    private final double[][] stimulusSamples;
    private final double[][] jointSamples;

    /** @param observed models x subjects, of which this region's start at {@code firstSubject} */
    RdmScores(
            double[][] observed,
            int firstSubject,
            int subjectCount,
            int stimulusCount,
            Factors factors,
            int sampleCount) {
        this.observed = observed;
        this.firstSubject = firstSubject;
        this.subjectCount = subjectCount;
        this.stimulusCount = stimulusCount;
        this.factors = subjectCount == 1 && factors == Factors.BOTH ? Factors.STIMULI : factors;
        subjectSamples = new double[sampleCount][];
        stimulusSamples = new double[sampleCount][];
        jointSamples = new double[sampleCount][];
    }

    /** @param resampled as {@code observed}, on the stimuli of the sample at {@code index} */
    void setSample(int index, double[][] resampled, int[] subjectCounts) {
        subjectSamples[index] = averageSubjects(observed, subjectCounts);
        stimulusSamples[index] = averageSubjects(resampled, createUnitCounts());
        jointSamples[index] = averageSubjects(resampled, subjectCounts);
    }

    public double getSubjectScore(int model, int subject) {
        return observed[model][firstSubject + subject];
    }

    public Estimate estimateScore(int model) {
        return estimate(computeMean(model), scores -> scores[model]);
    }

    /** The score of {@code model} minus that of {@code other}. */
    public Estimate estimateDifference(int model, int other) {
        return estimate(computeMean(model) - computeMean(other), scores -> scores[model] - scores[other]);
    }

    /** The score of {@code model} minus a constant, such as the noise ceiling. */
    public Estimate estimateExcess(int model, double reference) {
        return estimate(computeMean(model) - reference, scores -> scores[model]);
    }

    /**
     * Resampling both factors counts their interaction three times. The dual bootstrap (Schütt et al., 2023) removes the
     * excess, and is bounded by the variance for either factor alone and by the uncorrected one.
     */
    private Estimate estimate(double value, ToDoubleFunction<double[]> contrast) {
        if (Double.isNaN(value) || (factors == Factors.SUBJECTS && subjectCount == 1)) {
            return Estimate.of(value, Double.NaN, 1);
        }
        double subjectCorrection = subjectCount / (subjectCount - 1.0);
        double stimulusCorrection = stimulusCount / (stimulusCount - 1.0);
        double subjects = computeVariance(subjectSamples, contrast);
        double stimuli = computeVariance(stimulusSamples, contrast);
        return switch (factors) {
            case SUBJECTS -> Estimate.of(value, subjectCorrection * subjects, subjectCount - 1);
            case STIMULI -> Estimate.of(value, stimulusCorrection * stimuli, stimulusCount - 1);
            case BOTH -> {
                double joint = computeVariance(jointSamples, contrast);
                double corrected = subjectCorrection * subjects
                        + stimulusCorrection * stimuli
                        - subjectCorrection * stimulusCorrection * (joint - subjects - stimuli);
                double lowerBound = Math.max(subjectCorrection * subjects, stimulusCorrection * stimuli);
                yield Estimate.of(
                        value,
                        Math.min(joint, Math.max(corrected, lowerBound)),
                        Math.min(subjectCount, stimulusCount) - 1);
            }
        };
    }

    /** The sample variance over the samples in which {@code contrast} is defined. */
    private static double computeVariance(double[][] samples, ToDoubleFunction<double[]> contrast) {
        return Estimate.computeSampleVariance(
                Arrays.stream(samples).mapToDouble(contrast).toArray());
    }

    private double computeMean(int model) {
        return averageSubjects(new double[][] {observed[model]}, createUnitCounts())[0];
    }

    private int[] createUnitCounts() {
        return IntStream.range(0, subjectCount).map(subject -> 1).toArray();
    }

    private double[] averageSubjects(double[][] similarities, int[] subjectCounts) {
        double[] means = new double[similarities.length];
        for (int model = 0; model < means.length; model++) {
            for (int subject = 0; subject < subjectCount; subject++) {
                means[model] += subjectCounts[subject] * similarities[model][firstSubject + subject] / subjectCount;
            }
        }
        return means;
    }
}
