package org.ventral.neuro.score;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class CorrelationsTest {
    @Test
    void medianMatchesSortingAndSkipsNan() {
        Random random = new Random(1);
        for (int count = 1; count < 200; count++) {
            double[] values = random.ints(count, 0, 20).asDoubleStream().toArray();
            double[] sorted = Arrays.stream(values).sorted().toArray();

            assertThat(Correlations.computeMedian(
                            DoubleStream.concat(DoubleStream.of(Double.NaN), Arrays.stream(values))
                                    .toArray()))
                    .isEqualTo((sorted[count / 2] + sorted[(count - 1) / 2]) / 2);
        }
    }

    @Test
    void aSeriesThatVariesOnlyByRoundingHasNoCorrelation() {
        assertThat(Correlations.computePearson(new double[] {0.3, 0.1 + 0.2, 0.3}, new double[] {1, 2, 4}))
                .isNaN();
    }
}
