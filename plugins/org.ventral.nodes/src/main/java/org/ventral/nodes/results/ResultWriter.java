package org.ventral.nodes.results;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.report.chart.Figure;
import org.ventral.report.findings.ProseFormat;
import org.ventral.report.result.ResultTable;
import org.ventral.report.result.RunResults;

/** Writes tables and figures to an output directory, together with an HTML report. */
public final class ResultWriter implements Node<ResultWriter.Settings> {
    public static final Port<Table> TABLES = Port.ofTable(
                    "tables", "Any tables. Each becomes a CSV file; those of one name are stacked into one.")
            .asVariadic();
    public static final Port<Picture> PICTURES = Port.ofPicture("pictures", "Any charts, gameplay or other pictures.")
            .asVariadic();

    private static final Pattern FILE_NAME_PATTERN =
            Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ .+()-]{0,79}");

    public record Settings(
            @Setting(
                    key = "out",
                    label = "Output directory",
                    help =
                            "Created if it does not exist. The results of a previous run in it are archived to `earlier/N`.",
                    value = "knime://knime.workflow/data/results",
                    chooser = Setting.Chooser.OUTPUT_DIRECTORY)
            Location out,

            @Setting(key = "title", label = "Title", help = "The report's heading.", value = "Ventral results")
            String title,

            @Setting(
                    key = "names",
                    label = "File names",
                    help = "The table names, in port order. An empty name defaults to that of the output port"
                            + " that produced the table, such as `scores`.",
                    positional = true)
            List<String> names) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ResultWriter",
                        "Result Writer",
                        NodeDeclaration.Category.RESULTS,
                        "Saves tables as CSV files and figures as SVG and PNG, with a report in one HTML page.",
                        """
                        Writes a CSV file for each table, the figures, `provenance.json`, and `report.html`: one \
                        self-contained page with findings, figures, tables, gameplay, methods, citations and \
                        provenance. Add ports for as many tables and pictures as you have. Tables of one name are \
                        stacked, so the scores of several models become one `scores.csv` and one figure. Per-neuroid \
                        scores of NIfTI recordings are also written to `maps` as NIfTI files, and shown as slices.

                        No file is overwritten. The results of a previous run are archived to `earlier/1`, \
                        `earlier/2` and so on. The node fails if any other file has the name of a result file.""")
                .inputs(TABLES, PICTURES)
                .keywords("report", "html", "csv", "save", "export", "figures", "provenance")
                .view("Report")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        if (settings.out().isBlank()) {
            throw new InputException("Choose the output directory (out).");
        }
        List<PortSpec> specs = configuration.getSpecs(TABLES);
        if (specs.isEmpty() && configuration.getSpecs(PICTURES).isEmpty()) {
            throw new InputException("Connect at least one table or picture.");
        }
        if (settings.names().stream().skip(specs.size()).anyMatch(name -> !name.isEmpty())) {
            throw new InputException("There are " + settings.names().size() + " file names for "
                    + ProseFormat.formatCount(specs.size(), "table")
                    + ". Remove the extra names, or connect their tables.");
        }
        List<String> tableNames = new ArrayList<>();
        for (int i = 0; i < specs.size(); i++) {
            getTableName(settings, i, specs.get(i)).ifPresent(tableNames::add);
        }
        RunResults.checkOutputDirectory(configuration.resolve(settings.out()), tableNames);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        BrainMaps maps = new BrainMaps(execution.getAll(TABLES), execution.getProgress());
        List<Figure> figures = Stream.concat(
                        execution.getAll(PICTURES).stream().map(picture -> Figure.unpack(picture.toPng())),
                        maps.getFigures().stream())
                .toList();
        RunResults results = new RunResults(toResultTables(settings, execution.getAll(TABLES)), figures);
        results.addFiles(maps.getFiles());
        List<String> warnings = new ArrayList<>(collectWarnings(results.getProvenance()));
        List<String> ownWarnings = Stream.concat(results.getWarnings().stream(), maps.getWarnings().stream())
                .toList();
        warnings.addAll(ownWarnings);
        ownWarnings.forEach(execution::warn);
        RunResults.WriteResult written = results.write(
                execution.resolve(settings.out()),
                settings.title(),
                execution.getHostName(),
                warnings,
                execution.getProgress());
        execution.setViewPage(written.reportFile());
        written.archiveDirectory()
                .ifPresent(directory -> execution.printResult("Moved the earlier results to "
                        + directory.toAbsolutePath().normalize()));
        execution.printResult(written.summary() + "Report: "
                + written.reportFile().toAbsolutePath().normalize());
    }

    /** The table name from the setting {@code names}, or else from {@code spec}. Empty while the spec is unknown. */
    private static Optional<String> getTableName(Settings settings, int portIndex, PortSpec spec) {
        Optional<String> name = settings.names().stream()
                .skip(portIndex)
                .findFirst()
                .filter(customName -> !customName.isEmpty())
                .map(customName -> customName.replaceFirst("(?i)\\.csv$", ""))
                .or(() -> spec instanceof TableSpec table
                        ? Optional.of(table.findName().orElse("table_" + (portIndex + 1)))
                        : Optional.empty());
        if (name.isPresent() && !FILE_NAME_PATTERN.matcher(name.get()).matches()) {
            throw new InputException(
                    "'" + name.get() + "' is not a valid file name. Each entry of File names (names) must have at most"
                            + " 80 letters, digits, spaces, hyphens and underscores.");
        }
        return name;
    }

    private static List<ResultTable> toResultTables(Settings settings, List<Table> tables) {
        List<ResultTable> resultTables = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            String name = getTableName(settings, i, tables.get(i).spec()).orElseThrow();
            resultTables.add(ResultTables.toResultTable(name, tables.get(i)));
        }
        return resultTables;
    }

    private static List<String> collectWarnings(Provenance provenance) {
        return provenance.steps().stream()
                .flatMap(step -> step.facts()
                        .getOrDefault(Execution.WARNINGS_KEY, "")
                        .lines()
                        .map(line -> step.node() + ": " + line))
                .distinct()
                .toList();
    }
}
