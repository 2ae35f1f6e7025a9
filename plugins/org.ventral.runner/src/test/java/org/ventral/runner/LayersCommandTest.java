package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.TestData;

class LayersCommandTest {
    @TempDir
    Path directory;

    @Test
    void listsShapesOfEachModel() throws IOException {
        TestCommandLine.Result result =
                new TestCommandLine(directory).execute("layers", "untrained,pixels", "--set=outputs=3");

        assertThat(StringUtils.normalizeSpace(result.out()))
                .contains(
                        "untrained: input 128 x 128",
                        "* conv1 16 x 63 x 63 63,504",
                        "* output 3 3",
                        "* pixels 256 x 256 x 3 196,608");
    }

    @Test
    void listsOnnxModulesAndOnRequestTensors() throws IOException {
        Path model = TestData.getRepositoryPath(
                "plugins/org.ventral.backend.onnx/src/test/resources/exports/transformer_dynamo.onnx");
        TestCommandLine commandLine = new TestCommandLine(directory);

        assertThat(StringUtils.normalizeSpace(
                        commandLine.execute("layers", model).out()))
                .contains("* blocks.1 17 x 6 102", "blocks.0.attn.qkv 17 x 18 306")
                .doesNotContain("layer_norm");
        assertThat(commandLine.execute("layers", model, "--all").out()).contains("layer_norm");
    }

    @Test
    void missingModelIsOneLine() throws IOException {
        TestCommandLine.Result result = new TestCommandLine(directory).execute("layers", "absent.onnx");

        assertThat(result.exitCode()).isEqualTo(4);
        assertThat(result.err()).hasLineCount(1).contains("absent.onnx does not exist");
    }
}
