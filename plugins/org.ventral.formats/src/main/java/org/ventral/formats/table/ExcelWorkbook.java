package org.ventral.formats.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.ventral.core.InputException;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.ReadLimits;

/** Opens an Excel workbook and selects the worksheet that holds the table. */
final class ExcelWorkbook {
    static final List<String> SUPPORTED_EXTENSIONS = List.of("xlsx", "xlsm");

    private static final Set<String> UNSUPPORTED_EXTENSIONS = Set.of("xls", "xlsb", "ods");
    private static final int SIGNATURE_LENGTH = 8;

    private ExcelWorkbook() {}

    /** Includes the unsupported spreadsheet formats, so that {@link #openSheet} can name them. */
    static boolean isSpreadsheet(Path file) {
        String extension = NameStrings.getExtension(NameStrings.getFileName(file));
        return SUPPORTED_EXTENSIONS.contains(extension) || UNSUPPORTED_EXTENSIONS.contains(extension);
    }

    /**
     * Opens the sheet {@code sheetName} or, if that is empty, the only visible sheet that has a column of ids.
     *
     * @param settingKey the key of the setting that holds {@code sheetName}; empty if there is no such setting
     */
    static SheetRecords openSheet(Path file, String sheetName, String settingKey, OpenFiles openFiles)
            throws IOException {
        String fileName = NameStrings.getFileName(file);
        List<Sheet> sheets = openWorkbook(file, openFiles).getSheets().toList();
        List<Sheet> candidates = sheets.stream()
                .filter(sheet -> sheetName.isEmpty()
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : NameStrings.normalizeUnicode(sheet.getName().strip())
                                .equalsIgnoreCase(NameStrings.normalizeUnicode(sheetName)))
                .toList();
        if (candidates.isEmpty()) {
            throw new InputException(fileName + " has no sheet '" + NameStrings.abbreviate(sheetName) + "'. Set "
                    + settingKey + " to one of: " + formatSheetNames(sheets) + ".");
        }
        List<SheetRecords> tables = new ArrayList<>();
        for (Sheet sheet : candidates) {
            translateErrors(fileName, () -> SheetRecords.open(sheet, fileName, openFiles))
                    .ifPresent(tables::add);
        }
        if (tables.isEmpty()) {
            throw new InputException(fileName + " has no column named stimulus_id in the sheets searched: "
                    + formatSheetNames(candidates) + ". Add a header row that names it.");
        } else if (tables.size() > 1) {
            throw new InputException(fileName + " has a table on several sheets. "
                    + (settingKey.isEmpty() ? "Save a copy with only" : "Set " + settingKey + " to") + " one of: "
                    + formatSheetNames(
                            tables.stream().map(SheetRecords::getSheet).toList()) + ".");
        }
        return tables.get(0);
    }

    static List<String> listSheetNames(Path file, OpenFiles openFiles) throws IOException {
        return openWorkbook(file, openFiles).getSheets().map(Sheet::getName).toList();
    }

    /** Whether a sheet has ids and one of {@code columnKeys}. False for a file that is not a readable workbook. */
    static boolean hasIdsAndAnyOf(Path file, List<String> columnKeys, OpenFiles openFiles) throws IOException {
        String fileName = NameStrings.getFileName(file);
        try {
            return openWorkbook(file, openFiles)
                    .getSheets()
                    .flatMap(sheet ->
                            translateErrors(fileName, () -> SheetRecords.open(sheet, fileName, openFiles)).stream())
                    .map(SheetRecords::next)
                    .anyMatch(header -> header != null
                            && IntStream.range(0, header.getCellCount())
                                    .anyMatch(
                                            column -> columnKeys.contains(NameStrings.toKey(header.getCell(column)))));
        } catch (InputException e) {
            // An image directory may hold unrelated workbooks and Excel's lock files.
            return false;
        }
    }

    /** The library reports malformed content with many unchecked exception types. */
    static <T> T translateErrors(String fileName, IOSupplier<T> operation) {
        try {
            return operation.get();
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    fileName + " cannot be read as an Excel workbook ("
                            + NameStrings.abbreviate(String.valueOf(e.getMessage()))
                            + "). Save it again as 'Excel Workbook (.xlsx)' or 'CSV UTF-8'.",
                    e);
        }
    }

    private static ReadableWorkbook openWorkbook(Path file, OpenFiles openFiles) throws IOException {
        String fileName = NameStrings.getFileName(file);
        String extension = NameStrings.getExtension(fileName);
        if (UNSUPPORTED_EXTENSIONS.contains(extension)) {
            throw new InputException(fileName + " has the unsupported spreadsheet format ." + extension
                    + ". Save it as 'Excel Workbook (.xlsx)' or 'CSV UTF-8'.");
        }
        try (InputStream content = Files.newInputStream(file)) {
            if (ReadableWorkbook.isOLE2Header(Arrays.copyOf(content.readNBytes(SIGNATURE_LENGTH), SIGNATURE_LENGTH))) {
                throw new InputException(fileName + " is protected by a password or has the Excel 97-2003 format."
                        + " Save it as 'Excel Workbook (.xlsx)' without a password.");
            }
        }
        List<FileArchive.Member> parts = FileArchive.listZip(file, openFiles);
        boolean hasStyles = parts.stream().anyMatch(part -> hasFileName(part, "styles.xml"));
        return translateErrors(fileName, () -> {
            for (FileArchive.Member part : parts) {
                verifyPart(part, fileName);
            }
            return openFiles.register(new ReadableWorkbook(file.toFile(), new ReadingOptions(hasStyles, false)));
        });
    }

    /** The library checks neither checksums nor the declared sizes on which the expansion limit relies. */
    private static void verifyPart(FileArchive.Member part, String fileName) throws IOException {
        if (hasFileName(part, "sharedstrings.xml")) {
            ReadLimits.checkMemory("the text cells of " + fileName, 2.0 * part.size());
        }
        try (InputStream content = part.content().get()) {
            if (IOUtils.copyLarge(content, OutputStream.nullOutputStream(), 0, part.size() + 1) != part.size()) {
                throw new IOException(part.path() + " differs from its declared size");
            }
        }
    }

    private static boolean hasFileName(FileArchive.Member part, String lowerCaseName) {
        return NameStrings.getLastSegment(part.path()).toLowerCase(Locale.ROOT).equals(lowerCaseName);
    }

    private static String formatSheetNames(List<Sheet> sheets) {
        return NameStrings.formatList(sheets.stream().map(Sheet::getName).toList());
    }
}
