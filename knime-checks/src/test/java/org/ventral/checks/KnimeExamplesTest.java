package org.ventral.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example workflows under KNIME's batch application, with reduced step, epoch and episode counts. */
class KnimeExamplesTest {
    private static final Path EXAMPLES = KnimeInstallation.ROOT.resolve("example-workflows");
    private static final String MIXED_EXAMPLE = "with-knime-nodes";
    /** They score many models, so they get fewer stimuli. */
    private static final List<String> STUDY_EXAMPLES = List.of("embodied-vs-supervised", "study-over-seeds");

    private static final Map<String, Object> REDUCED_VARIABLES =
            Map.of("steps", 400, "epochs", 1, "episodes", 5, "seed", 2);

    @TempDir
    Path directory;

    /** The examples that the runner supports, filtered by the system property {@code examples}. */
    static Stream<String> listExamples() {
        return Stream.of(EXAMPLES.toFile().list())
                .filter(name -> Files.exists(EXAMPLES.resolve(name).resolve("workflow.knime")))
                .filter(name -> !name.equals(MIXED_EXAMPLE) && name.matches(System.getProperty("examples", ".*")))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("listExamples")
    void matchesRunnerFromDirectoryAndArchive(String name) throws Exception {
        Path workflow = copyExample(name);
        Path exported = directory.resolve("exported.knwf");

        Map<String, String> tablesFromDirectory =
                runInKnime(workflow, "-workflowDir=" + workflow, "-destFile=" + exported);

        assertThat(tablesFromDirectory).isNotEmpty().isEqualTo(runInRunner(workflow, exported));
        assertThat(runInKnime(workflow, "-workflowFile=" + exported, "-nosave")).isEqualTo(tablesFromDirectory);
    }

    @Test
    void runsWithKnimeBaseNodes() throws Exception {
        Path workflow = copyExample(MIXED_EXAMPLE);

        Map<String, String> tables = runInKnime(workflow, "-workflowDir=" + workflow, "-nosave");

        System.out.println(tables.get("scores.csv"));
        assertThat(tables.get("scores.csv")).hasLineCount(2).contains("conv3,V1");
        assertThat(workflow.resolve("data/scores.csv"))
                .content()
                .hasLineCount(2)
                .contains("\"conv3\",\"V1\"");
    }

    private Path copyExample(String name) throws Exception {
        Path copy = directory.resolve(name);
        FileUtils.copyDirectory(EXAMPLES.resolve(name).toFile(), copy.toFile());
        // The evaluation players' episode count is bound to no variable.
        for (File node : copy.toFile().listFiles((parent, file) -> file.startsWith("Doom Player"))) {
            Path settings = node.toPath().resolve("settings.xml");
            Files.writeString(
                    settings,
                    Files.readString(settings)
                            .replaceAll(
                                    "(?<=key=\"episodes\" type=\"xint\" value=\")\\d+",
                                    REDUCED_VARIABLES.get("episodes").toString()));
        }
        return copy;
    }

    private Map<String, String> runInKnime(Path example, String source, String saveOption) throws Exception {
        Path outputDirectory = Files.createTempDirectory(directory, "knime");
        List<String> arguments = new ArrayList<>(List.of(source, saveOption, "-reset", "-failonloaderror"));
        createVariables(example, outputDirectory)
                .forEach((name, value) -> arguments.add(
                        "-workflow.variable=" + name + ",\"" + value.toString().replace("\\", "\\\\") + "\","
                                + (value instanceof Integer ? "int" : "String")));
        KnimeInstallation.runApplication(directory, "org.knime.product.KNIME_BATCH_APPLICATION", arguments);
        assertThat(outputDirectory.resolve("provenance.json")).content().containsPattern("\"host\": ?\"knime\"");
        return readTables(outputDirectory);
    }

    /** Runs the workflow that KNIME saved, which also verifies that the runner reads it. */
    private Map<String, String> runInRunner(Path example, Path saved) throws Exception {
        Path outputDirectory = Files.createTempDirectory(directory, "runner");
        Path launcher = KnimeInstallation.ROOT.resolve("runner-archive/target/unpacked/ventral/ventral");
        List<String> command = new ArrayList<>(List.of(launcher.toString(), "run", saved.toString()));
        createVariables(example, outputDirectory)
                .forEach((name, value) -> command.addAll(List.of("--set", name + "=" + value)));
        KnimeInstallation.runCommand(command, directory);
        return readTables(outputDirectory);
    }

    private static Map<String, Object> createVariables(Path example, Path outputDirectory) throws Exception {
        String workflowXml = Files.readString(example.resolve("workflow.knime"));
        Map<String, Object> variables = new TreeMap<>(REDUCED_VARIABLES);
        variables
                .keySet()
                .removeIf(name -> !workflowXml.contains("key=\"name\" type=\"xstring\" value=\"" + name + "\""));
        if (STUDY_EXAMPLES.stream().anyMatch(example::endsWith)) {
            variables.put(
                    "stimuli",
                    EXAMPLES.resolve(MIXED_EXAMPLE).resolve("data/gratings.zip").toString());
        }
        variables.put("out", outputDirectory.toString());
        return variables;
    }

    private static Map<String, String> readTables(Path outputDirectory) throws Exception {
        Map<String, String> tables = new TreeMap<>();
        for (String name : outputDirectory.toFile().list((parent, file) -> file.endsWith(".csv"))) {
            tables.put(name, Files.readString(outputDirectory.resolve(name)));
        }
        return tables;
    }
}
