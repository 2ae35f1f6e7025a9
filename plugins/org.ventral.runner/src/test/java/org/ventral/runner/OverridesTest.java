package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.runner.TestCommandLine.EXAMPLES;
import static org.ventral.runner.TestCommandLine.replaceFirst;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.TestData;
import org.ventral.runner.TestCommandLine.Result;
import org.ventral.runner.workflow.Workflow;
import org.ventral.runner.workflow.WorkflowStep;

class OverridesTest {
    private static final String BINDINGS = "(?s)<config key=\"tree\">.*?</config>\\s*</config>";
    private static final String NO_BINDINGS = "<config key=\"tree\"/>";

    @TempDir
    Path directory;

    private TestCommandLine commandLine;

    @BeforeEach
    void createCommandLine() {
        commandLine = new TestCommandLine(directory);
    }

    private Workflow openWorkflow(Path path, String... assignments) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        for (String assignment : assignments) {
            values.put(assignment.split("=")[0], assignment.split("=")[1]);
        }
        return Workflow.open(path, directory).withAssignments(values);
    }

    private static WorkflowStep getStep(Workflow workflow, int id) {
        return workflow.createSteps().stream()
                .filter(step -> step.id() == id)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> getValues(Workflow workflow, String key, Integer... ids) {
        return List.of(ids).stream()
                .map(id -> getStep(workflow, id).settings().get(key))
                .toList();
    }

    @Test
    void keySetsEveryNodeOfOneTypeAndNodeIdTakesPrecedence() throws IOException {
        Workflow workflow = openWorkflow(EXAMPLES.resolve("doom-to-brain"), "9.splits=2", "splits=3");

        assertThat(getValues(workflow, "splits", 4, 9, 14)).containsExactly("3", "2", "3");
    }

    @Test
    void variableOverridesUnboundSettingsAndNodeIdOverridesBinding() throws IOException {
        Workflow workflow = openWorkflow(EXAMPLES.resolve("doom-to-brain"), "10.seed=5", "seed=7", "region=V4");

        assertThat(getValues(workflow, "seed", 2, 10)).containsExactly("7", "5");
        assertThat(getStep(workflow, 1).settings()).containsEntry("region", "V4");
        assertThat(getStep(workflow, 4).settings()).doesNotContainEntry("region", "V4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "learning_rat=1|The nearest key is 'learning_rate'",
                "degrees=4|Neural Data Reader (#1), Activation Extractor (#3), ",
                "degrees=4|as in 1.degrees=4",
                "99.seed=1|no node 99. It has Neural Data Reader (#1)",
                "4.split=2|Neural Predictivity (#4) has no setting 'split'. The nearest key is 'splits'",
                "splits=many|Neural Predictivity (#4): Splits (splits) must be a number"
            })
    void invalidAssignmentExitsWithTwo(String assignment, String expectedMessage) throws IOException {
        Result result = commandLine.execute("check", EXAMPLES.resolve("doom-to-brain"), "--set", assignment);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains(expectedMessage);
    }

    @Test
    void unboundVariableSetsSettingOrWarns() throws IOException {
        Path workflow = commandLine.copyExample("score-features");
        replaceFirst(
                workflow.resolve("Neural Predictivity (#3)/settings.xml"),
                "<config key=\"tree\">",
                "<config key=\"unused\">");

        Result result = commandLine.execute("check", workflow, "--set=method=ridge", "--set=seed=2");

        assertThat(result.out()).containsSubsequence("Neural Predictivity (#3)", "    method=ridge");
        assertThat(result.err()).hasLineCount(1).contains("no node uses the variable 'seed'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<entry key=\"title\"|<entry key=\"titel\"",
                "<config key=\"model\">|$0<config key=\"titel\"/>",
                "<config key=\"out\">|<config key=\"titel\">"
            })
    void unknownKeyInWorkflowFileIsRejected(String original, String replacement) throws IOException {
        Path workflow = commandLine.copyExample("score-features");
        replaceFirst(workflow.resolve("Result Writer (#4)/settings.xml"), original, replacement);

        Result result = commandLine.execute("check", workflow);

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.err()).contains("Result Writer (#4) has no setting 'titel'. The nearest key is 'title'.");
    }

    @Test
    void bindingWithoutTreeLevelIsApplied() throws IOException {
        Path workflow = commandLine.copyExample("play-doom");
        replaceFirst(
                workflow.resolve("Doom Player (#2)/settings.xml"),
                "(?s)<entry key=\"version\"[^>]*/>\\s*<config key=\"tree\">(.*?</config>)\\s*</config>",
                "$1");
        replaceFirst(
                workflow.resolve("workflow.knime"),
                "(?s)(value=\"episodes\".*?key=\"value\" type=\"xint\" value=\")\\d+",
                "$137");

        assertThat(getValues(openWorkflow(workflow), "episodes", 2)).containsExactly("37");
    }

    @Test
    void knimesInternalKeysAreAccepted() throws IOException {
        Path workflow = commandLine.copyExample("score-features");
        replaceFirst(
                workflow.resolve("Result Writer (#4)/settings.xml"),
                "<config key=\"model\">",
                "$0<config key=\"out_Internals\"/><entry key=\"x_Internals\" type=\"xint\" value=\"1\"/>");

        assertThat(commandLine.execute("check", workflow).exitCode()).isZero();
    }

    @Test
    void outReachesAnUnboundWriterInAWorkflowWithoutTheVariable() throws IOException {
        Path workflow = commandLine.copyExample("play-doom");
        replaceFirst(workflow.resolve("Result Writer (#3)/settings.xml"), BINDINGS, NO_BINDINGS);
        replaceFirst(workflow.resolve("workflow.knime"), "value=\"out\"", "value=\"other\"");

        Result result = commandLine.execute("run", workflow, "--set=episodes=1", "--out", directory.resolve("results"));

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(directory.resolve("results/episodes.csv")).isNotEmptyFile();
        assertThat(workflow.resolve("data")).doesNotExist();
    }

    @Test
    void unboundWritersFollowOutUnlessTheyHaveTheirOwnValue() throws IOException {
        Path workflow = commandLine.copyExample("doom-to-brain");
        replaceFirst(workflow.resolve("Model Writer (#11)/settings.xml"), BINDINGS, NO_BINDINGS);
        String defaultDirectory = Path.of("out", "doom-to-brain").toString();

        assertThat(getValues(openWorkflow(workflow), "out", 11, 16)).containsOnly(defaultDirectory);
        assertThat(getValues(openWorkflow(workflow, "out=a"), "out", 11, 16)).containsOnly("a");
        assertThat(getValues(openWorkflow(workflow, "11.out=b", "out=a"), "out", 11, 16))
                .containsExactly("b", "a");
    }

    @Test
    void writersOfOneTypeWithDifferentDirectoriesStaySeparate() throws IOException {
        Path workflow = commandLine.copyExample("play-doom");
        Path second = Files.copy(workflow.resolve("Result Writer (#3)/settings.xml"), workflow.resolve("second.xml"));
        replaceFirst(second, BINDINGS, NO_BINDINGS);
        replaceFirst(second, "data/results", "data/other");
        replaceFirst(workflow.resolve("workflow.knime"), "<config key=\"nodes\">", """
                $0<config key="node_9"><entry key="id" type="xint" value="9"/>
                <entry key="node_settings_file" type="xstring" value="second.xml"/></config>""");

        assertThat(getValues(openWorkflow(workflow, "out=a"), "out", 3, 9)).containsExactly("a", "a/node-9");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void knimeReceivesSettingsAsOptions() throws IOException {
        commandLine.writeScript("knime", "printf '%s\\n' \"$@\" >\"$0.args\"");

        Result result = commandLine.execute(
                "run",
                EXAMPLES.resolve("with-knime-nodes"),
                "--knime=" + directory,
                "--set=layers=conv1,conv2",
                "--set=2.seed=4",
                "--set=4.matchCriteria=OR");

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(Files.readAllLines(directory.resolve("knime.args")))
                .contains(
                        "-option=3,layers_CommandLine,conv1,conv2,String",
                        "-option=2,seed_CommandLine,4,String",
                        "-option=4,matchCriteria,OR,String");
    }

    @ParameterizedTest
    @CsvSource({"MetaNode, 0", "SubNode, 2"})
    @DisabledOnOs(OS.WINDOWS)
    void knimeOptionAppliesInMetanodeButNotInComponent(String nodeType, int expectedExitCode) throws IOException {
        commandLine.writeScript("knime", "printf '%s\\n' \"$@\" >\"$0.args\"");
        commandLine.copyExample("score-features");
        Files.writeString(directory.resolve("workflow.knime"), """
                <config><config key="nodes"><config key="node_7"><entry key="id" value="7"/>
                <entry key="node_type" value="%s"/>
                <entry key="node_settings_file" value="score-features/workflow.knime"/>
                </config></config></config>""".formatted(nodeType));

        Result result = commandLine.execute("run", directory, "--knime=" + directory, "--set=splits=2");

        assertThat(result.exitCode()).as(result.err()).isEqualTo(expectedExitCode);
        if (expectedExitCode == 0) {
            assertThat(directory.resolve("knime.args")).content().contains("-option=7/3,splits_CommandLine,2,String");
        } else {
            assertThat(result.err()).contains("Neural Predictivity (#7/3)", "in a component");
        }
    }

    @Test
    void errorGivesNodeIdOfAmbiguousSetting() throws IOException {
        Path inputs = TestData.getRepositoryPath("plugins/org.ventral.runner/src/test/resources/cases/sorted_names");
        String recordings = "--set=recordings=" + inputs.resolve("responses.npy");
        String stimuli = "--set=stimuli=" + inputs.resolve("hashes.zip");
        Path workflow = EXAMPLES.resolve("score-features");

        assertThat(commandLine.execute("check", workflow, recordings, stimuli).err())
                .contains("image_order needs a node id: --set 1.image_order=VALUE for Neural Data Reader (#1).");
        assertThat(commandLine
                        .execute("check", workflow, recordings, stimuli, "--set=1.image_order=text")
                        .exitCode())
                .isZero();
        assertThat(commandLine
                        .execute("check", EXAMPLES.resolve("score-model"), recordings, stimuli)
                        .err())
                .contains("image_order")
                .doesNotContain("node id");
    }
}
