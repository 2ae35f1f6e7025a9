package org.ventral.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ventral.core.Provenance;

class MethodsParagraphTest {
    private static String formatParagraph(String... methods) {
        return MethodsParagraph.formatParagraph(Stream.of(methods)
                .map(method -> new Provenance.Step("Trainer", "0.1.0", Map.of(), Map.of(), method, List.of()))
                .toList());
    }

    @Test
    void textsThatDifferInValuesAreMerged() {
        String text = "A dueling network was trained with Adam on %s (seed 1) at a rate of %s.";

        assertThat(formatParagraph(text.formatted("take_cover", "0.001"), text.formatted("my_way_home", "0.002")))
                .isEqualTo(text.formatted("take_cover / my_way_home", "0.001 / 0.002")
                        + " (Slashes separate the values of different runs, in the same order throughout.)");
    }

    @Test
    void dissimilarTextsAreNotMerged() {
        assertThat(formatParagraph("It was trained.", "", "Nothing happened here.", "It was trained."))
                .isEqualTo("It was trained. Nothing happened here.");
    }
}
