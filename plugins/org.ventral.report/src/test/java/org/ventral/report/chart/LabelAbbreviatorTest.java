package org.ventral.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelAbbreviatorTest {
    private static final double MAX_WIDTH = 150;

    @Test
    void labelsThatDifferInTheMiddleLoseTheirCommonWords() {
        List<String> labels = Stream.of(10, 11)
                .map(index -> "/vision_model/encoder/layers." + index + "/layer_norm1/LayerNormalization_output_0")
                .toList();

        assertThat(LabelAbbreviator.abbreviateLabels(labels, MAX_WIDTH)).containsExactly("…10…", "…11…");
    }

    @Test
    void labelsWithoutCommonWordsAreNumbered() {
        String padding = "x".repeat(40);
        List<String> labels = List.of(padding + "a" + padding, padding + "b" + padding, "fc");

        assertThat(LabelAbbreviator.abbreviateLabels(labels, MAX_WIDTH))
                .doesNotHaveDuplicates()
                .endsWith("3: fc")
                .allMatch(label -> ChartFont.SMALL.measureWidth(label) <= MAX_WIDTH);
    }
}
