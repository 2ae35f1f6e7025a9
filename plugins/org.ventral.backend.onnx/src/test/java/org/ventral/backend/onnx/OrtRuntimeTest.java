package org.ventral.backend.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "a loaded library cannot be deleted")
class OrtRuntimeTest {
    static void main() {
        OrtRuntime.loadEnvironment();
    }

    @Test
    void jvmLeavesNoTemporaryFileAndNoTelemetryStore(@TempDir Path directory, @TempDir Path home) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        OrtRuntimeTest.class.getName())
                .redirectErrorStream(true);
        // ONNX Runtime sends no telemetry where a variable such as CI is set.
        builder.environment().clear();
        builder.environment().put("HOME", home.toString());
        Process jvm = builder.start();
        String output = jvm.inputReader().readAllAsString();
        assertThat(jvm.waitFor()).as(output).isZero();
        assertThat(directory).isEmptyDirectory();
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void missingNativesAdviseTheFeatureReader() {
        assertThatThrownBy(() -> OrtRuntime.loadNatives(() -> {
                    throw new UnsatisfiedLinkError("no onnxruntime in java.library.path");
                }))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("Apple silicon", "Feature Reader");
    }
}
