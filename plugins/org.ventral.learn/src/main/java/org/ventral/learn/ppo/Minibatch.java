package org.ventral.learn.ppo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.learn.agent.TrainingProgress;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.backend.Loss;

/** The samples of one update. */
record Minibatch(List<Rollout.Sample> samples) {
    private static final double DEVIATION_EPSILON = 1e-8;

    /** Means over the samples; see {@link PpoCurvePoint}. */
    record Statistics(double loss, double entropy, double approximateKl, double clipFraction) {
        static Statistics average(List<Statistics> items) {
            return new Statistics(
                    TrainingProgress.computeMean(items, Statistics::loss),
                    TrainingProgress.computeMean(items, Statistics::entropy),
                    TrainingProgress.computeMean(items, Statistics::approximateKl),
                    TrainingProgress.computeMean(items, Statistics::clipFraction));
        }
    }

    /**
     * Deals {@code samples}, which are by step and environment, at random into {@code count} minibatches whose sizes differ
     * by at most one. They are stratified by environment, because an environment's consecutive frames are alike, and
     * an unequal share of them would shift batch norm's statistics.
     */
    static List<Minibatch> partition(
            List<Rollout.Sample> samples, int environmentCount, int count, RandomGenerator random) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, samples.size()).boxed().toList());
        Collections.shuffle(order, new Random(random.nextLong()));
        order.sort(Comparator.comparingInt(index -> index % environmentCount));
        return IntStream.range(0, count)
                .mapToObj(first -> new Minibatch(IntStream.iterate(first, i -> i < order.size(), i -> i + count)
                        .mapToObj(i -> samples.get(order.get(i)))
                        .toList()))
                .toList();
    }

    static double computeVariance(List<Rollout.Sample> samples, ToDoubleFunction<Rollout.Sample> value) {
        double mean = TrainingProgress.computeMean(samples, value);
        return TrainingProgress.computeMean(samples, sample -> Math.pow(value.applyAsDouble(sample) - mean, 2));
    }

    List<int[]> getObservations() {
        return samples.stream().map(sample -> sample.transition().observation()).toList();
    }

    /** Standardises the advantages within the minibatch. */
    Loss createLoss(PpoConfig.UpdateConfig config) {
        double mean = TrainingProgress.computeMean(samples, Rollout.Sample::advantage);
        double deviation = Math.sqrt(computeVariance(samples, Rollout.Sample::advantage)) + DEVIATION_EPSILON;
        return new Loss.ClippedSurrogate(
                samples.stream()
                        .mapToInt(sample -> sample.transition().action())
                        .toArray(),
                toFloats(sample -> sample.transition().logProbability()),
                toFloats(sample -> (sample.advantage() - mean) / deviation),
                toFloats(Rollout.Sample::valueTarget),
                (float) config.clipRange(),
                (float) config.valueCoefficient(),
                (float) config.entropyCoefficient());
    }

    Statistics computeStatistics(LearningRates.BatchResult result, double clipRange) {
        List<Statistics> bySample = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            Rollout.Transition transition = samples.get(i).transition();
            double[] logProbabilities = ActorCriticOutputs.computeLogProbabilities(result.outputs()[i]);
            double logRatio = logProbabilities[transition.action()] - transition.logProbability();
            double ratioChange = StrictMath.expm1(logRatio);
            bySample.add(new Statistics(
                    result.loss(),
                    ActorCriticOutputs.computeEntropy(logProbabilities),
                    ratioChange - logRatio,
                    Math.abs(ratioChange) > clipRange ? 1 : 0));
        }
        return Statistics.average(bySample);
    }

    private float[] toFloats(ToDoubleFunction<Rollout.Sample> value) {
        float[] values = new float[samples.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) value.applyAsDouble(samples.get(i));
        }
        return values;
    }
}
