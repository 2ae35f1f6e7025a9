package org.ventral.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The KNIME at {@code knime.home}, started with the bundles of the update site that was just built as drop-ins. */
final class KnimeInstallation {
    static final Path ROOT = Path.of(System.getProperty("ventral.root"));

    private static final Path TARGET = ROOT.resolve("knime-checks/target");
    private static final Path DROP_INS = createDropIns();

    private KnimeInstallation() {}

    /** Runs an application in a workspace below {@code directory}, and returns its output. It must exit with 0. */
    static String runApplication(Path directory, String application, List<String> arguments) throws Exception {
        return runApplication(directory, DROP_INS, application, arguments);
    }

    /** Copies the drop-ins to {@code destination}, except the bundles whose names contain {@code text}. */
    static Path copyDropInsWithout(String text, Path destination) throws IOException {
        FileUtils.copyDirectory(
                DROP_INS.toFile(),
                destination.toFile(),
                file -> !DROP_INS.relativize(file.toPath())
                        .getName(0)
                        .toString()
                        .contains(text));
        return destination;
    }

    static String runApplication(Path directory, Path dropIns, String application, List<String> arguments)
            throws Exception {
        Path home = Path.of(System.getProperty("knime.home"));
        Path launcher = Stream.of("knime", "knime.exe", "../MacOS/knime")
                .map(home::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no knime launcher in " + home));
        List<String> command = new ArrayList<>(List.of(launcher.toString(), "-nosplash", "--launcher.suppressErrors"));
        command.addAll(List.of("-application", application));
        command.addAll(List.of("-data", createWorkspace(directory).toString()));
        command.addAll(arguments);
        command.addAll(List.of(
                "--launcher.appendVmargs",
                "-vmargs",
                "-Xmx2048m",
                "-Dorg.eclipse.equinox.p2.reconciler.dropins.directory=" + dropIns,
                "-Dventral.root=" + ROOT));
        return runCommand(command, directory);
    }

    /** Outside the desktop, KNIME sends usage statistics unless the workspace's preferences forbid it. */
    private static Path createWorkspace(Path directory) throws IOException {
        Path workspace = Files.createTempDirectory(directory, "workspace");
        Path settings =
                Files.createDirectories(workspace.resolve(".metadata/.plugins/org.eclipse.core.runtime/.settings"));
        Files.writeString(settings.resolve("org.knime.workbench.core.prefs"), "knime.sendAnonymousStatistics=false\n");
        return workspace;
    }

    /** Uses a separate cache directory, so that no run resumes from another's checkpoint. */
    static String runCommand(List<String> command, Path directory) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment()
                .put(
                        "VENTRAL_CACHE",
                        Files.createTempDirectory(directory, "cache").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(command + "\n" + output).isZero();
        return output;
    }

    private static Path createDropIns() {
        Path directory = TARGET.resolve("dropins");
        try {
            FileUtils.deleteDirectory(directory.toFile());
            FileUtils.copyDirectory(
                    ROOT.resolve("update-site/target/repository/plugins").toFile(), directory.toFile());
            FileUtils.copyDirectory(
                    TARGET.resolve("test-classes").toFile(),
                    directory.resolve("org.ventral.checks").toFile());
        } catch (IOException e) {
            throw new AssertionError("Build the update site first: mvn verify -Dknime.home=DIR", e);
        }
        return directory;
    }
}
