package org.ventral.runner.host;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** Runs a child process, and terminates it on cancellation. */
public final class ChildProcess {
    private ChildProcess() {}

    /** Returns its exit code. */
    public static int run(ProcessBuilder command, Console console) throws IOException {
        Process process = command.start();
        try {
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                console.checkCancelled();
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            // KNIME's launcher starts Java as a child of its own.
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            process.onExit().join();
        }
    }
}
