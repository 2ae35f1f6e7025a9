package org.ventral.doom.vizdoom;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A transport and its engine: a test double or a real ViZDoom.
 *
 * @param location the path of the real ViZDoom; empty if none is configured
 */
record EngineFixture(boolean usesJni, boolean isReal, String location) {
    /** Lists installations to test beside that of VENTRAL_VIZDOOM, separated as in PATH. */
    private static final String INSTALLATIONS_VARIABLE = "VENTRAL_TEST_VIZDOOM";

    static final String ALL_FIXTURES = "org.ventral.doom.vizdoom.EngineFixture#createAllFixtures";
    static final String FAKE_FIXTURES = "org.ventral.doom.vizdoom.EngineFixture#createFakeFixtures";
    static final String REAL_FIXTURES = "org.ventral.doom.vizdoom.EngineFixture#createRealFixtures";

    /** The .cfg file for {@link FakeEngine}. */
    static final String FAKE_SCENARIO_CFG = """
            available_buttons = { ATTACK USE JUMP CROUCH ZOOM }
            episode_start_time = 5
            episode_timeout = 10
            living_reward = -0.25
            death_penalty = 100
            """;

    static List<EngineFixture> createAllFixtures() throws IOException {
        return Stream.concat(createFakeFixtures().stream(), createRealFixtures().stream())
                .toList();
    }

    static List<EngineFixture> createFakeFixtures() {
        return List.of(new EngineFixture(true, false, ""), new EngineFixture(false, false, ""));
    }

    /**
     * Each installation with each transport that supports its version. Without installations, one fixture that is
     * skipped.
     */
    static List<EngineFixture> createRealFixtures() throws IOException {
        List<String> locations = Stream.of(ViZDoomInstallation.ENVIRONMENT_VARIABLE, INSTALLATIONS_VARIABLE)
                .flatMap(
                        name -> Stream.of(System.getenv().getOrDefault(name, "").split(File.pathSeparator)))
                .filter(location -> !location.isBlank())
                .distinct()
                .toList();
        List<EngineFixture> fixtures = new ArrayList<>();
        for (String location : locations) {
            if (!isNewerThanJniTransport(ViZDoomInstallation.find(Path.of(location)))) {
                fixtures.add(new EngineFixture(true, true, location));
            }
            fixtures.add(new EngineFixture(false, true, location));
        }
        return fixtures.isEmpty() ? List.of(new EngineFixture(false, true, "")) : fixtures;
    }

    /**
     * Reads pip's metadata, so that a defect in the transport's version check fails its tests instead of skipping them.
     */
    static boolean isNewerThanJniTransport(ViZDoomInstallation installation) throws IOException {
        try (Stream<Path> siblings = Files.list(installation.directory().getParent())) {
            return siblings.anyMatch(
                    path -> path.getFileName().toString().matches("vizdoom-(?!1\\.[12]\\.).*\\.dist-info"));
        }
    }

    /** Skips the test if this fixture cannot run. */
    ViZDoomInstallation getInstallation(Path directory) throws IOException {
        assumeTrue(!usesJni() || MessageQueue.isAvailable(), "the JNI library was not built");
        assumeTrue(!isReal() || !location.isEmpty(), ViZDoomInstallation.ENVIRONMENT_VARIABLE + " is not set");
        ViZDoomInstallation installation =
                isReal() ? ViZDoomInstallation.find(Path.of(location)) : createFakeInstallation(directory, "1.2.4");
        assumeTrue(usesJni() || installation.python() != null, "there is no Python");
        return installation;
    }

    /** A Python package that contains both test doubles. */
    static ViZDoomInstallation createFakeInstallation(Path directory, String engineVersion) throws IOException {
        Path packageDirectory = directory.resolve("site packages/vizdoom");
        if (Files.notExists(packageDirectory)) {
            Files.createFile(Files.createDirectories(packageDirectory).resolve("vizdoom.pk3"));
            Files.createFile(packageDirectory.resolve("freedoom2.wad"));
            try (InputStream module = EngineFixture.class.getResourceAsStream("fake_vizdoom.py")) {
                Files.copy(module, packageDirectory.resolve("__init__.py"));
            }
            String javaCommand = "'" + String.join("' '", createJavaCommand(FakeEngine.class)) + "' " + engineVersion;
            Files.writeString(packageDirectory.resolve("vizdoom"), "#!/bin/sh\nexec " + javaCommand + " \"$@\"\n")
                    .toFile()
                    .setExecutable(true);
        }
        return ViZDoomInstallation.find(packageDirectory);
    }

    static List<String> createJavaCommand(Class<?> mainClass) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName());
    }

    /** Starts the fake scenario, or simpler_basic in real ViZDoom. */
    ViZDoomEngine startEngine(Path directory, Duration timeout) throws Exception {
        ViZDoomInstallation installation = getInstallation(directory);
        Path cfg = isReal()
                ? installation.getScenarioFile("simpler_basic")
                : Files.writeString(directory.resolve("fake.cfg"), FAKE_SCENARIO_CFG);
        return startEngine(installation, cfg, timeout);
    }

    ViZDoomEngine startEngine(ViZDoomInstallation installation, Path cfg, Duration timeout) throws Exception {
        ScenarioFile scenario = new ScenarioFile(cfg, installation);
        EngineTransport transport = usesJni()
                ? new JniTransport(installation, scenario, timeout)
                : new PythonTransport(installation, installation.python(), scenario, timeout);
        return new ViZDoomEngine(transport, scenario);
    }
}
