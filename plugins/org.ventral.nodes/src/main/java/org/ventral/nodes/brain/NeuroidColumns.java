package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.columns.CandidateColumn;
import org.ventral.core.columns.CandidateColumn.Content;
import org.ventral.core.columns.ColumnClassifier;
import org.ventral.core.columns.ColumnSelection;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseColumn;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.node.api.Execution;
import org.ventral.node.api.TableSpec;

/**
 * Which columns of a recordings table hold responses: a number column for each neuroid, or else a vector column for
 * each region and subject.
 *
 * @param summary describes the selection; empty if the Neural Data Reader made it and has reported it
 */
record NeuroidColumns(List<RegionColumns> regions, Optional<String> summary) {
    /** What pandas, R and KNIME call a CSV file's column of row numbers. */
    private static final Pattern ROW_NUMBERS = Pattern.compile("|Unnamed: [\\d.]+|Column0");

    private static final Set<String> RESERVED_NAMES = Set.of(
            Columns.STIMULUS_ID.name(),
            Columns.REPETITION.name(),
            Columns.DEGREES.name(),
            Columns.LABEL.name(),
            Columns.SIMULATED.name(),
            Columns.TIME_START.name(),
            Columns.TIME_END.name(),
            LoadedRecordings.ORDER_COLUMN,
            LoadedRecordings.STRATUM_COLUMN);

    /** Checks the selection unless it depends on the cells of text columns, which {@code spec} does not show. */
    static void checkSpec(TableSpec spec, List<String> regions, List<String> patterns, List<String> metadata) {
        if (TextColumns.findCandidates(spec).isEmpty()) {
            of(spec, regions, patterns, metadata, Set.of());
        }
    }

    /** See {@link LoadedRecordings#read}. The text columns in {@code numbersAsText} count as numbers. */
    static NeuroidColumns of(
            TableSpec spec,
            List<String> regions,
            List<String> patterns,
            List<String> metadata,
            Set<Integer> numbersAsText) {
        if (spec.columns().stream().anyMatch(ResponseColumn::matches)) {
            return new NeuroidColumns(
                    selectRegions(listVectorColumns(spec, regions, patterns), regions), Optional.empty());
        }
        List<CandidateColumn> candidates = new ArrayList<>();
        for (int index = 0; index < spec.columns().size(); index++) {
            Column column = spec.columns().get(index);
            boolean isNumeric = column.type().isNumber() || numbersAsText.contains(index);
            boolean isCandidate = isNumeric || column.type() == Column.Type.TEXT;
            if (isCandidate && !isReserved(column.name()) && !metadata.contains(column.name())) {
                Content numericContent = Columns.isNeuroid(column) ? Content.SELECTED : Content.NUMBERS;
                candidates.add(new CandidateColumn(index, column.name(), isNumeric ? numericContent : Content.TEXT));
            }
        }
        ColumnSelection selection =
                ColumnClassifier.forNeuroids(candidates, regions).select(patterns, "The recordings table", "neuroids");
        boolean isReported = selection.columns().stream()
                .allMatch(entry -> Columns.isNeuroid(spec.columns().get(entry.index())));
        return new NeuroidColumns(
                selectRegions(groupByRegion(selection, regions), regions),
                isReported ? Optional.empty() : Optional.of(selection.formatSummary("Neuroid columns")));
    }

    static boolean isReserved(String name) {
        return RESERVED_NAMES.contains(name) || ROW_NUMBERS.matcher(name).matches();
    }

    /** Writes {@link #summary} to the console and the provenance. */
    void reportSummary(Execution execution) {
        summary.ifPresent(text -> {
            execution.printResult(text);
            execution.recordMethod(text);
        });
    }

    private static List<RegionColumns> groupByRegion(ColumnSelection selection, List<String> regions) {
        Map<String, List<ColumnSelection.Entry>> byRegion = new LinkedHashMap<>();
        for (ColumnSelection.Entry entry : selection.columns()) {
            byRegion.computeIfAbsent(resolveRegion(entry.region(), regions), key -> new ArrayList<>())
                    .add(entry);
        }
        return byRegion.entrySet().stream()
                .<RegionColumns>map(region -> new RegionColumns.Numbers(
                        RegionKey.of(region.getKey()),
                        region.getValue().stream()
                                .map(ColumnSelection.Entry::name)
                                .toList(),
                        region.getValue().stream()
                                .mapToInt(ColumnSelection.Entry::index)
                                .toArray()))
                .toList();
    }

    /** A pattern matches a neuroid by the name that its number column would have, or a whole column by its name. */
    private static List<RegionColumns> listVectorColumns(TableSpec spec, List<String> regions, List<String> patterns) {
        if (spec.columns().stream().anyMatch(Columns::isNeuroid)) {
            throw new InputException("The recordings table has both vector columns and a number column per neuroid."
                    + " Read all its sources in one form, or remove the columns of the other.");
        }
        Map<String, Pattern> globs = new LinkedHashMap<>();
        patterns.stream()
                .filter(pattern -> pattern.contains("*"))
                .forEach(pattern -> globs.put(pattern, ColumnClassifier.compileGlob(pattern)));
        Set<String> exactNames = Set.copyOf(patterns);
        Set<String> unmatched = new LinkedHashSet<>(patterns);
        Predicate<String> isSelected = name -> {
            List<String> matches = globs.entrySet().stream()
                    .filter(glob -> glob.getValue().matcher(name).matches())
                    .map(Map.Entry::getKey)
                    .toList();
            matches.forEach(unmatched::remove);
            unmatched.remove(name);
            return exactNames.contains(name) || !matches.isEmpty();
        };
        Map<RegionKey, RegionColumns> columns = new LinkedHashMap<>();
        for (int index = 0; index < spec.columns().size(); index++) {
            Column column = spec.columns().get(index);
            ResponseColumn vector = ResponseColumn.parse(column).orElse(null);
            if (vector == null) {
                continue;
            }
            List<String> names = vector.neuroidIds().stream()
                    .map(id -> ResponseColumn.formatNeuroidName(vector.region(), id))
                    .toList();
            boolean isWhole = patterns.isEmpty() || exactNames.contains(column.name());
            unmatched.remove(column.name());
            int[] elements = IntStream.range(0, names.size())
                    .filter(j -> (!patterns.isEmpty() && isSelected.test(names.get(j))) || isWhole)
                    .toArray();
            RegionKey key = new RegionKey(resolveRegion(vector.region(), regions), vector.subject(), null);
            var selected = new RegionColumns.Vector(
                    key, IntStream.of(elements).mapToObj(names::get).toList(), index, names.size(), elements);
            if (elements.length > 0 && columns.put(key, selected) != null) {
                throw new InputException("Two vector columns of the recordings are of region " + key.formatLabel()
                        + ". Rename the part of column '" + column.name() + "' before the colon, or remove it.");
            }
        }
        if (!unmatched.isEmpty()) {
            throw new InputException("The recordings table has no neuroid '"
                    + unmatched.iterator().next()
                    + "'. Set neuroids to names of the form REGION:id, as in neuroid_scores.");
        }
        return List.copyOf(columns.values());
    }

    private static String resolveRegion(String region, List<String> regions) {
        if (!region.isEmpty()) {
            return region;
        } else if (regions.size() > 1) {
            throw new InputException("The recordings' columns name no regions, so they form only one."
                    + " Name them like V4:12, or give a single region.");
        }
        return regions.isEmpty() ? ColumnClassifier.DEFAULT_REGION : regions.get(0);
    }

    private static List<RegionColumns> selectRegions(List<RegionColumns> available, List<String> regions) {
        Set<RegionColumns> selected = new LinkedHashSet<>(regions.isEmpty() ? available : List.of());
        for (String requested : regions) {
            List<RegionColumns> matches = available.stream()
                    .filter(columns -> columns.key().region().equalsIgnoreCase(requested))
                    .toList();
            if (matches.isEmpty()) {
                throw new InputException("The recordings have no region '" + requested + "'. Choose among "
                        + available.stream()
                                .map(columns -> columns.key().region())
                                .distinct()
                                .collect(Collectors.joining(", "))
                        + ".");
            }
            selected.addAll(matches);
        }
        return List.copyOf(selected);
    }
}
