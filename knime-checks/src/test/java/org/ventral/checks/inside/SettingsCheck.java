package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Invalid saved settings fail their node, and the command line's values take precedence. */
class SettingsCheck {
    @TempDir
    Path directory;

    /** A copy of the example play-doom, with an entry added to the Doom Environment, which binds no variable. */
    private WorkflowDriver openExample(String key, String type, String value) throws Exception {
        Path example = Path.of(System.getProperty("ventral.root"), "example-workflows", "play-doom");
        Path copy = directory.resolve("workflow");
        try (Stream<Path> paths = Files.walk(example)) {
            for (Path path : paths.toList()) {
                Files.copy(path, copy.resolve(example.relativize(path)));
            }
        }
        Path settings = copy.resolve("Doom Environment (#1)/settings.xml");
        String entry = "<entry key=\"%s\" type=\"%s\" value=\"%s\"/>".formatted(key, type, value);
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replaceFirst("(?s)<config key=\"variables\">.*?\\n    </config>", "")
                        .replaceFirst("<config key=\"model\">", "$0" + entry));
        return WorkflowDriver.open(copy);
    }

    private static void assertExecutionFails(WorkflowDriver workflow, String expectedMessage) {
        assertThat(workflow.manager().executeAllAndWaitUntilDone()).isFalse();
        assertThat(workflow.getMessage(1)).contains(expectedMessage);
    }

    @Test
    void unknownKeyFailsNode() throws Exception {
        try (WorkflowDriver workflow = openExample("frame_skp", "xint", "2")) {
            assertExecutionFails(workflow, "no setting 'frame_skp'. The nearest key is 'frame_skip'");
        }
    }

    @Test
    void invalidValueFailsNode() throws Exception {
        try (WorkflowDriver workflow = openExample("frame_skip", "xint", "-2")) {
            assertExecutionFails(workflow, "(frame_skip) must be");
        }
    }

    @Test
    void commandLineValuesOverrideBoundAndUnboundSettings() throws Exception {
        try (WorkflowDriver workflow = openExample("frame_skip", "xstring", "2")) {
            // The calls that the batch application makes for each -option argument.
            workflow.updateSettings(2, Map.of("episodes_CommandLine", "3"));
            workflow.updateSettings(2, Map.of("step_limit_CommandLine", "1"));

            workflow.executeAll();

            assertThat(workflow.readColumn(2, "steps"))
                    .extracting(Object::toString)
                    .containsExactly("1", "1", "1");
            assertThat(workflow.directory().resolve("data/results/provenance.json"))
                    .content()
                    .contains("\"frame_skip\": \"2\"");
        }
    }
}
