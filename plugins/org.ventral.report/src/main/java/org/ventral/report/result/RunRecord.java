package org.ventral.report.result;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.core.VentralVersion;
import org.ventral.core.table.Column;

/** The content of {@code provenance.json}. */
record RunRecord(
        @SerializedName("format") int format,
        @SerializedName("host") String host,
        @SerializedName("ventral") String ventral,
        @SerializedName("java") String java,
        @SerializedName("platform") String platform,
        @SerializedName("simulated") boolean simulated,
        @SerializedName("tables") List<SavedTable> tables,
        @SerializedName("steps") List<Provenance.Step> steps) {
    static final String FILE_NAME = "provenance.json";

    private static final int FORMAT_VERSION = 1;
    private static final Gson GSON =
            new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create();

    /**
     * The metadata of one CSV file.
     *
     * @param origin see {@link StackedTable#getOrigin}
     * @param steps the table's provenance, as indices into the record's {@code steps}
     */
    record SavedTable(
            @SerializedName("name") String name,
            @SerializedName("origin") String origin,
            @SerializedName("rows") long rows,
            @SerializedName("columns") Map<String, Column.Type> columns,
            @SerializedName("steps") List<Integer> steps) {}

    static RunRecord of(String host, boolean simulated, List<StackedTable> stackedTables, Provenance provenance) {
        List<Provenance.Step> steps = provenance.steps();
        List<SavedTable> tables = stackedTables.stream()
                .map(table -> new SavedTable(
                        table.getName(),
                        table.getOrigin(),
                        table.getRowCount(),
                        table.getColumnTypes(),
                        table.getProvenance().steps().stream()
                                .map(steps::indexOf)
                                .toList()))
                .toList();
        return new RunRecord(
                FORMAT_VERSION,
                host,
                VentralVersion.CURRENT,
                System.getProperty("java.version"),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                simulated,
                tables,
                steps);
    }

    static RunRecord read(Path directory) throws IOException {
        Path file = directory.resolve(FILE_NAME);
        String errorMessage = file + " is damaged or from a newer Ventral. Update Ventral, or run that workflow again.";
        try {
            RunRecord record = GSON.fromJson(Files.readString(file), RunRecord.class);
            if (record == null || record.format != FORMAT_VERSION) {
                throw new InputException(errorMessage);
            }
            return record;
        } catch (JsonParseException e) {
            throw new InputException(errorMessage, e);
        }
    }

    String toJson() {
        return GSON.toJson(this) + "\n";
    }

    String describeSoftware() {
        return "Made by Ventral " + ventral + (host.equals("knime") ? " in KNIME" : " in its runner") + ", with Java "
                + java + " on " + platform + ".";
    }
}
