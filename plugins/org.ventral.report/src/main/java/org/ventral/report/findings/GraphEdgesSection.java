package org.ventral.report.findings;

import static org.ventral.core.table.GraphSchemas.EDGES;

import java.util.Comparator;
import java.util.List;

/** Lists the selected edges of a learned graph. */
final class GraphEdgesSection implements ReportSection {
    @Override
    public List<TableKind> getTableKinds() {
        return List.of(new TableKind(
                EDGES,
                List.of(EDGES.source, EDGES.target),
                List.of(EDGES.source, EDGES.target, EDGES.probability, EDGES.selected)));
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        tables.forEach(table -> content.addFindingPerRun(table, GraphEdgesSection::describeEdges));
    }

    private static String describeEdges(List<ReportTable.Row> pairs) {
        List<String> edges = pairs.stream()
                .filter(row -> row.getBoolean(EDGES.selected))
                .sorted(Comparator.comparingDouble(row -> -row.getNumber(EDGES.probability)))
                .map(row -> ProseFormat.format(
                        "%s–%s (%.2f)",
                        row.getText(EDGES.source), row.getText(EDGES.target), row.getNumber(EDGES.probability)))
                .toList();
        String pairCount = ProseFormat.formatCount(pairs.size(), "pair") + " of regions";
        return edges.isEmpty()
                ? "the learned graph links none of the " + pairCount + "."
                : "the learned graph links " + edges.size() + " of the " + pairCount + ", with these probabilities: "
                        + ProseFormat.formatList(edges, ReportContent.MAX_LISTED_COUNT) + ".";
    }
}
