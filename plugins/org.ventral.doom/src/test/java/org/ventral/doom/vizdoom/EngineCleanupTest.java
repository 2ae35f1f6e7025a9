package org.ventral.doom.vizdoom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.InputException;

/** However an engine ends, it leaks no process, shared memory or temporary directory. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineCleanupTest {
    private static final int ZOOM = 4;
    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(3);

    @TempDir
    Path directory;

    /** The descendants of one process, and the files that they have open. */
    private record ProcessResources(List<ProcessHandle> processes, List<Path> files) {
        private static final Pattern SHARED_MEMORY_PATH = Pattern.compile("/dev/shm/ViZDoom\\w+");

        static ProcessResources collectDescendants(ProcessHandle parent) throws IOException {
            List<ProcessHandle> processes = parent.descendants().toList();
            List<Path> files = new ArrayList<>();
            for (ProcessHandle process : processes) {
                files.add(Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd")));
                SHARED_MEMORY_PATH
                        .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/maps")))
                        .results()
                        .forEach(match -> files.add(Path.of(match.group())));
            }
            assertThat(processes).hasSizeGreaterThan(1);
            return new ProcessResources(processes, files);
        }

        /** The engine is the only descendant that is neither a shell nor a Python interpreter. */
        ProcessHandle findEngineProcess() {
            return processes.stream()
                    .filter(process -> process.info().command().orElse("").matches(".*/(vizdoom|java|sleep)"))
                    .findFirst()
                    .orElseThrow();
        }

        void assertReleased() throws InterruptedException {
            // A terminated process has no command, even as a zombie.
            while (processes.stream()
                    .anyMatch(process -> process.info().command().isPresent())) {
                Thread.sleep(20);
            }
            assertThat(files).noneMatch(Files::exists);
        }
    }

    private static void suspendProcess(ProcessHandle process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void enginesAreIndependentAndCloseOnInterruptedThread(EngineFixture fixture) throws Exception {
        ProcessResources resources;
        try (ViZDoomEngine first = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT);
                ViZDoomEngine second = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT)) {
            first.startEpisode(1);
            second.startEpisode(1);
            first.advance(0, 4);
            assertThat(first.getScreen().rgb()).isNotEqualTo(second.getScreen().rgb());
            second.advance(0, 4);
            assertThat(first.getScreen().rgb()).isEqualTo(second.getScreen().rgb());
            resources = ProcessResources.collectDescendants(ProcessHandle.current());
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        resources.assertReleased();
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.FAKE_FIXTURES)
    void engineErrorIsPropagated(EngineFixture fixture) throws Exception {
        try (ViZDoomEngine game = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT)) {
            ProcessResources resources = ProcessResources.collectDescendants(ProcessHandle.current());
            game.startEpisode(1);
            assertThatThrownBy(() -> game.advance(ZOOM, 4))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("simulated engine error");
            resources.assertReleased();
        }
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.REAL_FIXTURES)
    void failedStartLeaksNoSharedMemory(EngineFixture fixture) throws Exception {
        ViZDoomInstallation installation = fixture.getInstallation(directory);
        List<String> before = listSharedMemory();
        // Its map has starts for a deathmatch only.
        Path cfg = installation.getScenarioFile("multi_duel");
        assertThatThrownBy(() -> fixture.startEngine(installation, cfg, ViZDoomEngine.REPLY_TIMEOUT)
                        .startEpisode(1))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("ViZDoom stopped");
        // Another program's segment may exist briefly. A leaked one remains until the test times out.
        while (!before.containsAll(listSharedMemory())) {
            Thread.sleep(20);
        }
    }

    private static List<String> listSharedMemory() {
        return List.of(
                JniTransport.SHARED_MEMORY_DIRECTORY.toFile().list((shared, name) -> name.startsWith("ViZDoom")));
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void killedEngineIsReported(EngineFixture fixture) throws Exception {
        try (ViZDoomEngine game = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT)) {
            ProcessResources resources = ProcessResources.collectDescendants(ProcessHandle.current());
            game.startEpisode(1);
            resources.findEngineProcess().destroyForcibly();
            assertThatThrownBy(() -> game.advance(game.getButtons().indexOf("CROUCH"), 4))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith("ViZDoom stopped");
            resources.assertReleased();
        }
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void killedParentLeavesNoOrphan(EngineFixture fixture) throws Exception {
        ViZDoomEngine game = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT);
        ProcessResources resources = ProcessResources.collectDescendants(ProcessHandle.current());
        resources.findEngineProcess().parent().orElseThrow().destroyForcibly();
        game.close();
        resources.assertReleased();
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void hungEngineTimesOut(EngineFixture fixture) throws Exception {
        try (ViZDoomEngine game = fixture.startEngine(directory, SHORT_TIMEOUT)) {
            ProcessResources resources = ProcessResources.collectDescendants(ProcessHandle.current());
            game.startEpisode(1);
            suspendProcess(resources.findEngineProcess());
            assertThatThrownBy(() -> game.advance(game.getButtons().indexOf("CROUCH"), 4))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith("ViZDoom did not reply for 3 s");
            resources.assertReleased();
        }
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void killedJvmWithHungEngineLeaksNothing(EngineFixture fixture) throws Exception {
        fixture.getInstallation(directory);
        List<String> command = new ArrayList<>(EngineFixture.createJavaCommand(EndlessPlayer.class));
        command.addAll(
                List.of(Integer.toString(EngineFixture.createAllFixtures().indexOf(fixture)), directory.toString()));
        Process jvm = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(jvm.inputReader().readLine()).isEqualTo("playing");
            ProcessResources resources = ProcessResources.collectDescendants(jvm.toHandle());
            suspendProcess(resources.findEngineProcess());
            jvm.destroyForcibly();
            resources.assertReleased();
        } finally {
            jvm.destroyForcibly();
        }
    }

    /** A JVM that plays until it is killed. */
    static final class EndlessPlayer {
        public static void main(String[] arguments) throws Exception {
            ViZDoomEngine game = EngineFixture.createAllFixtures()
                    .get(Integer.parseInt(arguments[0]))
                    .startEngine(Path.of(arguments[1]), Duration.ofMinutes(1));
            System.out.println("playing");
            while (true) {
                game.startEpisode(1);
                game.advance(game.getButtons().indexOf("CROUCH"), 4);
            }
        }
    }
}
