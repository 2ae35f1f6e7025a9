package org.ventral.learn.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.Progress;

class CheckpointStoreTest {
    private static final Progress CANCEL_ON_WAIT = new Progress() {
        @Override
        public void report(double fraction, String message) {
            throw new CancellationException(message);
        }

        @Override
        public void checkCancelled() {}
    };

    @TempDir
    Path directory;

    private static CheckpointRun openRun(Path directory, String name) throws IOException {
        return new CheckpointStore(directory, Duration.ZERO, 2500).openRun(List.of(name), CANCEL_ON_WAIT);
    }

    private void writeState(String name, int value) throws IOException {
        try (CheckpointRun run = openRun(directory, name)) {
            run.write("state", out -> {
                out.writeInt(value);
                out.write(new byte[1000]);
            });
        }
    }

    private Optional<Integer> readState(String name) throws IOException {
        try (CheckpointRun run = openRun(directory, name)) {
            return run.read("state", DataInput::readInt);
        }
    }

    private List<Path> listRuns() throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(Files::isDirectory).toList();
        }
    }

    private void backdateRuns(Duration duration) throws IOException {
        for (Path run : listRuns()) {
            assertThat(run.toFile().setLastModified(run.toFile().lastModified() - duration.toMillis()))
                    .isTrue();
        }
    }

    @Test
    void runsAreKeyedByIdentity() throws IOException {
        writeState("a", 7);

        assertThat(readState("a")).contains(7);
        assertThat(readState("b")).isEmpty();
    }

    @Test
    void failedWriteKeepsPreviousCheckpoint() throws IOException {
        writeState("a", 7);
        try (CheckpointRun run = openRun(directory, "a")) {
            assertThatThrownBy(() -> run.write("state", out -> {
                        out.writeInt(8);
                        throw new IOException("disk full");
                    }))
                    .hasMessage("disk full");
        }

        assertThat(readState("a")).contains(7);
    }

    @Test
    void ignoresCorruptCheckpoint() throws IOException {
        writeState("a", 7);
        Path state = listRuns().get(0).resolve("state");
        byte[] bytes = Files.readAllBytes(state);
        bytes[500] ^= 1;
        Files.write(state, bytes);

        assertThat(readState("a")).isEmpty();
    }

    @Test
    void evictsLeastRecentlyUsedRuns() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            writeState(name, 1);
            backdateRuns(Duration.ofHours(1));
        }

        assertThat(readState("a")).isPresent();
        assertThat(readState("c")).isPresent();
        assertThat(readState("b")).isEmpty();
    }

    @Test
    void expiresOldRunsUnlessLocked() throws IOException {
        writeState("idle", 1);
        writeState("busy", 2);
        try (CheckpointRun lockedRun = openRun(directory, "busy")) {
            backdateRuns(Duration.ofDays(31));
            writeState("new", 3);

            assertThat(lockedRun.read("state", DataInput::readInt)).contains(2);
        }
        assertThat(readState("idle")).isEmpty();
    }

    @Test
    void runLockIsExclusive() throws IOException {
        CheckpointRun first = openRun(directory, "a");
        writeState("b", 1);
        assertThatThrownBy(() -> openRun(directory, "a")).hasMessageContaining("waiting for another run");
        first.close();

        assertThat(readState("a")).isEmpty();
    }

    /** Holds the lock of a run until the process is killed. */
    public static final class LockHolder {
        public static void main(String[] arguments) throws IOException {
            try (CheckpointRun run = openRun(Path.of(arguments[0]), "a")) {
                run.write("state", out -> out.writeInt(7));
                openRun(Path.of(arguments[0]), "b").close();
                System.out.println("holding");
                System.in.read();
            }
        }
    }

    @Test
    void killedProcessReleasesLock() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process holder = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        LockHolder.class.getName(),
                        directory.toString())
                .start();
        try {
            assertThat(holder.inputReader().readLine()).isEqualTo("holding");
            assertThatThrownBy(() -> openRun(directory, "a")).isInstanceOf(CancellationException.class);
        } finally {
            holder.destroyForcibly().waitFor();
        }

        assertThat(readState("a")).contains(7);
    }
}
