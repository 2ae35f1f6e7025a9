package org.ventral.report.findings;

import static org.ventral.core.table.GraphSchemas.LEARNED_METHOD;
import static org.ventral.core.table.GraphSchemas.METHODS;

import java.util.List;
import java.util.TreeMap;
import org.ventral.report.findings.ReportTable.Row;

/** Compares the test error of a learned graph with those of the baseline methods. */
final class GraphMethodsSection implements ReportSection {
    @Override
    public List<TableKind> getTableKinds() {
        return List.of(new TableKind(
                METHODS,
                List.of(METHODS.method),
                List.of(METHODS.method, METHODS.testR, METHODS.testMse, METHODS.mseGap, METHODS.mseGapError)));
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        tables.forEach(table -> content.addFindingPerRun(table, GraphMethodsSection::describeMethods));
    }

    private static String describeMethods(List<Row> rows) {
        return rows.stream()
                .filter(row -> row.getText(METHODS.method).equals(LEARNED_METHOD))
                .findFirst()
                .map(learned -> ProseFormat.format(
                                "the learned graph predicts the test stimuli with r = %.3f and a mean squared error of %.4f.",
                                learned.getNumber(METHODS.testR), learned.getNumber(METHODS.testMse))
                        + describeBaselines(rows.stream()
                                .filter(row -> !row.equals(learned))
                                .toList())
                        + describeDecoding(learned))
                .orElse("");
    }

    private static String describeBaselines(List<Row> baselines) {
        StringBuilder text = new StringBuilder();
        // The lexicographic order of the categories is from better to worse.
        new TreeMap<>(ReportTable.groupBy(baselines, GraphMethodsSection::classifyDifference))
                .forEach((category, rows) -> {
                    List<String> methods = rows.stream()
                            .map(row -> ProseFormat.format(
                                    "%s (%+.4f)", row.getText(METHODS.method), row.getNumber(METHODS.mseGap)))
                            .toList();
                    text.append(" " + category + ": " + ProseFormat.formatList(methods, ReportContent.MAX_LISTED_COUNT)
                            + ".");
                });
        return text.toString();
    }

    private static String classifyDifference(Row row) {
        double difference = row.getNumber(METHODS.mseGap);
        if (difference == 0) {
            return "Graphs with the same error";
        }
        return (difference < 0 ? "Better" : "Worse")
                + (Math.abs(difference) > 2 * row.getNumber(METHODS.mseGapError)
                        ? " by over two standard errors"
                        : ", but within noise");
    }

    private static String describeDecoding(Row learned) {
        if (Double.isNaN(learned.getNumber(METHODS.accuracy))) {
            return "";
        }
        return ProseFormat.format(
                " Labels are decoded from it with %.1f%% accuracy, against %.1f%% from the measured responses and"
                        + " %.1f%% for the majority class.",
                100 * learned.getNumber(METHODS.accuracy),
                100 * learned.getNumber(METHODS.rawAccuracy),
                100 * learned.getNumber(METHODS.majorityAccuracy));
    }
}
