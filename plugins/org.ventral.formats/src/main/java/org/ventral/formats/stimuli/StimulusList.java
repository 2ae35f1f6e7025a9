package org.ventral.formats.stimuli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.table.CsvRow;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/** A table with a row for each image, as in a BrainIO stimulus set: its id, its file and its metadata. */
public final class StimulusList {
    private static final List<String> LIST_EXTENSIONS = List.of("csv", "xlsx");
    private static final List<String> FILE_COLUMNS = List.of(
            "filename",
            "stimulus_path_within_store",
            "image_path_within_store",
            "image_current_relative_file_path",
            "file_name",
            "file",
            "path");

    private StimulusList() {}

    static StimulusSet read(Path table, String sheetName, OpenFiles openFiles) throws IOException {
        return join(
                new CsvTable(table, sheetName, "stimuli_variable", openFiles),
                ImageDirectory.readWithoutList(findImages(table), openFiles));
    }

    /** The archive or directory with the name of {@code table}, or else the table's own directory. */
    static Path findImages(Path table) {
        String stem = NameStrings.removeExtension(String.valueOf(table.getFileName()));
        return Stream.of(stem + ".zip", stem)
                .map(table::resolveSibling)
                .filter(Files::exists)
                .findFirst()
                .orElseGet(() -> Objects.requireNonNull(table.toAbsolutePath().getParent()));
    }

    /** The paths at which a list may be beside {@code archive}. */
    static List<Path> getCandidateLists(Path archive) {
        String stem = NameStrings.removeExtension(String.valueOf(archive.getFileName()));
        return LIST_EXTENSIONS.stream()
                .map(extension -> archive.resolveSibling(stem + "." + extension))
                .toList();
    }

    /** In the order of the table's rows. */
    public static StimulusSet read(Path table, Path images, OpenFiles openFiles) throws IOException {
        return join(new CsvTable(table, openFiles), ImageDirectory.readWithoutList(images, openFiles));
    }

    /**
     * Finds the one table with an id column and a file column, beside an archive under the same name or at the top
     * level of a directory. The images keep the natural order of their names.
     */
    static Optional<StimulusSet> findAndApplyList(Path location, StimulusSet files, OpenFiles openFiles)
            throws IOException {
        List<Path> candidates;
        if (Files.isDirectory(location)) {
            try (Stream<Path> entries = Files.list(location)) {
                candidates = entries.filter(file ->
                                LIST_EXTENSIONS.contains(NameStrings.getExtension(NameStrings.getFileName(file))))
                        .sorted()
                        .toList();
            }
        } else {
            candidates = getCandidateLists(location);
        }
        List<Path> lists = new ArrayList<>();
        for (Path candidate : candidates) {
            if (Files.isRegularFile(candidate) && CsvTable.hasIdsAndAnyOf(candidate, FILE_COLUMNS)) {
                lists.add(candidate);
            }
        }
        // A workbook beside the CSV file of the same name is the source from which that was exported.
        Set<String> fileNames = lists.stream().map(NameStrings::getFileName).collect(Collectors.toSet());
        lists.removeIf(list -> CsvTable.isSpreadsheet(list)
                && fileNames.contains(NameStrings.removeExtension(NameStrings.getFileName(list)) + ".csv"));
        if (lists.size() > 1) {
            throw new InputException(
                    NameStrings.getFileName(location) + " contains several stimulus lists. Choose one of them instead"
                            + " of the directory: "
                            + NameStrings.formatList(
                                    lists.stream().map(NameStrings::getFileName).toList()) + ".");
        } else if (lists.isEmpty()) {
            return Optional.empty();
        }
        StimulusSet listed = join(new CsvTable(lists.get(0), openFiles), files);
        StimulusSet sorted = listed.withStimuli(listed.stimuli().stream()
                .sorted(Comparator.comparing(Stimulus::path, NameStrings.NATURAL_ORDER))
                .toList());
        return Optional.of(
                sorted.getIds().equals(listed.getIds())
                        ? listed
                        : sorted.withOrigin(
                                StimulusOrigin.Kind.CONFLICTING_LIST,
                                listed.origin().name()));
    }

    private static StimulusSet join(CsvTable table, StimulusSet files) throws IOException {
        List<CsvRow> rows = new ArrayList<>();
        table.forEachRow(Progress.NONE, rows::add);
        OptionalInt fileColumn = table.findColumn(FILE_COLUMNS);
        Map<Integer, MetadataField> fields = new LinkedHashMap<>();
        for (int column : table.getDataColumns()) {
            String key = table.getColumnKey(column);
            if (!FILE_COLUMNS.contains(key) && !CsvTable.isReservedKey(key)) {
                fields.put(column, MetadataField.forName(key, CsvTable.inferKind(rows, column)));
            }
        }
        IdMatcher matcher = files.getNames().createMatcher();
        Map<String, String> namesByPath = new HashMap<>();
        Map<String, Stimulus> listed = new LinkedHashMap<>();
        for (CsvRow row : rows) {
            String name = fileColumn.isPresent() ? row.getRequiredText(fileColumn.getAsInt()) : row.getId();
            List<Integer> candidates = matcher.findCandidates(name);
            if (candidates.size() != 1) {
                throw row.createError("no image, or more than one, is named '" + NameStrings.abbreviate(name)
                        + "'. Add the image, or remove the row.");
            }
            Stimulus file = files.stimuli().get(candidates.get(0));
            String previousName = namesByPath.put(file.path(), name);
            if (previousName != null && !previousName.equals(name)) {
                throw IdMatcher.createCollisionError(previousName, name, file.path());
            }
            Map<String, Object> metadata = new HashMap<>(file.metadata());
            metadata.putAll(row.parseFields(fields));
            if (listed.put(row.getId(), new Stimulus(row.getId(), file.path(), metadata, file.content())) != null) {
                throw row.createError(
                        "the id '" + NameStrings.abbreviate(row.getId()) + "' has a row already. Remove one of them.");
            }
        }
        table.checkNumbers();
        StimulusSet set = new StimulusSet(
                List.copyOf(listed.values()),
                MetadataField.union(Stream.concat(files.fields().stream(), fields.values().stream())),
                List.of(),
                new StimulusOrigin(StimulusOrigin.Kind.LIST, table.getName()));
        Set<String> unlisted =
                files.stimuli().stream().map(Stimulus::path).collect(Collectors.toCollection(LinkedHashSet::new));
        listed.values().forEach(stimulus -> unlisted.remove(stimulus.path()));
        return unlisted.isEmpty()
                ? set
                : set.withWarning("Images that " + table.getName() + " does not list were left out: "
                        + NameStrings.formatList(unlisted) + ".");
    }
}
