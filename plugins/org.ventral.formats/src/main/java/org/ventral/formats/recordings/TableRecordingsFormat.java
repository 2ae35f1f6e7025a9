package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.CsvTable;

/** Wide and long tables, in text files and Excel workbooks. */
final class TableRecordingsFormat implements RecordingsFormat {
    private static final int MAX_CHEAP_BYTES = 4 << 20;

    @Override
    public List<String> getExtensions() {
        return CsvTable.getExtensions();
    }

    @Override
    public boolean canRead(Path file) {
        return CsvTable.isTableFile(file);
    }

    /** Opening a workbook verifies all of it, and opening a long table pivots it. */
    @Override
    public boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return Files.size(file) < MAX_CHEAP_BYTES
                || !(CsvTable.isSpreadsheet(file) || LongTable.hasNeuroidColumn(new CsvTable(file, openFiles)));
    }

    @Override
    public Experiment open(Path file, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        RecordingsSource recordings = readRecordings(openTable(file, request, openFiles), request);
        if (!stimuli.origin().isStack()) {
            return new Experiment(recordings, stimuli);
        }
        List<String> ids = recordings.knownStimulusIds().isEmpty()
                ? StimulusNames.read(openTable(file, request, openFiles)).ids()
                : recordings.knownStimulusIds();
        return new StackIndexing(
                        stimuli,
                        NameStrings.getFileName(file),
                        request.pairing().indexBase())
                .createExperiment(recordings, ids, Pairing.BY_ID);
    }

    private static RecordingsSource readRecordings(CsvTable table, RecordingsRequest request) throws IOException {

        TableLayout layout = new TableLayout(table, request);
        return layout.isLong() ? LongTable.read(table, layout, request) : WideTable.read(table, layout, request);
    }

    private static CsvTable openTable(Path file, RecordingsRequest request, OpenFiles openFiles) throws IOException {
        return new CsvTable(file, request.variable(), "variable", openFiles);
    }
}
