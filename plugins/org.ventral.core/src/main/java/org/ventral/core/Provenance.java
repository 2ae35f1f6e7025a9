package org.ventral.core;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The node executions that produced a result, earliest first. It holds no path, user name or time, so that it can be
 * shared.
 */
public record Provenance(List<Step> steps) {
    public static final Provenance EMPTY = new Provenance(List.of());

    private static final int FORMAT_VERSION = 1;
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /**
     * One execution of one node.
     *
     * @param version Ventral's version
     * @param facts values determined during execution, such as the hash of an input file
     * @param method sentences for a paper's methods section; may be empty
     */
    public record Step(
            @SerializedName("node") String node,
            @SerializedName("version") String version,
            @SerializedName("settings") Map<String, String> settings,
            @SerializedName("facts") Map<String, String> facts,
            @SerializedName("method") String method,
            @SerializedName("citations") List<String> citations) {}

    private record JsonDocument(
            @SerializedName("format") int format,
            @SerializedName("steps") List<Step> steps) {}

    /** Returns the distinct steps of this provenance and {@code other}, in order. */
    public Provenance merge(Provenance other) {
        return new Provenance(
                Stream.concat(steps.stream(), other.steps.stream()).distinct().toList());
    }

    public String toJson() {
        return GSON.toJson(new JsonDocument(FORMAT_VERSION, steps));
    }

    public static Provenance fromJson(String json) {
        JsonDocument document;
        try {
            document = GSON.fromJson(json, JsonDocument.class);
        } catch (JsonParseException e) {
            throw new InputException(
                    "The stored provenance is not valid JSON. Execute the nodes that created it again.", e);
        }
        if (document == null || document.format != FORMAT_VERSION || document.steps == null) {
            throw new InputException("The stored provenance is corrupt or from a newer Ventral. Update Ventral.");
        }
        return new Provenance(document.steps);
    }
}
