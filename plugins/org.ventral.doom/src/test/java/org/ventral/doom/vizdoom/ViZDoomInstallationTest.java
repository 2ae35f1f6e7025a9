package org.ventral.doom.vizdoom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;

class ViZDoomInstallationTest {
    private static final String PACKAGE = "lib/python3.12/site-packages/vizdoom";

    @TempDir
    Path directory;

    private void createFiles(String... files) throws IOException {
        for (String file : files) {
            Files.createDirectories(directory.resolve(file).getParent());
            Files.createFile(directory.resolve(file));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "bin/python", "lib/python3.12/site-packages", PACKAGE, PACKAGE + "/vizdoom"})
    void packageIsFoundFromAnyPathInPythonEnvironment(String location) throws IOException {
        createFiles("bin/python", PACKAGE + "/vizdoom", PACKAGE + "/vizdoom.pk3", PACKAGE + "/__init__.py");
        assertThat(ViZDoomInstallation.find(directory.resolve(location)))
                .isEqualTo(new ViZDoomInstallation(
                        directory.resolve(PACKAGE),
                        directory.resolve("bin/python").toString()));
    }

    @Test
    void sourceBuildResolvesDataFilesInSourceTree() throws IOException {
        createFiles("build/bin/vizdoom.pk3", "src/freedoom2.wad", "scenarios/basic.cfg");
        ViZDoomInstallation build = ViZDoomInstallation.find(directory);
        assertThat(build).isEqualTo(new ViZDoomInstallation(directory.resolve("build/bin"), null));
        assertThat(build.getGameWad()).isEqualTo(directory.resolve("src/freedoom2.wad"));
        assertThat(build.getScenarioFile("basic")).isEqualTo(directory.resolve("scenarios/basic.cfg"));
        assertThatThrownBy(() -> build.getScenarioFile("basics")).hasMessageContaining("no scenario named 'basics'");
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "absent", "bin/python"})
    void missingInstallationErrorIncludesInstallHint(String location) throws IOException {
        createFiles("bin/python");
        assertThatThrownBy(() -> ViZDoomInstallation.find(directory.resolve(location)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pip install vizdoom");
    }
}
