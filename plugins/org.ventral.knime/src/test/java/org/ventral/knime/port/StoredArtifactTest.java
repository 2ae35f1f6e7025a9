package org.ventral.knime.port;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Provenance;
import org.ventral.core.RgbImage;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Picture;

class StoredArtifactTest {
    private static final String SPEC_OF_FORMAT_1 = """
            {"format":1,"facts":{"name":"dqn","actions":"3"},"layers":["conv1","fc"]}""";
    private static final String PROVENANCE_OF_FORMAT_1 = """
            {"format":1,"steps":[{"node":"DQN Trainer","version":"0.1.0","settings":{"seed":"1"},"facts":{},
            "method":"Trained.","citations":[]}]}""";

    @Test
    void readsFormatVersion1() throws IOException {
        ArtifactSpec spec = StoredArtifact.readSpec(createZip("spec.json", SPEC_OF_FORMAT_1));
        Artifact artifact = StoredArtifact.read(createZip("provenance.json", PROVENANCE_OF_FORMAT_1), spec);

        assertThat(spec.facts()).containsExactly(Map.entry("name", "dqn"), Map.entry("actions", "3"));
        assertThat(spec.layers()).containsExactly("conv1", "fc");
        assertThat(artifact.provenance().steps().get(0).settings()).containsEntry("seed", "1");
        assertThat(artifact.preview()).isNull();
    }

    @Test
    void roundTripsSpecPreviewAndProvenance() throws IOException {
        Artifact saved = new Artifact(
                new ArtifactSpec(Map.of("name", "Müller's"), List.of("fc")),
                null,
                Picture.of(new RgbImage(1, 1, new byte[] {1, 2, 3})),
                Provenance.fromJson(PROVENANCE_OF_FORMAT_1));

        ArtifactSpec spec = StoredArtifact.readSpec(createZip(out -> StoredArtifact.writeSpec(saved.spec(), out)));
        Artifact loaded = StoredArtifact.read(createZip(out -> StoredArtifact.write(saved, out)), spec);

        assertThat(loaded.spec()).isEqualTo(saved.spec());
        assertThat(loaded.provenance()).isEqualTo(saved.provenance());
        assertThat(loaded.preview().toImage().rgb()).containsExactly(1, 2, 3);
    }

    @Test
    void rejectsNewerFormatVersion() {
        assertThatIOException()
                .isThrownBy(() -> StoredArtifact.readSpec(createZip("spec.json", "{\"format\":2}")))
                .withMessageContaining("newer Ventral");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "{\"format\":1}"})
    void rejectsCorruptSpec(String json) {
        assertThatIOException()
                .isThrownBy(() -> StoredArtifact.readSpec(createZip("spec.json", json)))
                .withMessageContaining("corrupt");
    }

    private interface ZipContent {
        void writeTo(ZipOutputStream out) throws IOException;
    }

    private static ZipInputStream createZip(String name, String text) throws IOException {
        return createZip(out -> {
            out.putNextEntry(new ZipEntry(name));
            out.write(text.getBytes(UTF_8));
        });
    }

    private static ZipInputStream createZip(ZipContent content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            content.writeTo(out);
        }
        return new ZipInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    }
}
