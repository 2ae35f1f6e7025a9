package org.ventral.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** Records the execution time of each node, in either host, in the file that {@code VENTRAL_TIMINGS} names. */
public final class TimingLog {
    public static final String VARIABLE = "VENTRAL_TIMINGS";

    private TimingLog() {}

    /** If the variable is set, appends a tab-separated line: {@code nodeName}, the seconds since {@code startNanos}, and the CPU seconds of the process so far. */
    public static synchronized void recordExecution(String nodeName, long startNanos) throws IOException {
        String file = System.getenv(VARIABLE);
        if (file != null && !file.isEmpty()) {
            Duration cpuTime = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
            String line =
                    nodeName + "\t" + (System.nanoTime() - startNanos) / 1e9 + "\t" + cpuTime.toMillis() / 1e3 + "\n";
            Files.writeString(Path.of(file), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }
}
