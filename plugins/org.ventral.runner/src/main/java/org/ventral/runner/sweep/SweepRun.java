package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ventral.core.AtomicFile;
import org.ventral.nodes.results.ResultWriter;
import org.ventral.runner.workflow.Workflow;

/**
 * One run of a sweep.
 *
 * @param values the varied keys and their values, as the merged tables show them
 * @param workflow with those values assigned, and its writers redirected to {@code directory}
 */
public record SweepRun(
        int index, Map<String, String> values, Workflow workflow, Path directory, RunFingerprint fingerprint) {
    /** Executes a run's workflow in one of the hosts, and throws if it fails. */
    public interface Executor {
        void executeRun(SweepRun sweepRun) throws IOException;
    }

    public String formatTitle() {
        return values.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    /** Whether it finished with the current settings and input files. */
    public boolean isFinished() throws IOException {
        return Files.exists(getMarkerFile())
                && Files.readString(getMarkerFile()).equals(fingerprint.computeHash(workflow));
    }

    /** Executes the run unless it is finished. Blocks while another process holds its lock. */
    public void executeIfPending(Executor executor) throws IOException {
        Path lock = Files.createDirectories(directory).resolve(".lock");
        try (FileChannel lockChannel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lockChannel.lock();
            if (!isFinished()) {
                // Before the run, so that an input that changes meanwhile invalidates it.
                byte[] hash = fingerprint.computeHash(workflow).getBytes(StandardCharsets.UTF_8);
                Files.deleteIfExists(getMarkerFile());
                executor.executeRun(this);
                AtomicFile.write(getMarkerFile(), out -> out.write(hash));
            }
        }
    }

    /** The output directories of its Result Writers. */
    List<Path> getResultDirectories() {
        return workflow.getNodeSummaries().stream()
                .filter(node -> node.definition().orElse(null) instanceof ResultWriter)
                .map(node -> Path.of(node.settings().getOrDefault(Workflow.OUTPUT_KEY, directory.toString())))
                .distinct()
                .toList();
    }

    private Path getMarkerFile() {
        return directory.resolve(".finished");
    }
}
