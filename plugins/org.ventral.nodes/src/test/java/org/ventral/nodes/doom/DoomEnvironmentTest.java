package org.ventral.nodes.doom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.TestHost;

class DoomEnvironmentTest {
    @TempDir
    Path directory;

    private TestHost.Call createCall(Map<String, ?> settings) {
        return new TestHost(directory).createCall(new DoomEnvironment(), settings);
    }

    @Test
    void portHasFactsAndFirstFrame() {
        Artifact port = createCall(Map.of("frame_skip", 2)).run().get(DoomEnvironment.ENVIRONMENT);
        assertThat(port.spec().facts())
                .isEqualTo(Map.of(
                        "scenario", "simpler_basic",
                        "engine", "embedded",
                        "frame_skip", "2",
                        "actions", "MOVE_LEFT MOVE_RIGHT ATTACK"));
        assertThat(port.preview().toImage().rgb()).hasSize(3 * 128 * 128).isNotEqualTo(new byte[3 * 128 * 128]);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "embedded|basic|no scenario 'basic'. Choose one of simpler_basic,",
                "embedded|maps/mine.cfg|set engine to vizdoom",
                "vizdoom|basic|pip install vizdoom"
            })
    void unavailableScenarioIsRejectedAtConfiguration(String engine, String scenario, String message) {
        assertThatThrownBy(
                        createCall(Map.of("engine", engine, "scenario", scenario, "vizdoom", "../absent"))::configure)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void configurationStartsNoExecutable() throws IOException {
        Path python = Files.writeString(directory.resolve("python3"), "#!/bin/sh\ntouch \"$0.ran\"\n");
        assertThat(python.toFile().setExecutable(true)).isTrue();

        createCall(Map.of("engine", "vizdoom", "vizdoom", "python3")).configure();

        assertThat(directory.resolve("python3.ran")).doesNotExist();
    }

    @Test
    void storedPortDoesNotStartAProgramInTheWorkflow() throws IOException {
        Path python = Files.writeString(directory.resolve("python3"), "#!/bin/sh\ntouch \"$0.ran\"\n");
        assertThat(python.toFile().setExecutable(true)).isTrue();
        Artifact port = createCall(Map.of()).run().get(DoomEnvironment.ENVIRONMENT);
        new StoredGame(1, "basic", 4, new StoredGame.ViZDoomReference(PathRegistry.registerPath(python), null, ""))
                .write(port.file());

        assertThatThrownBy(new TestHost(directory)
                        .createCall(new DoomPlayer(), Map.of())
                        .with(DoomPlayer.ENVIRONMENT, port)::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("stored with the workflow");
        assertThat(directory.resolve("python3.ran")).doesNotExist();
    }

    @Test
    void format1PortIsReadable() throws Exception {
        Path savedPort =
                Path.of(getClass().getResource("environment-format1.json").toURI());
        assertThat(StoredGame.read(savedPort)).isEqualTo(new StoredGame(1, "take_cover", 4, null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"format\":2}|newer Ventral", "{\"format\":1}|corrupt", "{\"form|corrupt"})
    void newerOrCorruptPortIsRejected(String json, String message) throws IOException {
        Path file = Files.writeString(directory.resolve("port"), json);
        assertThatThrownBy(() -> StoredGame.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void customScenarioPortContainsNoPath() throws IOException {
        assumeTrue(
                System.getenv(ViZDoomInstallation.ENVIRONMENT_VARIABLE) != null,
                ViZDoomInstallation.ENVIRONMENT_VARIABLE + " is not set");
        ViZDoomInstallation installation = ViZDoomInstallation.find(null);
        Path cfg = Files.copy(installation.getScenarioFile("deadly_corridor"), directory.resolve("mine.cfg"));
        Artifact port = createCall(Map.of("engine", "vizdoom", "scenario", cfg, "vizdoom", installation.directory()))
                .run()
                .get(DoomEnvironment.ENVIRONMENT);
        assertThat(port.spec().facts()).containsEntry("scenario", "mine.cfg").containsKey("scenario_sha256");
        assertThat(Files.readString(port.file())
                        + port.spec()
                        + port.provenance().toJson())
                .doesNotContain(directory.toString(), installation.directory().toString());
    }
}
