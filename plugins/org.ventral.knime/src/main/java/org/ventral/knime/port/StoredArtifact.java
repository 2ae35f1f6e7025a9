package org.ventral.knime.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.ventral.core.Provenance;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Picture;

/**
 * A model or environment port in a saved workflow. KNIME stores the spec and the port object in one zip each, and the
 * artifact's file in its file store. The spec, which is read first, holds the format version of both.
 */
final class StoredArtifact {
    private static final int FORMAT_VERSION = 1;
    private static final String SPEC_ENTRY = "spec.json";
    private static final String PROVENANCE_ENTRY = "provenance.json";
    private static final String PREVIEW_ENTRY = "preview.png";
    private static final String CORRUPT_MESSAGE = "The saved Ventral port is corrupt. Reset its node and run it again.";
    private static final Gson JSON = new Gson();

    private record Spec(
            @SerializedName("format") int format,
            @SerializedName("facts") Map<String, String> facts,
            @SerializedName("layers") List<String> layers) {}

    private StoredArtifact() {}

    static void writeSpec(ArtifactSpec spec, ZipOutputStream zip) throws IOException {
        writeEntry(
                zip,
                SPEC_ENTRY,
                JSON.toJson(new Spec(FORMAT_VERSION, spec.facts(), spec.layers()))
                        .getBytes(UTF_8));
    }

    static ArtifactSpec readSpec(ZipInputStream zip) throws IOException {
        Spec spec;
        try {
            spec = JSON.fromJson(readTextEntry(zip, SPEC_ENTRY), Spec.class);
        } catch (JsonParseException e) {
            throw new IOException(CORRUPT_MESSAGE, e);
        }
        if (spec != null && spec.format > FORMAT_VERSION) {
            throw new IOException("This port was saved by a newer Ventral. Update Ventral.");
        }
        if (spec == null || spec.facts == null || spec.layers == null) {
            throw new IOException(CORRUPT_MESSAGE);
        }
        return new ArtifactSpec(spec.facts, spec.layers);
    }

    static void write(Artifact artifact, ZipOutputStream zip) throws IOException {
        writeEntry(zip, PROVENANCE_ENTRY, artifact.provenance().toJson().getBytes(UTF_8));
        if (artifact.preview() != null) {
            writeEntry(zip, PREVIEW_ENTRY, artifact.preview().toPng());
        }
    }

    /** The artifact without its file. */
    static Artifact read(ZipInputStream zip, ArtifactSpec spec) throws IOException {
        Provenance provenance = Provenance.fromJson(readTextEntry(zip, PROVENANCE_ENTRY));
        Picture preview = zip.getNextEntry() == null ? null : Picture.ofEncoded(zip.readAllBytes());
        return new Artifact(spec, null, preview, provenance);
    }

    private static void writeEntry(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
        zip.closeEntry();
    }

    private static String readTextEntry(ZipInputStream zip, String name) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        if (entry == null || !entry.getName().equals(name)) {
            throw new IOException(CORRUPT_MESSAGE);
        }
        return new String(zip.readAllBytes(), UTF_8);
    }
}
