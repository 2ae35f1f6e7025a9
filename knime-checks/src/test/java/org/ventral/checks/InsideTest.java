package org.ventral.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InsideTest {
    @Test
    void checksPassInsideKnime(@TempDir Path directory) throws Exception {
        List<String> checks = List.of(
                "DeclarationsCheck",
                "NodesCheck",
                "SavedWorkflowCheck",
                "SettingsCheck",
                "WebUiCheck",
                "WorkflowsCheck");

        String output = KnimeInstallation.runApplication(directory, "org.ventral.checks.inside", checks);

        System.out.println(output);
        assertThat(output).contains(" 0 failed").doesNotContain("CODING PROBLEM");
    }

    @Test
    void dl4jFeatureWorks(@TempDir Path directory) throws Exception {
        assertThat(KnimeInstallation.runApplication(directory, "org.ventral.checks.inside", List.of("Dl4jCheck")))
                .contains(" 0 failed");
    }

    @Test
    void dl4jFeatureIsOptional(@TempDir Path directory) throws Exception {
        Path dropIns = KnimeInstallation.copyDropInsWithout("dl4j", directory.resolve("dropins"));

        assertThat(KnimeInstallation.runApplication(
                        directory, dropIns, "org.ventral.checks.inside", List.of("MissingDl4jCheck")))
                .contains(" 0 failed");
    }
}
