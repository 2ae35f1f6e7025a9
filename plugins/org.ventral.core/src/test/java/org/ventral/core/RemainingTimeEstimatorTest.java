package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RemainingTimeEstimatorTest {
    private long seconds;
    private final RemainingTimeEstimator estimator = new RemainingTimeEstimator(() -> seconds * 1_000_000_000L);

    @Test
    void isEmptyBeforeMinimumElapsedTime() {
        estimator.updateEstimate(0.1);
        seconds = 1;
        assertThat(estimator.updateEstimate(0.5)).isEmpty();
    }

    @Test
    void formatsSecondsMinutesAndHours() {
        estimator.updateEstimate(1e-9);
        seconds = 60;
        assertThat(estimator.updateEstimate(0.75)).hasValue("20 s left");
        assertThat(estimator.updateEstimate(0.2)).hasValue("4 min left");
        assertThat(estimator.updateEstimate(0.01)).hasValue("1 h 39 min left");
    }

    @Test
    void excludesWaitTimeAndResumedProgress() {
        estimator.updateEstimate(0);
        seconds = 600;
        estimator.updateEstimate(0.5);
        seconds = 610;
        assertThat(estimator.updateEstimate(0.75)).hasValue("10 s left");
    }
}
