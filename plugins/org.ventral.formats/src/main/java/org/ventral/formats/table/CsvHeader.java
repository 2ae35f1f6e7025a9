package org.ventral.formats.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/**
 * A table's header position and delimiter. Both are detected from the line that names the id column, never from the
 * data, so any title lines may precede it.
 */
record CsvHeader(int skippedLineCount, char delimiter) {
    /** Accepted names of the id column, by priority. */
    static final List<String> ID_NAMES =
            List.of("stimulus_id", "stimulusid", "image_id", "imageid", "stim_id", "stimulus", "image", "id");

    static final int MAX_SKIPPED_LINE_COUNT = 50;

    private static final String DELIMITERS = ",;\t|";

    /** {@code idNames} are the accepted names of the key column, by priority. */
    static CsvHeader detectHeader(BufferedReader text, String file, List<String> idNames) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            lines.add(line);
            if (lines.size() > MAX_SKIPPED_LINE_COUNT || findAdjacentDelimiter(idNames.get(0), line) != 0) {
                break;
            }
        }
        Optional<Integer> headerIndex = findHeaderIndex(
                idNames,
                lines.size(),
                (name, index) -> findAdjacentDelimiter(name, lines.get(index)) != 0,
                (name, index) ->
                        NameStrings.toKey(lines.get(index).replace("\"", "")).equals(name));
        if (headerIndex.isPresent()) {
            String header = lines.get(headerIndex.get());
            char delimiter = idNames.stream()
                    .map(name -> findAdjacentDelimiter(name, header))
                    .filter(found -> found != 0)
                    .findFirst()
                    .orElse(',');
            return new CsvHeader(headerIndex.get(), delimiter);
        }
        String first =
                lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("");
        if (first.isEmpty()) {
            throw new InputException(file + " is empty.");
        } else if (first.indexOf(CsvRow.UNDECODABLE) >= 0 || first.indexOf(0) >= 0) {
            throw new InputException(file + ", line 1: " + CsvRow.NOT_UTF8);
        }
        throw new InputException(
                file + " has no column named " + idNames.get(0) + ": it starts with '" + NameStrings.abbreviate(first)
                        + "'. Add a header that names it, with commas, semicolons or tabs between the columns.");
    }

    /**
     * Finds the first line with the highest-priority id name. A line with no other cell may be a title, so it is the
     * header of a single-column table only if the name ends in {@code id} and no other line qualifies.
     */
    static Optional<Integer> findHeaderIndex(
            List<String> idNames,
            int lineCount,
            BiPredicate<String, Integer> hasNameAmongOthers,
            BiPredicate<String, Integer> hasOnlyName) {
        BiPredicate<String, Integer> isListHeader =
                hasOnlyName.and((name, index) -> name.endsWith("id") || name.contains("_"));
        return Stream.of(hasNameAmongOthers, isListHeader)
                .flatMap(hasName -> idNames.stream()
                        .flatMap(name ->
                                IntStream.range(0, lineCount).boxed().filter(index -> hasName.test(name, index))))
                .findFirst();
    }

    static boolean hasIdsAndAnyOf(BufferedReader text, List<String> columns) {
        return text.lines()
                .limit(MAX_SKIPPED_LINE_COUNT + 1)
                .anyMatch(line -> Stream.of(ID_NAMES, columns)
                        .allMatch(names -> names.stream().anyMatch(name -> findAdjacentDelimiter(name, line) != 0)));
    }

    /** 0 unless the line has a cell of this name and at least one more. */
    private static char findAdjacentDelimiter(String name, String line) {
        String padding = "[ \\u00A0\"]{0,64}+";
        String spelling = name.replaceAll("[^\\p{L}\\p{N}_]", "\\\\$0")
                .replace("_", "[\\h._-]{1,4}")
                .replace("i", "[iİı]");
        Matcher cell = Pattern.compile(
                        "(^|[" + DELIMITERS + "])" + padding + spelling + padding + "([" + DELIMITERS + "]|$)",
                        Pattern.CASE_INSENSITIVE)
                .matcher(line);
        if (!cell.find() || (cell.group(1) + cell.group(2)).isEmpty()) {
            return 0;
        }
        return (cell.group(2) + cell.group(1)).charAt(0);
    }
}
