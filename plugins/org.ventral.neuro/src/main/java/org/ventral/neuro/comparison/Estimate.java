package org.ventral.neuro.comparison;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.rootfinder.BrentSolver;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A value whose variance is a sum of independently estimated components. A result that depends on an unknown component
 * is NaN.
 *
 * <p>Intervals are Banerjee's: each component is scaled by its own quantile of Student's t, and the squares are added.
 * Welch's pooled degrees of freedom give too low a coverage when three seeds agree by chance.
 */
public final class Estimate {
    private static final double MIN_P_VALUE = 1e-16;

    record Variance(double value, int degreesOfFreedom) {}

    private final double value;
    private final List<Variance> components;

    Estimate(double value, List<Variance> components) {
        this.value = value;
        this.components = components;
    }

    /** An estimate with one variance component. */
    public static Estimate of(double value, double variance, int degreesOfFreedom) {
        return new Estimate(value, List.of(new Variance(variance, degreesOfFreedom)));
    }

    /** The sample variance of the finite values; NaN if there are fewer than two. */
    public static double computeSampleVariance(double[] values) {
        return computeVariance(values).value();
    }

    /** The sample variance of the finite values. */
    static Variance computeVariance(double[] values) {
        double[] finite = Arrays.stream(values).filter(Double::isFinite).toArray();
        if (finite.length < 2) {
            return new Variance(Double.NaN, 1);
        }
        double mean = Arrays.stream(finite).sum() / finite.length;
        double sumOfSquares =
                Arrays.stream(finite).map(x -> (x - mean) * (x - mean)).sum();
        return new Variance(sumOfSquares / (finite.length - 1), finite.length - 1);
    }

    /** A single value gives a variance of 0: the estimate is then conditional on that seed. */
    static Variance computeVarianceOfMean(double[] values) {
        Variance variance = computeVariance(values);
        return new Variance(values.length < 2 ? 0 : variance.value() / values.length, variance.degreesOfFreedom());
    }

    public double getValue() {
        return value;
    }

    public double getStandardError() {
        return Math.sqrt(components.stream().mapToDouble(Variance::value).sum());
    }

    /** The half-width of an interval, Bonferroni-corrected for {@code comparisonCount} simultaneous intervals. */
    public double getMargin(double confidence, int comparisonCount) {
        return getMargin((1 - confidence) / comparisonCount);
    }

    /** The two-sided p-value, at most 1: the significance level at which the corrected interval reaches zero. */
    public double getPValue(int comparisonCount) {
        double magnitude = Math.abs(value);
        if (Double.isNaN(magnitude + getStandardError())) {
            return Double.NaN;
        } else if (magnitude <= getMargin(1.0 / comparisonCount)) {
            return 1;
        } else if (magnitude >= getMargin(MIN_P_VALUE / comparisonCount)) {
            return MIN_P_VALUE;
        }
        return Math.exp(new BrentSolver(1e-9, 1e-9, 0)
                .findRoot(logP -> getMargin(Math.exp(logP) / comparisonCount) - magnitude, Math.log(MIN_P_VALUE), 0));
    }

    private double getMargin(double significanceLevel) {
        return Math.sqrt(components.stream()
                .mapToDouble(component -> component.value()
                        * Math.pow(
                                TDistribution.of(component.degreesOfFreedom())
                                        .inverseSurvivalProbability(significanceLevel / 2),
                                2))
                .sum());
    }
}
