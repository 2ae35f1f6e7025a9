package org.ventral.neuro.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void oneVarianceComponentEqualsStudentsTTest() {
        // With two degrees of freedom, t has the two-sided p-value 1 - t / sqrt(2 + t^2).
        Estimate mean = new Estimate(2, List.of(Estimate.computeVarianceOfMean(new double[] {1, 2, 3})));

        assertThat(mean.getPValue(1)).isCloseTo(1 - Math.sqrt(12.0 / 14), within(1e-7));
        assertThat(mean.getPValue(3)).isCloseTo(3 * mean.getPValue(1), within(1e-7));
        assertThat(mean.getMargin(0.95, 1)).isCloseTo(4.302653 / Math.sqrt(3), within(1e-6));
    }

    @Test
    void theIntervalReachesZeroAtTheLevelOfThePValue() {
        Estimate difference =
                new Estimate(0.1, List.of(new Estimate.Variance(4e-4, 399), new Estimate.Variance(1e-4, 4)));

        assertThat(difference.getMargin(1 - difference.getPValue(12), 12)).isCloseTo(0.1, within(1e-7));
    }
}
