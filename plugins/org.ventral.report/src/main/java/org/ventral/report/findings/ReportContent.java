package org.ventral.report.findings;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.Figure;

/** The findings, notes and figures that the {@link ReportSections} derive from a run's tables. */
public final class ReportContent {
    /** The maximum number of runs per table that get a finding or a plot. */
    static final int MAX_RUN_COUNT = 12;

    /** The maximum number of items that one finding lists. */
    static final int MAX_LISTED_COUNT = 12;

    private static final int MAX_SUMMARY_FINDING_COUNT = 8;

    private final List<ReportTable> tables = new ArrayList<>();
    private final List<Figure> nodeFigures;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Finding> summaryFindings = new ArrayList<>();
    private final StringBuilder summaryTables = new StringBuilder();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<Chart> leadingCharts = new ArrayList<>();
    private final List<Chart> trailingCharts = new ArrayList<>();

    private ReportContent(List<Figure> nodeFigures) {
        this.nodeFigures = nodeFigures;
    }

    /** @param nodeFigures the figures that were connected to the Result Writer */
    public static ReportContent of(List<ReportTable> tables, List<Figure> nodeFigures) {
        ReportContent content = new ReportContent(nodeFigures);
        for (ReportSection section : ReportSections.ALL) {
            List<ReportTable> sectionTables = section.getTableKinds().stream()
                    .flatMap(kind -> ReportTable.filterByKind(tables, kind).stream())
                    .toList();
            content.tables.addAll(sectionTables);
            section.addContent(sectionTables, content);
        }
        content.tables.addAll(ReportTable.filterByKind(tables, TableKind.OTHER));
        if (content.findings.isEmpty()) {
            content.tables.forEach(table -> content.addFinding(describeSize(table)));
        }
        return content;
    }

    /** The tables, in section order. */
    public List<ReportTable> getTables() {
        return List.copyOf(tables);
    }

    public List<Finding> getFindings() {
        return List.copyOf(findings);
    }

    /** Notes on the interpretation of the findings. */
    public List<String> getNotes() {
        return List.copyOf(notes);
    }

    /** Renders the sections' charts, and returns them together with the nodes' figures, in page order. */
    public List<Figure> renderFigures() {
        return Stream.of(renderCharts(leadingCharts), nodeFigures, renderCharts(trailingCharts))
                .flatMap(List::stream)
                .toList();
    }

    /** Formats the main findings as plain text for the console. Every line ends in a line break. */
    public String formatSummary() {
        StringBuilder text = new StringBuilder();
        summaryFindings.stream()
                .limit(MAX_SUMMARY_FINDING_COUNT)
                .forEach(finding -> text.append(finding.simulated() ? "(Simulated) " : "")
                        .append(finding.text().replace("±", "+/-").replace('–', '-'))
                        .append('\n'));
        // Names come from user files, so control characters are removed to prevent terminal escape sequences.
        return text.append(summaryTables).toString().replaceAll("[\\p{Cc}&&[^\n]]", " ");
    }

    void addFinding(Finding finding) {
        findings.add(finding);
        summaryFindings.add(finding);
    }

    /** Adds {@code pageFindings} to the page. The console summary shows {@code summaryTable} instead. */
    void addTabulatedFindings(List<Finding> pageFindings, String summaryTable) {
        findings.addAll(pageFindings);
        summaryTables.append(summaryTable);
    }

    /** @param formatter formats the rows of one run; returns an empty string if they support no finding */
    void addFindingPerRun(ReportTable table, Function<List<ReportTable.Row>, String> formatter) {
        List<RunRows> runs = RunRows.groupByRun(table);
        for (RunRows run : limitRuns(runs)) {
            String text = formatter.apply(run.rows());
            if (!text.isEmpty()) {
                addFinding(new Finding(run.prefixLabel(text), table.getName(), table.isSimulated(run.rows())));
            }
        }
        if (runs.size() > MAX_RUN_COUNT) {
            String text = "The table holds " + ProseFormat.formatCount(runs.size() - MAX_RUN_COUNT, "more run") + ".";
            addFinding(new Finding(text, table.getName(), table.isSimulated()));
        }
    }

    /** Ignores an empty or repeated {@code note}. */
    void addNote(String note) {
        if (!note.isEmpty()) {
            notes.add(note);
        }
    }

    /** Adds a chart before the nodes' figures. */
    void addLeadingChart(Chart chart) {
        leadingCharts.add(chart);
    }

    /** Adds a chart after the nodes' figures. */
    void addChart(Chart chart) {
        trailingCharts.add(chart);
    }

    boolean hasNodeFigure(String name) {
        return nodeFigures.stream().anyMatch(figure -> figure.name().equals(name));
    }

    static List<RunRows> limitRuns(List<RunRows> runs) {
        return runs.subList(0, Math.min(runs.size(), MAX_RUN_COUNT));
    }

    /** The caption suffix for a chart of {@link #limitRuns}; empty if no run is omitted. */
    static String describeOmittedRuns(List<RunRows> runs) {
        return runs.size() > MAX_RUN_COUNT
                ? " Only the first " + MAX_RUN_COUNT + " of " + runs.size() + " runs are shown."
                : "";
    }

    private static List<Figure> renderCharts(List<Chart> charts) {
        return charts.stream().map(chart -> Figure.unpack(chart.toPng())).toList();
    }

    private static Finding describeSize(ReportTable table) {
        String text = table.getName() + " has " + ProseFormat.formatCount(table.getRowCount(), "row") + " and "
                + ProseFormat.formatCount(table.getColumns().size(), "column") + ".";
        return new Finding(text, table.getName(), table.isSimulated());
    }
}
