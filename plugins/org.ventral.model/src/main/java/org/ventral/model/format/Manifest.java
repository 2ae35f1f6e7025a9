package org.ventral.model.format;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.model.ImportedModel;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;

/**
 * The JSON that describes a stored model. With neither {@code network} nor {@code embedded}, the model is {@code
 * pixels}. Format 1 holds the study's network, ONNX and {@code pixels}; format 2 adds any {@link ModelSpec} and other
 * embedded formats. A model is written in the lowest format that holds it.
 */
public record Manifest(
        ModelDescription description,
        Preprocessing preprocessing,
        @Nullable NetworkEntry network,
        @Nullable EmbeddedEntry embedded) {
    private static final int MAX_FORMAT = 2;
    private static final String BYTE_COUNT_SUFFIX = "_bytes";
    private static final Gson JSON =
            new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create();

    /** {@code steps} are those of the snapshots, and last that of the model. */
    public record NetworkEntry(ModelSpec spec, List<String> outputNames, List<Integer> steps) {}

    /** Stored as the field {@code FORMAT_bytes}. */
    public record EmbeddedEntry(String formatName, int byteCount) {}

    private record StoredNetwork(
            @SerializedName("architecture") @Nullable StudyArchitecture architecture,
            @SerializedName("spec") @Nullable ModelSpec spec,
            @SerializedName("output_names") List<String> outputNames,
            @SerializedName("steps") List<Integer> steps) {}

    private record StoredManifest(
            @SerializedName("format") int format,
            @SerializedName("name") String name,
            @SerializedName("seed") @Nullable Integer seed,
            @SerializedName("facts") Map<String, String> facts,
            @SerializedName("preprocessing") Preprocessing preprocessing,
            @SerializedName("network") @Nullable StoredNetwork network) {}

    public static Manifest of(Model model) {
        return new Manifest(
                model.description(),
                model.preprocessing(),
                model instanceof NetworkModel network
                        ? new NetworkEntry(network.spec(), network.outputNames(), network.getSteps())
                        : null,
                model instanceof ImportedModel imported
                        ? new EmbeddedEntry(imported.getFormatName(), imported.getByteCount())
                        : null);
    }

    public static Manifest parse(String text, String fileName) {
        int format;
        try {
            JsonObject json = JsonParser.parseString(text).getAsJsonObject();
            format = json.get("format").getAsInt();
            if (format <= MAX_FORMAT) {
                return fromJson(json);
            }
        } catch (RuntimeException e) {
            String detail = e instanceof InputException ? " (" + e.getMessage() + ")" : "";
            throw VentralZipFormat.createCorruptionError(fileName, "its description cannot be read" + detail, e);
        }
        throw new InputException(fileName + " has model format " + format + ", and this Ventral reads formats up to "
                + MAX_FORMAT + ". Update Ventral.");
    }

    public String toJson() {
        StoredNetwork storedNetwork = null;
        boolean fitsFormat1 = embedded == null || embedded.formatName.equals("onnx");
        if (network != null) {
            StudyArchitecture architecture =
                    StudyArchitecture.findFor(network.spec).orElse(null);
            fitsFormat1 = architecture != null;
            storedNetwork = new StoredNetwork(
                    architecture, fitsFormat1 ? null : network.spec, network.outputNames, network.steps);
        }
        JsonObject json = JSON.toJsonTree(new StoredManifest(
                        fitsFormat1 ? 1 : 2,
                        description.name(),
                        description.seed(),
                        description.facts(),
                        preprocessing,
                        storedNetwork))
                .getAsJsonObject();
        if (embedded != null) {
            json.addProperty(embedded.formatName + BYTE_COUNT_SUFFIX, embedded.byteCount);
        }
        json.add("provenance", JsonParser.parseString(description.provenance().toJson()));
        return JSON.toJson(json);
    }

    /** Gson passes null for a missing field, so each required one is checked. */
    private static Manifest fromJson(JsonObject json) {
        StoredManifest stored = JSON.fromJson(json, StoredManifest.class);
        stored.facts.values().forEach(Objects::requireNonNull);
        Provenance provenance = Provenance.fromJson(json.get("provenance").toString());
        return new Manifest(
                new ModelDescription(Objects.requireNonNull(stored.name), stored.seed, stored.facts, provenance),
                Objects.requireNonNull(stored.preprocessing),
                stored.network == null ? null : toNetworkEntry(stored.network),
                json.keySet().stream()
                        .filter(key -> key.endsWith(BYTE_COUNT_SUFFIX))
                        .map(key -> new EmbeddedEntry(
                                key.substring(0, key.length() - BYTE_COUNT_SUFFIX.length()),
                                json.get(key).getAsInt()))
                        .findFirst()
                        .orElse(null));
    }

    private static NetworkEntry toNetworkEntry(StoredNetwork stored) {
        ModelSpec spec =
                stored.architecture == null ? Objects.requireNonNull(stored.spec) : stored.architecture.toSpec();
        NetworkEntry entry = new NetworkEntry(spec, List.copyOf(stored.outputNames), List.copyOf(stored.steps));
        NetworkModel.checkConsistency(spec, entry.outputNames, entry.steps);
        return entry;
    }
}
