package org.ventral.formats.rdm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/**
 * The cells of a delimited text file that need have no header, as NumPy, MATLAB, pandas, R and Excel write a matrix.
 *
 * @param rows without blank lines and comments
 */
record TextGrid(String name, List<List<String>> rows, boolean allowsDecimalComma) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Set<String> MISSING_VALUES = Set.of("", "na", "nan", "n/a", "#n/a", "-");

    static TextGrid read(Path file) throws IOException {
        String name = NameStrings.getFileName(file);
        ReadLimits.checkMemory(name, 8.0 * Files.size(file));
        List<String> lines;
        try {
            lines = Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("# "))
                    .toList();
        } catch (CharacterCodingException e) {
            throw new InputException(name + " is not UTF-8 text. Save the file as 'CSV UTF-8'.", e);
        }
        if (lines.isEmpty()) {
            throw new InputException(name + " is empty.");
        }
        // In a triangular matrix, either the first or the last line may have a single cell.
        String unquoted = (lines.get(0) + lines.get(lines.size() - 1)).replaceAll("\"[^\"]*\"", "");
        char delimiter = (char)
                "\t;,".chars().filter(c -> unquoted.indexOf(c) >= 0).findFirst().orElse(' ');
        String text = lines.stream()
                .map(line -> delimiter == ' ' ? line.strip().replaceAll(" +", " ") : line)
                .collect(Collectors.joining("\n"));
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return new TextGrid(
                    name,
                    parser.stream()
                            .map(record -> List.of(record.values()))
                            .filter(cells -> !cells.stream().allMatch(String::isEmpty))
                            .toList(),
                    delimiter != ',');
        } catch (UncheckedIOException e) {
            throw new InputException(name + " has a quotation mark that is not closed at the end of its cell.", e);
        }
    }

    /** Empty beyond the end of the row. */
    String getCell(int row, int column) {
        return column < rows.get(row).size()
                ? NameStrings.normalizeUnicode(rows.get(row).get(column))
                : "";
    }

    /** Whether {@code cell} is neither a number nor a missing value. */
    boolean isText(String cell) {
        return !isMissing(cell) && !NUMBER.matcher(normalizeDecimalMark(cell)).matches();
    }

    /** NaN for a missing value. */
    double parseNumber(int row, int column) {
        String cell = getCell(row, column);
        if (isText(cell)) {
            throw new InputException(name + ", row " + (row + 1) + ", column " + (column + 1) + ": '"
                    + NameStrings.abbreviate(cell) + "' is not a number. Correct it.");
        }
        return isMissing(cell) ? Double.NaN : Double.parseDouble(normalizeDecimalMark(cell));
    }

    private String normalizeDecimalMark(String cell) {
        return allowsDecimalComma ? cell.replace(',', '.') : cell;
    }

    private static boolean isMissing(String cell) {
        return MISSING_VALUES.contains(cell.toLowerCase(Locale.ROOT));
    }
}
