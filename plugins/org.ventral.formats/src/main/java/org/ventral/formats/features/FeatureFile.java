package org.ventral.formats.features;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.formats.FileFormat;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.table.CsvTable;

/** The activations in a file that has been opened and has passed the inexpensive checks. They can be read once. */
public interface FeatureFile {
    /** The layer's name where the file gives none. */
    String UNNAMED_LAYER = "features";

    /** One layer's response to one stimulus. */
    record FeatureRow(String layer, String stimulus, float[] values) {}

    /**
     * Opens a table with ids, or arrays.
     *
     * @param variables the arrays to read, each as a layer; may be empty if the file holds one
     * @param stimuli what an array without ids is paired with; may be empty
     */
    static FeatureFile open(
            Path file,
            List<String> variables,
            List<String> axes,
            StimulusNames stimuli,
            PairingOptions options,
            OpenFiles openFiles)
            throws IOException {
        if (CsvTable.isTableFile(file)) {
            return openTable(file, variables, List.of(), openFiles);
        } else if (ArrayFormats.DEFAULT.canRead(file)) {
            return new FeatureArrays(ArrayFormats.DEFAULT.open(file, openFiles), variables, axes, stimuli, options);
        }
        throw FileFormat.createUnsupportedError(
                file,
                Stream.concat(CsvTable.getExtensions().stream(), ArrayFormats.DEFAULT.getExtensions().stream())
                        .toList());
    }

    /**
     * Opens a table with ids.
     *
     * @param sheetNames the worksheet to read; may be empty if the file holds one table
     * @param columnPatterns names or wildcard patterns of the feature columns; empty to select them by their names
     */
    static FeatureFile openTable(Path file, List<String> sheetNames, List<String> columnPatterns, OpenFiles openFiles)
            throws IOException {
        return new FeatureTable(
                new CsvTable(file, String.join(",", sheetNames), "variable", openFiles), columnPatterns);
    }

    /** Returns a sentence that lists the feature columns of a table; empty for arrays. */
    default Optional<String> describeColumns() {
        return Optional.empty();
    }

    /** Sentences that describe omitted data. */
    List<String> getWarnings();

    /** How each array got its ids. Empty for a table. */
    default List<Pairing> getPairings() {
        return List.of();
    }

    void read(Progress progress, Consumer<FeatureRow> action) throws IOException;
}
