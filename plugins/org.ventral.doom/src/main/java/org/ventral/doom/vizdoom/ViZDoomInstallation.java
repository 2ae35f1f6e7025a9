package org.ventral.doom.vizdoom;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/**
 * A local ViZDoom installation.
 *
 * @param directory contains the engine's executable; for a Python package, the package directory
 * @param python an interpreter that can import that package, if one was found
 */
public record ViZDoomInstallation(Path directory, @Nullable String python) {
    /** The environment variable that locates ViZDoom when no setting does. */
    public static final String ENVIRONMENT_VARIABLE = "VENTRAL_VIZDOOM";

    private static final String INSTALL_HINT = "Install it with 'pip install vizdoom' and set 'vizdoom' (or "
            + ENVIRONMENT_VARIABLE + ") to that Python or its environment's directory, or use engine=embedded.";

    private static final Pattern VERSION = Pattern.compile("\\d\\.\\d+\\.[\\w.]+$");
    private static final int MAX_VERSION_LENGTH = 16;

    /** The engine's directory relative to a Python environment, a site-packages directory or a source build. */
    private static final List<String> LAYOUTS = List.of(
            ".",
            "vizdoom",
            "lib/python*/site-packages/vizdoom",
            "Lib/site-packages/vizdoom",
            "python*/vizdoom",
            "bin/python*/vizdoom",
            "build/bin/python*/vizdoom",
            "bin",
            "build/bin");

    /** Prints the package directory without importing the package or searching the working directory. */
    private static final String LOCATE_PACKAGE_SCRIPT =
            "import sys; sys.path[:] = filter(None, sys.path); import importlib.util as u, os; "
                    + "sys.stdout.buffer.write(os.path.dirname(u.find_spec('vizdoom').origin).encode())";

    /**
     * Finds ViZDoom at {@code location}: a Python interpreter or environment, the package directory, the engine's
     * executable or a source build. If it is null, uses {@link #ENVIRONMENT_VARIABLE}, or else a Python on PATH.
     */
    public static ViZDoomInstallation find(@Nullable Path location) throws IOException {
        String variable = Objects.requireNonNullElse(System.getenv(ENVIRONMENT_VARIABLE), "");
        if (location == null && variable.isBlank()) {
            for (Path python : findOnPath("python3", "python")) {
                Optional<ViZDoomInstallation> found = queryPython(python);
                if (found.isPresent()) {
                    return found.get();
                }
            }
            throw new InputException("ViZDoom was not found. " + INSTALL_HINT);
        }
        Path absolutePath = (location == null ? Path.of(variable) : location)
                .toAbsolutePath()
                .normalize();
        return findAt(absolutePath)
                .orElseThrow(() -> new InputException("There is no ViZDoom at " + absolutePath + ". " + INSTALL_HINT));
    }

    private static Optional<ViZDoomInstallation> findAt(Path location) throws IOException {
        if (!Files.isRegularFile(location)) {
            return findEngineDirectory(location)
                    .map(directory -> new ViZDoomInstallation(directory, findPython(directory)));
        }
        Path parent = Objects.requireNonNull(location.getParent());
        if (!String.valueOf(location.getFileName()).matches("python[\\d.]*(\\.exe)?")) {
            return containsEngine(parent) ? findAt(parent) : Optional.empty();
        }
        // A virtual environment's package is found without running its interpreter.
        Optional<Path> localPath = findEngineDirectory(parent.resolve("..").normalize());
        return localPath.isPresent() && localPath.get().toString().contains("site-packages")
                ? Optional.of(new ViZDoomInstallation(localPath.get(), location.toString()))
                : queryPython(location);
    }

    private static Optional<Path> findEngineDirectory(Path root) throws IOException {
        for (String layout : LAYOUTS) {
            List<Path> found = List.of(root);
            for (String part : layout.split("/")) {
                found = resolveGlob(found, part);
            }
            Optional<Path> directory =
                    found.stream().filter(ViZDoomInstallation::containsEngine).max(Comparator.naturalOrder());
            if (directory.isPresent()) {
                return directory.map(Path::normalize);
            }
        }
        return Optional.empty();
    }

    private static List<Path> resolveGlob(List<Path> directories, String glob) throws IOException {
        List<Path> children = new ArrayList<>();
        for (Path directory : directories) {
            if (!glob.contains("*")) {
                children.add(directory.resolve(glob));
            } else if (Files.isDirectory(directory)) {
                try (DirectoryStream<Path> matches = Files.newDirectoryStream(directory, glob)) {
                    matches.forEach(children::add);
                }
            }
        }
        return children;
    }

    private static boolean containsEngine(Path directory) {
        return Files.isRegularFile(directory.resolve("vizdoom.pk3"));
    }

    private static Optional<ViZDoomInstallation> queryPython(Path python) throws IOException {
        if (!Files.isExecutable(python)) {
            return Optional.empty();
        }
        Process process = new ProcessBuilder(python.toString(), "-c", LOCATE_PACKAGE_SCRIPT)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            if (!process.waitFor(ViZDoomEngine.REPLY_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    || process.exitValue() != 0) {
                return Optional.empty();
            }
            Path directory = Path.of(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            return Optional.of(new ViZDoomInstallation(directory, python.toString()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            process.destroyForcibly();
        }
    }

    /** The interpreter of the environment that contains the package, or else one of the same version on PATH. */
    private static @Nullable String findPython(Path directory) {
        if (!Files.isRegularFile(directory.resolve("__init__.py"))) {
            return null;
        }
        String versionedName = directory.toString().replaceAll(".*(python3\\.\\d+).*|.+", "$1");
        Stream<Path> localPath = Stream.of(
                        "../../../../bin/python", "../../../Scripts/python.exe", "../../../python.exe")
                .map(python -> directory.resolve(python).normalize());
        return Stream.concat(localPath, findOnPath(versionedName, "python3", "python").stream())
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .findFirst()
                .orElse(null);
    }

    private static List<Path> findOnPath(String... programs) {
        String[] directories =
                Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator);
        return Stream.of(programs)
                .flatMap(program -> Stream.of(directories)
                        .flatMap(directory ->
                                Stream.of(new File(directory, program), new File(directory, program + ".exe")))
                        .filter(File::isFile)
                        .limit(1))
                .map(file -> file.toPath().toAbsolutePath())
                .toList();
    }

    /** The .cfg file of a scenario that ViZDoom ships, such as {@code deadly_corridor}. */
    public Path getScenarioFile(String name) {
        return findDataFile("scenarios/" + name + ".cfg")
                .orElseThrow(() -> new InputException("ViZDoom has no scenario named '" + name
                        + "'. Give the name of a file in its scenarios directory, or the path of your own .cfg file."));
    }

    Path getExecutable() {
        return directory.resolve("vizdoom");
    }

    /** The version in the executable's banner, such as "1.3.4 (ZDOOM 2.8.1+)", read without starting it. */
    Optional<String> readEngineVersion() throws IOException {
        String contents = Files.isRegularFile(getExecutable())
                ? Files.readString(getExecutable(), StandardCharsets.ISO_8859_1)
                : "";
        int end = contents.indexOf(" (ZDOOM ");
        Matcher version = VERSION.matcher(contents).region(Math.max(0, end - MAX_VERSION_LENGTH), Math.max(0, end));
        return version.find() ? Optional.of(version.group()) : Optional.empty();
    }

    /** The IWAD. As in ViZDoom, a user's doom2.wad takes precedence over Freedoom. */
    Path getGameWad() {
        return findDataFile("doom2.wad")
                .or(() -> findDataFile("freedoom2.wad"))
                .orElseThrow(() ->
                        new InputException("The ViZDoom in " + directory + " has no freedoom2.wad. " + INSTALL_HINT));
    }

    /** A file of the package, or of the source tree around a build. */
    Optional<Path> findDataFile(String name) {
        return Stream.of(".", "..", "../src", "../..", "../../src")
                .map(location -> directory.resolve(location).resolve(name).normalize())
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
