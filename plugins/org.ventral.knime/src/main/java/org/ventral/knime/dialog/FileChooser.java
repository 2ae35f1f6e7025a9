package org.ventral.knime.dialog;

import com.google.gson.JsonObject;
import java.util.Map;

/** KNIME's file chooser, whose formats differ between its versions. */
enum FileChooser {
    /** Its chooser for strings selects only files. The one for KNIME's {@code FSLocation} also selects directories. */
    KNIME_5_8,
    KNIME_5_9;

    private static final Map<String, Object> STRING_SCHEMA = Map.of("type", "string");
    private static final int URL_TIMEOUT_MILLIS = 10_000;

    static FileChooser forVersion(int major, int minor) {
        return major == 5 && minor <= 8 ? KNIME_5_8 : KNIME_5_9;
    }

    Control createFileControl(String dataKey, boolean isOutput) {
        return this == KNIME_5_8
                ? new Control(dataKey, STRING_SCHEMA, Map.of("format", "localFileChooser", "isWriter", isOutput))
                : createStringControl(dataKey, "FILE").withOption("isWriter", isOutput);
    }

    Control createDirectoryControl(String dataKey) {
        return this == KNIME_5_8
                ? new Control(
                        dataKey,
                        Map.of("type", "object"),
                        Map.of("format", "fileChooser", "isLocal", true, "selectionMode", "FOLDER"))
                : createStringControl(dataKey, "FOLDER");
    }

    /** The value of the control that {@link #createDirectoryControl} returns. */
    Object toDirectoryValue(String text) {
        String category = text.startsWith("knime:") || text.startsWith("file:") ? "CUSTOM_URL" : "LOCAL";
        return this == KNIME_5_8
                ? Map.of("path", Map.of("path", text, "fsCategory", category, "timeout", URL_TIMEOUT_MILLIS))
                : text;
    }

    static String formatFsLocation(JsonObject value) {
        JsonObject location = value.getAsJsonObject("path");
        String prefix = switch (location.get("fsCategory").getAsString()) {
            case "relative-to-embedded-data" -> PathConverter.WORKFLOW_URL + "/data/";
            case "relative-to-current-hubspace" -> "knime://knime.space/";
            default -> "";
        };
        return prefix + location.get("path").getAsString();
    }

    private static Control createStringControl(String dataKey, String selectionMode) {
        return new Control(
                dataKey,
                STRING_SCHEMA,
                Map.of(
                        "format",
                        "stringFileChooser",
                        "fileSystem",
                        "LOCAL",
                        "isLocal",
                        true,
                        "selectionMode",
                        selectionMode));
    }
}
