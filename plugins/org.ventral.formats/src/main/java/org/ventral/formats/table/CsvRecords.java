package org.ventral.formats.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.formats.ReadLimits;

/**
 * Splits a text table into records. Commons CSV parses each record up to its last quotation mark. The remainder,
 * usually many numbers, is split at the delimiters, which is several times faster.
 */
final class CsvRecords implements RecordSource {
    private static final int MAX_RECORD_LINE_COUNT = 100;

    private final SeekableByteChannel channel;
    private final BufferedReader lines;
    private final char delimiter;
    private final CSVFormat format;
    private final String fileName;
    private long currentLine;
    private int[] ends = new int[16];
    private int cellCount;

    CsvRecords(SeekableByteChannel channel, String file, List<String> idNames) throws IOException {
        CsvHeader header = CsvHeader.detectHeader(openReader(channel, file), file, idNames);
        this.channel = channel;
        lines = openReader(channel, file);
        this.fileName = file;
        delimiter = header.delimiter();
        format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        while (currentLine < header.skippedLineCount()) {
            readLine();
        }
    }

    static BufferedReader openReader(SeekableByteChannel channel, String name) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(Channels.newInputStream(channel.position(0)))
                .get();
        return new BufferedReader(
                new LineLengthLimitReader(new InputStreamReader(bytes, StandardCharsets.UTF_8), name), 1 << 16);
    }

    @Override
    public double getProgress() throws IOException {
        return (double) channel.position() / channel.size();
    }

    @Override
    public String getName() {
        return fileName;
    }

    @Override
    public String formatPosition(long lineNumber) {
        return "line " + lineNumber;
    }

    @Override
    public char getDelimiter() {
        return delimiter;
    }

    @Override
    public @Nullable RecordCells next() throws IOException {
        for (String text = readLine(); text != null; text = readLine()) {
            cellCount = 0;
            RecordCells cells = text.indexOf('"') < 0 ? splitCells(currentLine, text, 0) : parseQuotedRecord(text);
            if (!cells.isBlankFrom(0)) {
                return cells;
            }
        }
        return null;
    }

    private RecordCells parseQuotedRecord(String start) throws IOException {
        long firstLine = currentLine;
        String text = start;
        while (true) {
            int tailOffset = text.indexOf(delimiter, text.lastIndexOf('"'));
            Optional<CSVRecord> quoted = parse(tailOffset < 0 ? text : text.substring(0, tailOffset));
            if (quoted.isPresent()) {
                StringBuilder unquotedText = new StringBuilder(text.length());
                for (String cell : quoted.get()) {
                    addCellEnd(unquotedText.append(cell).length());
                    unquotedText.append(delimiter);
                }
                int startOffset = unquotedText.length();
                return tailOffset < 0
                        ? new RecordCells(firstLine, unquotedText.toString(), Arrays.copyOf(ends, cellCount))
                        : splitCells(
                                firstLine,
                                unquotedText
                                        .append(text, tailOffset + 1, text.length())
                                        .toString(),
                                startOffset);
            }
            // A quoted cell may hold line breaks.
            boolean isWithinLimits =
                    currentLine - firstLine < MAX_RECORD_LINE_COUNT && text.length() < ReadLimits.MAX_LINE_LENGTH;
            String continuation = isWithinLimits ? readLine() : null;
            if (continuation == null) {
                throw new InputException(
                        fileName + ", line " + firstLine + ": a quotation mark is not closed at the end of"
                                + " its cell. Close it, and double any quotation mark inside the cell.");
            }
            text += "\n" + continuation;
        }
    }

    /** Empty unless the text is one whole record. */
    private Optional<CSVRecord> parse(String text) throws IOException {
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return Optional.of(parser.iterator().next());
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private RecordCells splitCells(long firstLine, String text, int startOffset) {
        for (int end = text.indexOf(delimiter, startOffset); end >= 0; end = text.indexOf(delimiter, end + 1)) {
            addCellEnd(end);
        }
        addCellEnd(text.length());
        return new RecordCells(firstLine, text, Arrays.copyOf(ends, cellCount));
    }

    private void addCellEnd(int end) {
        if (cellCount == ends.length) {
            if (cellCount > ReadLimits.MAX_COLUMN_COUNT) {
                throw new InputException(fileName + ", line " + currentLine
                        + ": the row has over a million cells. Save such" + " wide data as an array.");
            }
            ends = Arrays.copyOf(ends, 2 * cellCount);
        }
        ends[cellCount++] = end;
    }

    private @Nullable String readLine() throws IOException {
        currentLine++;
        return lines.readLine();
    }
}
