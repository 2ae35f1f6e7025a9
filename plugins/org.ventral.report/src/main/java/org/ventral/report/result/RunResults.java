package org.ventral.report.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ventral.core.AtomicFile;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.report.chart.Figure;
import org.ventral.report.findings.ProseFormat;
import org.ventral.report.findings.ReportContent;
import org.ventral.report.findings.ReportTable;
import org.ventral.report.output.FigureFiles;
import org.ventral.report.output.OutputTransaction;
import org.ventral.report.output.ResultDirectory;
import org.ventral.report.page.ReportPage;

/** The tables and figures of one run, to be written to a result directory together with their report. */
public final class RunResults {
    private static final String REPORT_FILE = "report.html";

    /** The fraction of the progress range that is assigned to the CSV files. */
    private static final double CSV_PROGRESS_FRACTION = 0.9;

    private final List<StackedTable> tables;
    private final List<Figure> figures;
    private final Map<String, AtomicFile.Content> otherFiles = new LinkedHashMap<>();

    /**
     * The result of {@link #write}.
     *
     * @param summary the main findings as plain text, ending in a line break
     * @param archiveDirectory the directory to which the previous results moved, if there were any
     */
    public record WriteResult(String summary, Path reportFile, Optional<Path> archiveDirectory) {}

    /** @param tables those with equal names are stacked into one file */
    public RunResults(List<ResultTable> tables, List<Figure> figures) {
        this.tables = StackedTable.stackByName(tables);
        this.figures = figures;
    }

    /** Checks, without writing, that results with these {@code tableNames} can be written to {@code outputDirectory}. */
    public static void checkOutputDirectory(Path outputDirectory, List<String> tableNames) throws IOException {
        List<String> fileNames = new ArrayList<>(List.of(REPORT_FILE, RunRecord.FILE_NAME));
        tableNames.forEach(name -> fileNames.add(CsvCells.getFileName(name)));
        new ResultDirectory(outputDirectory).checkWritableFiles(fileNames);
    }

    /** Adds files that are written together with the results, by their path in the output directory. */
    public void addFiles(Map<String, AtomicFile.Content> files) {
        otherFiles.putAll(files);
    }

    /** The merged provenance of all tables. */
    public Provenance getProvenance() {
        return tables.stream().map(StackedTable::getProvenance).reduce(Provenance.EMPTY, Provenance::merge);
    }

    /** One warning per table whose image columns will be omitted. */
    public List<String> getWarnings() {
        return tables.stream()
                .filter(table -> !table.getImageColumns().isEmpty())
                .map(table -> CsvCells.getFileName(table.getName()) + " omits the image columns ("
                        + ProseFormat.formatList(table.getImageColumns(), 3) + "), which CSV cannot store.")
                .toList();
    }

    /**
     * Writes all files in one {@link OutputTransaction}.
     *
     * @param hostName {@code knime} or {@code runner}
     * @param warnings all warnings that the report lists
     */
    public WriteResult write(
            Path outputDirectory, String title, String hostName, List<String> warnings, Progress progress)
            throws IOException {
        try (OutputTransaction transaction = new OutputTransaction(outputDirectory)) {
            List<ReportTable> reportTables =
                    stageTables(transaction, progress.createSubrange(0, CSV_PROGRESS_FRACTION));
            for (Map.Entry<String, AtomicFile.Content> file : otherFiles.entrySet()) {
                progress.report(CSV_PROGRESS_FRACTION, "writing " + file.getKey());
                transaction.stageFile(file.getKey(), file.getValue());
            }
            progress.report(CSV_PROGRESS_FRACTION, "writing the report");
            ReportContent content = ReportContent.of(reportTables, figures);
            Map<String, Figure> figuresByPath = FigureFiles.stageFigures(
                    content.renderFigures(), new ResultDirectory(outputDirectory), transaction);
            Provenance provenance = getProvenance();
            RunRecord record = RunRecord.of(
                    hostName, reportTables.stream().anyMatch(ReportTable::isSimulated), tables, provenance);
            ReportPage page =
                    new ReportPage(title, content, figuresByPath, warnings, provenance, record.describeSoftware());
            transaction.stageFile(REPORT_FILE, page.renderHtml().getBytes(UTF_8));
            transaction.stageFile(RunRecord.FILE_NAME, record.toJson().getBytes(UTF_8));
            progress.checkCancelled();
            return new WriteResult(content.formatSummary(), outputDirectory.resolve(REPORT_FILE), transaction.commit());
        }
    }

    private List<ReportTable> stageTables(OutputTransaction transaction, Progress progress) throws IOException {
        List<ReportTable> reportTables = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            StackedTable table = tables.get(i);
            ReportTable reportTable = table.createReportTable();
            Progress tableProgress = progress.createSubrange((double) i / tables.size(), (i + 1.0) / tables.size());
            transaction.stageFile(
                    CsvCells.getFileName(table.getName()),
                    output -> table.writeCsv(output, reportTable, tableProgress));
            reportTables.add(reportTable);
        }
        return reportTables;
    }
}
