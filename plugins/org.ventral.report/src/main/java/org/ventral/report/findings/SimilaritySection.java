package org.ventral.report.findings;

import static org.ventral.core.table.BrainSchemas.SIMILARITY;
import static org.ventral.core.table.RdmSchemas.RDM_SIMILARITY;
import static org.ventral.core.table.RdmSchemas.SIMILARITY_TESTS;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ventral.core.table.Columns;
import org.ventral.report.findings.ReportTable.Row;

/** Ranks models by representational similarity, and reports RDM Comparison's noise ceilings and paired tests. */
final class SimilaritySection implements ReportSection {
    private static final TableKind SIMILARITY_KIND = new TableKind(
            SIMILARITY,
            List.of(SIMILARITY.region, SIMILARITY.layer, SIMILARITY.step),
            List.of(SIMILARITY.model, SIMILARITY.layer, SIMILARITY.region, SIMILARITY.rsa));
    private static final TableKind TESTS_KIND = new TableKind(
            SIMILARITY_TESTS,
            List.of(SIMILARITY_TESTS.region),
            List.of(
                    SIMILARITY_TESTS.model,
                    SIMILARITY_TESTS.layer,
                    SIMILARITY_TESTS.region,
                    SIMILARITY_TESTS.otherModel,
                    SIMILARITY_TESTS.otherLayer,
                    SIMILARITY_TESTS.rsa,
                    SIMILARITY_TESTS.difference,
                    SIMILARITY_TESTS.pAdjusted));
    private static final double SIGNIFICANCE_LEVEL = 0.05;

    @Override
    public List<TableKind> getTableKinds() {
        return List.of(SIMILARITY_KIND, TESTS_KIND);
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        for (ReportTable table : ReportTable.filterByKind(tables, SIMILARITY_KIND)) {
            ModelRanking ranking = new ModelRanking(table, SIMILARITY.rsa, "RSA", false);
            ranking.getFindings().forEach(content::addFinding);
            content.addNote(ranking.describeLayerSelection());
            addFindingPerRegion(table, SimilaritySection::describeCeiling, content);
            if (table.getRows().stream().anyMatch(row -> Double.isFinite(row.getNumber(RDM_SIMILARITY.error)))) {
                content.addNote("In " + table.getName() + ".csv, ± is the bootstrap's standard error.");
            }
        }
        for (ReportTable table : ReportTable.filterByKind(tables, TESTS_KIND)) {
            addFindingPerRegion(table, SimilaritySection::describeTests, content);
            content.addNote("Paired tests are corrected for all pairs of layers in a region, so they remain valid for"
                    + " the layers that scored best.");
        }
    }

    /** Describes the rows of one region, given the one with the highest score. */
    private interface RegionFormatter {
        Optional<String> format(Row best, List<Row> rows);
    }

    private static void addFindingPerRegion(ReportTable table, RegionFormatter formatter, ReportContent content) {
        ReportTable.groupBy(table.getRows(), row -> row.getText(Columns.REGION))
                .forEach((region, rows) -> rows.stream()
                        .filter(row -> Double.isFinite(row.getNumber(SIMILARITY.rsa)))
                        .max(Comparator.comparingDouble(row -> row.getNumber(SIMILARITY.rsa)))
                        .flatMap(best -> formatter.format(best, rows))
                        .ifPresent(text -> content.addFinding(
                                new Finding("In " + region + ", " + text, table.getName(), table.isSimulated(rows)))));
    }

    private static Optional<String> describeCeiling(Row best, List<Row> rows) {
        double low = best.getNumber(RDM_SIMILARITY.ceilingLow);
        double p = best.getNumber(RDM_SIMILARITY.pCeiling);
        if (!Double.isFinite(low)) {
            return Optional.empty();
        }
        String relation = p >= SIGNIFICANCE_LEVEL
                ? "not reliably different from"
                : best.getNumber(SIMILARITY.rsa) < low ? "below" : "above";
        return Optional.of(ProseFormat.format(
                "the noise ceiling is %.3f to %.3f%s.",
                low,
                best.getNumber(RDM_SIMILARITY.ceilingHigh),
                Double.isFinite(p)
                        ? ", and the best layer is " + relation + " its lower bound (" + formatP(p) + ")"
                        : ""));
    }

    /** Compares the best layer with the best layer of any other model or, without one, with the next best layer. */
    private static Optional<String> describeTests(Row best, List<Row> rows) {
        Comparator<Row> byOtherModel = Comparator.comparing(
                row -> row.getText(SIMILARITY_TESTS.otherModel).equals(row.getText(Columns.MODEL)));
        return rows.stream()
                .filter(row -> row.getNumber(SIMILARITY.rsa) == best.getNumber(SIMILARITY.rsa))
                .min(byOtherModel.thenComparingDouble(row -> row.getNumber(SIMILARITY_TESTS.difference)))
                .map(test -> ProseFormat.format(
                        "%s at %s is %s than %s at %s (%+.3f, corrected %s).",
                        test.getText(Columns.MODEL),
                        test.getText(Columns.LAYER),
                        test.getNumber(SIMILARITY_TESTS.pAdjusted) < SIGNIFICANCE_LEVEL
                                ? "reliably higher"
                                : "not reliably higher",
                        test.getText(SIMILARITY_TESTS.otherModel),
                        test.getText(SIMILARITY_TESTS.otherLayer),
                        test.getNumber(SIMILARITY_TESTS.difference),
                        formatP(test.getNumber(SIMILARITY_TESTS.pAdjusted))));
    }

    private static String formatP(double p) {
        return p < 0.001 ? "p < 0.001" : ProseFormat.format("p = %.3f", p);
    }
}
