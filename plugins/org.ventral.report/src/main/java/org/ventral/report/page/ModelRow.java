package org.ventral.report.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ventral.core.ModelSummary;

/** The template model of a row in the table of models. The seeds of one model share a row. */
record ModelRow(
        String name, String seeds, String source, String input, String means, String deviations, String layers) {
    private static final MathContext PRECISION = new MathContext(4);

    static List<ModelRow> createRows(List<ModelSummary> summaries) {
        Map<ModelRow, List<String>> seedsByRow = new LinkedHashMap<>();
        for (ModelSummary summary : summaries) {
            List<String> seeds = seedsByRow.computeIfAbsent(of(summary), row -> new ArrayList<>());
            if (summary.seed() != null) {
                seeds.add(summary.seed().toString());
            }
        }
        List<ModelRow> rows = new ArrayList<>();
        seedsByRow.forEach((row, seeds) -> rows.add(new ModelRow(
                row.name, String.join(", ", seeds), row.source, row.input, row.means, row.deviations, row.layers)));
        return rows;
    }

    private static ModelRow of(ModelSummary summary) {
        return new ModelRow(
                summary.name(),
                "",
                summary.source(),
                summary.input(),
                formatChannels(summary.means()),
                formatChannels(summary.deviations()),
                String.join(", ", summary.layers()));
    }

    /** One number if all channels have the same value. */
    private static String formatChannels(List<Double> values) {
        return (Set.copyOf(values).size() == 1 ? values.subList(0, 1) : values)
                .stream()
                        .map(value -> BigDecimal.valueOf(value)
                                .round(PRECISION)
                                .stripTrailingZeros()
                                .toPlainString())
                        .collect(Collectors.joining(", "));
    }
}
