package org.ventral.runner.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.workflow.NodeSummary;
import org.ventral.runner.workflow.Workflow;

/** The Cartesian product of the varied values, with the last key changing fastest. */
public record Sweep(String name, Path outputDirectory, List<SweepRun> runs) {
    private static final int MAX_RUN_COUNT = 10_000;

    /** What precedes a path in a list or after a prefix such as {@code calibrated:}, but not in a URL. */
    private static final String PATH_SEPARATOR = "[,;]\\s*|:(?!//)";

    /** Each of {@code varyArguments} is {@code KEY=A,B,...}. */
    public static Sweep createPlan(Workflow workflow, List<String> varyArguments) throws IOException {
        Path outputDirectory =
                new LocationResolver(workflow.getDirectory()).resolve(new Location(workflow.getOutputDirectory()));
        Map<String, List<String>> axes = parseAxes(varyArguments);
        RunFingerprint fingerprint = new RunFingerprint(outputDirectory);
        List<SweepRun> runs = new ArrayList<>();
        for (Map<String, String> values : expandCombinations(axes)) {
            Map<String, String> displayValues = new LinkedHashMap<>();
            axes.forEach((name, axisValues) ->
                    displayValues.put(name, stripCommonDirectories(values.getOrDefault(name, ""), axisValues)));
            Path runDirectory = outputDirectory.resolve("runs").resolve(formatDirectoryName(values));
            Map<String, String> assignments = new LinkedHashMap<>(values);
            assignments.put(Workflow.OUTPUT_KEY, runDirectory.toString());
            runs.add(new SweepRun(
                    runs.size(), displayValues, workflow.withAssignments(assignments), runDirectory, fingerprint));
        }
        checkOutputDirectories(runs.get(0));
        return new Sweep(workflow.getName(), outputDirectory, runs);
    }

    public List<SweepRun> listPendingRuns() throws IOException {
        List<SweepRun> pendingRuns = new ArrayList<>();
        for (SweepRun sweepRun : runs) {
            if (!sweepRun.isFinished()) {
                pendingRuns.add(sweepRun);
            }
        }
        return pendingRuns;
    }

    public Path createLogDirectory() throws IOException {
        return Files.createDirectories(outputDirectory.resolve("logs"));
    }

    private static void checkOutputDirectories(SweepRun sweepRun) {
        for (NodeSummary node : sweepRun.workflow().getNodeSummaries()) {
            String directory = node.settings().get(Workflow.OUTPUT_KEY);
            if (node.definition().isPresent()
                    && directory != null
                    && !Path.of(directory).startsWith(sweepRun.directory())) {
                throw new InputException(node.title() + " would write outside its run's directory, to " + directory
                        + ". Use --out in place of ID.out: each run gets a directory below it.");
            }
        }
    }

    /** One CSV record, so that a value in double quotes may contain commas. */
    private static List<String> parseValues(String text) throws IOException {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<String> values = parser.stream().flatMap(CSVRecord::stream).toList();
            return values.isEmpty() ? List.of("") : values;
        } catch (UncheckedIOException e) {
            throw new InputException("--vary has an unmatched double quote in '" + text + "'.", e);
        }
    }

    private static Map<String, List<String>> parseAxes(List<String> varyArguments) throws IOException {
        Map<String, List<String>> axes = new LinkedHashMap<>();
        long runCount = 1;
        for (String argument : varyArguments) {
            String name = StringUtils.substringBefore(argument, '=');
            List<String> values = parseValues(StringUtils.substringAfter(argument, '='));
            if (!argument.contains("=") || Set.copyOf(values).size() < values.size()) {
                throw new InputException("--vary takes KEY=A,B,... with each value once, not '" + argument + "'.");
            }
            if (name.equals(Workflow.OUTPUT_KEY) || axes.put(name, values) != null) {
                throw new InputException("Vary each key once, and never 'out': each run gets a directory below it.");
            }
            runCount *= values.size();
            if (runCount > MAX_RUN_COUNT) {
                throw new InputException("A sweep has at most " + MAX_RUN_COUNT + " runs. Vary fewer values.");
            }
        }
        return axes;
    }

    private static List<Map<String, String>> expandCombinations(Map<String, List<String>> axes) {
        List<Map<String, String>> combinations = List.of(Map.of());
        for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
            List<Map<String, String>> extended = new ArrayList<>();
            for (Map<String, String> prefix : combinations) {
                for (String value : axis.getValue()) {
                    Map<String, String> combination = new LinkedHashMap<>(prefix);
                    combination.put(axis.getKey(), value);
                    extended.add(combination);
                }
            }
            combinations = extended;
        }
        return combinations;
    }

    /**
     * Results may be shared, so an absolute path, alone or in a list, is reduced to the suffix that distinguishes it within {@code
     * axisValues}.
     */
    private static String stripCommonDirectories(String value, List<String> axisValues) {
        String[] paths = axisValues.stream()
                .flatMap(other -> Stream.of(other.split(PATH_SEPARATOR)))
                .filter(other -> other.startsWith("/"))
                .map(path -> StringUtils.stripEnd(path, "/"))
                .toArray(String[]::new);
        String prefix = StringUtils.getCommonPrefix(paths);
        String directory = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        return value.replaceAll("(^|" + PATH_SEPARATOR + ")" + Pattern.quote(directory), "$1");
    }

    /** A name that is readable, valid on any file system, and independent of the order of {@code values}. */
    private static String formatDirectoryName(Map<String, String> values) {
        List<String> pairs =
                values.entrySet().stream().map(Object::toString).sorted().toList();
        String readable = String.join("_", pairs).replaceAll("=[^=]*/", "=").replaceAll("[^\\w=.-]+", "-");
        return StringUtils.truncate(readable, 80) + "_"
                + DigestUtils.sha256Hex(String.join("\0", pairs)).substring(0, 8);
    }
}
