package org.ventral.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapLimitTest {
    private static final int BYTE_COUNT = 600 << 20;

    /** Checks and allocates, on the heap and outside it. */
    public static void main(String[] arguments) {
        try {
            HeapLimit.checkAllocation("The array needs", BYTE_COUNT, 1, "use a smaller one");
            System.out.print(new byte[BYTE_COUNT].length
                    == ByteBuffer.allocateDirect(BYTE_COUNT).capacity());
        } catch (InputException e) {
            System.out.print(e.getMessage());
        }
    }

    private static String runJvm(String collector, String heapOption) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+Use" + collector,
                        heapOption,
                        "-cp",
                        System.getProperty("java.class.path"),
                        HeapLimitTest.class.getName())
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void advisedLimitIsSufficient() throws IOException {
        String message = runJvm("ParallelGC", "-Xmx64m");

        assertThat(message).startsWith("The array needs 600 MB").endsWith("or use a smaller one.");
        assertThat(runJvm("ParallelGC", message.replaceAll(".*(-Xmx\\w+).*", "$1")))
                .isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ParallelGC", "G1GC", "SerialGC"})
    void minimumLimitIsSufficientForEachCollector(String collector) throws IOException {
        assertThat(runJvm(collector, "-Xmx" + HeapLimit.computeSufficientLimit(BYTE_COUNT, 0)))
                .isEqualTo("true");
    }

    @Test
    void adviceDependsOnPhysicalMemory() {
        assertThat(HeapLimit.computeSufficientLimit(BYTE_COUNT, 16L << 30)).isEqualTo(12L << 30);
        assertThatThrownBy(() -> HeapLimit.checkAllocation("It needs", 1e15, 1, "use less"))
                .hasMessageContaining("on a machine with more than");
    }
}
