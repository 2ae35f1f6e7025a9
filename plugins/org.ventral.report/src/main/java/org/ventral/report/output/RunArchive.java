package org.ventral.report.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The directories {@code earlier/1}, {@code earlier/2}, ... of an output directory, which keep superseded runs. */
final class RunArchive {
    static final String DIRECTORY_NAME = "earlier";

    private static final String RUN_ID_FILE = ".ventral-run";

    private RunArchive() {}

    /**
     * The directory to which the files {@code names} of run {@code runId} move. A run's models and results are
     * superseded by different nodes, so this reuses the run's last directory unless it has one of {@code names}.
     */
    static Path prepareDirectory(Path outputDirectory, String runId, List<String> names) throws IOException {
        Path root = outputDirectory.resolve(DIRECTORY_NAME);
        OutputTransaction.createDirectory(root);
        List<Integer> numbers;
        try (Stream<Path> children = Files.list(root)) {
            numbers = children.map(child -> String.valueOf(child.getFileName()))
                    .filter(name -> name.matches("\\d{1,9}"))
                    .map(Integer::valueOf)
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
        for (int number : numbers) {
            Path directory = root.resolve(Integer.toString(number));
            Path runIdFile = directory.resolve(RUN_ID_FILE);
            if (Files.isRegularFile(runIdFile) && Files.readString(runIdFile).equals(runId)) {
                if (names.stream().map(directory::resolve).noneMatch(ResultDirectory::exists)) {
                    return directory;
                }
                break;
            }
        }
        Path directory = root.resolve(Integer.toString(numbers.isEmpty() ? 1 : numbers.get(0) + 1));
        Files.writeString(Files.createDirectory(directory).resolve(RUN_ID_FILE), runId);
        return directory;
    }

    /** Moves the files {@code names} in their order, keeping their relative paths. Never overwrites. */
    static void moveFiles(Path outputDirectory, List<String> names, Path target) throws IOException {
        for (String name : names) {
            OutputTransaction.createDirectory(
                    Objects.requireNonNull(target.resolve(name).getParent()));
            Files.move(outputDirectory.resolve(name), target.resolve(name));
        }
    }
}
