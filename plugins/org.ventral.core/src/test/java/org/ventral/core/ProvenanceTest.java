package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProvenanceTest {
    private static final String FORMAT_1 = """
            {"format":1,"steps":[{"node":"DQN Trainer","version":"0.1.0","settings":{"seed":"1"},\
            "facts":{"threads":"2"},"method":"Trained.","citations":["Mnih 2015"]}]}""";

    @Test
    void format1RoundTrips() {
        Provenance provenance = Provenance.fromJson(FORMAT_1);

        assertThat(provenance.steps())
                .containsExactly(new Provenance.Step(
                        "DQN Trainer",
                        "0.1.0",
                        Map.of("seed", "1"),
                        Map.of("threads", "2"),
                        "Trained.",
                        List.of("Mnih 2015")));
        assertThat(provenance.toJson()).isEqualTo(FORMAT_1);
    }

    @Test
    void mergeDeduplicatesSteps() {
        assertThat(Provenance.fromJson(FORMAT_1)
                        .merge(Provenance.fromJson(FORMAT_1))
                        .steps())
                .hasSize(1);
    }

    @Test
    void rejectsNewerFormat() {
        assertThatThrownBy(() -> Provenance.fromJson("{\"format\":2,\"steps\":[]}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("newer Ventral");
    }

    @Test
    void versionEqualsMavenProjectVersion() {
        assertThat(TestData.getRepositoryPath("pom.xml"))
                .content()
                .contains("<artifactId>ventral</artifactId>\n  <version>" + VentralVersion.CURRENT + "</version>");
    }
}
