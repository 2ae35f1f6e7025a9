package org.ventral.neuro.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.neuro.ReferenceCase;
import org.ventral.neuro.linear.Matrix;

class SimilarityMetricsTest {
    private static <P> double compare(
            SimilarityMetric<P> metric, RepresentationalGeometry first, RepresentationalGeometry second) {
        return metric.compare(metric.prepare(first), metric.prepare(second));
    }

    @ParameterizedTest
    @CsvSource({"wide", "tall"})
    void rsaAndCkaMatchBrainScore(String name) {
        ReferenceCase reference = ReferenceCase.of(name);
        RepresentationalGeometry layer = RepresentationalGeometry.of(reference.features());
        RepresentationalGeometry region =
                RepresentationalGeometry.of(reference.region().responses());
        SimilarityEvaluator evaluator =
                new SimilarityEvaluator(List.of(new SpearmanRsa(), Cka.UNBIASED, Cka.BIASED), List.of(layer, region));
        double[] expected = {
            reference.getExpectedValue("rsa_spearman"),
            reference.getExpectedValue("cka_unbiased"),
            reference.getExpectedValue("cka_biased")
        };

        assertThat(evaluator.prepareLayer(layer).apply(1)).containsExactly(expected, within(1e-9));
        assertThat(evaluator.prepareLayer(layer).apply(0)).containsExactly(new double[] {1, 1, 1}, within(1e-12));
    }

    @Test
    void everyMetricHasAUniqueColumnAndIsDefinedAtItsMinStimulusCount() {
        ReferenceCase reference = ReferenceCase.of("wide");
        RepresentationalGeometry layer = RepresentationalGeometry.of(reference.features());
        RepresentationalGeometry region =
                RepresentationalGeometry.of(reference.region().responses());

        assertThat(SimilarityMetrics.ALL)
                .extracting(SimilarityMetric::getColumnName)
                .doesNotHaveDuplicates();
        assertThat(SimilarityMetrics.ALL).allSatisfy(metric -> {
            int[] stimuli = IntStream.range(0, metric.getMinStimulusCount()).toArray();
            assertThat(compare(metric, layer.select(stimuli), region.select(stimuli)))
                    .isFinite();
        });
    }

    @Test
    void tiedDissimilaritiesShareTheirRank() {
        // Pairs 10, 20, 21 are at 0, 2, 2 in the first and at 0.5, 2, 1.5 in the second.
        var tied = RepresentationalGeometry.of(Matrix.of(new double[][] {{1, 2, 3}, {0.1, 0.2, 0.3}, {3, 2, 1}}));
        var untied = RepresentationalGeometry.of(Matrix.of(new double[][] {{1, 2, 3}, {1, 3, 2}, {3, 2, 1}}));

        assertThat(compare(new SpearmanRsa(), tied, untied)).isCloseTo(Math.sqrt(0.75), within(1e-12));
    }
}
