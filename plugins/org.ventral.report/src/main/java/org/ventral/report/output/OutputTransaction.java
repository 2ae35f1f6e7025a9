package org.ventral.report.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.FileUtils;
import org.ventral.core.AtomicFile;

/**
 * Writes one run's files to a {@link ResultDirectory}. All files are staged before the commit, so a full disk or a
 * cancellation leaves the previous results unchanged. Superseded files move to the {@link RunArchive}. A lock
 * serializes the transactions on one directory.
 */
public final class OutputTransaction implements AutoCloseable {
    /** Identifies the models and results of one run. The runner executes one run per process. */
    private static final String PROCESS_RUN_ID = UUID.randomUUID().toString();

    private static final String STAGING_DIRECTORY = ".ventral-stage";
    private static final String LOCK_FILE = ".ventral-lock";

    /** A file lock excludes only other processes. */
    private static final ReentrantLock PROCESS_LOCK = new ReentrantLock();

    private final Path outputDirectory;
    private final String runId;
    private final FileChannel lockChannel;
    private final List<OutputManifest.Entry> stagedEntries = new ArrayList<>();

    /** Creates {@code outputDirectory}, and blocks until its lock is acquired. */
    public OutputTransaction(Path outputDirectory) throws IOException {
        this(outputDirectory, PROCESS_RUN_ID);
    }

    OutputTransaction(Path outputDirectory, String runId) throws IOException {
        this.outputDirectory = outputDirectory;
        this.runId = runId;
        createDirectory(outputDirectory);
        lockChannel = FileChannel.open(
                outputDirectory.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        PROCESS_LOCK.lock();
        try {
            lockChannel.lock();
            FileUtils.deleteDirectory(outputDirectory.resolve(STAGING_DIRECTORY).toFile());
        } catch (IOException | RuntimeException e) {
            releaseLocks();
            throw e;
        }
    }

    /**
     * Writes {@code content} to the model file {@code file}. Returns the archive path of the file that it supersedes,
     * if any.
     */
    public static Optional<Path> writeModel(Path file, AtomicFile.Content content) throws IOException {
        Path directory = Objects.requireNonNullElse(file.getParent(), Path.of(""));
        try (OutputTransaction transaction = new OutputTransaction(directory)) {
            return transaction.replaceModel(String.valueOf(file.getFileName()), content);
        }
    }

    Optional<Path> replaceModel(String name, AtomicFile.Content content) throws IOException {
        Path stagedModel = outputDirectory.resolve(STAGING_DIRECTORY).resolve(name);
        AtomicFile.write(stagedModel, content);
        OutputManifest manifest = OutputManifest.read(outputDirectory);
        Optional<Path> archivedModel = Optional.empty();
        if (ResultDirectory.exists(outputDirectory.resolve(name))) {
            Path archiveDirectory =
                    RunArchive.prepareDirectory(outputDirectory, manifest.getModelRunId(name), List.of(name));
            RunArchive.moveFiles(outputDirectory, List.of(name), archiveDirectory);
            archivedModel = Optional.of(archiveDirectory.resolve(name));
        }
        manifest.withModel(name, runId).write(outputDirectory);
        Files.move(stagedModel, outputDirectory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        return archivedModel;
    }

    public void stageFile(String name, AtomicFile.Content content) throws IOException {
        Path file = getStagedFile(stagedEntries.size());
        AtomicFile.write(file, content);
        stagedEntries.add(OutputManifest.Entry.of(name, file));
    }

    public void stageFile(String name, byte[] content) throws IOException {
        stageFile(name, out -> out.write(content));
    }

    /**
     * Archives the previous results, then moves the staged files to their final paths in staging order. Stage the file
     * that marks a completed run last.
     *
     * @return the archive directory of the previous results, if there were any
     */
    public Optional<Path> commit() throws IOException {
        ResultDirectory directory = new ResultDirectory(outputDirectory);
        List<String> names =
                stagedEntries.stream().map(OutputManifest.Entry::name).toList();
        directory.checkWritableFiles(names);
        for (String name : names) {
            createDirectory(Objects.requireNonNull(
                    outputDirectory.toAbsolutePath().resolve(name).getParent()));
        }
        Optional<Path> archiveDirectory = archivePreviousResults(directory.getManifest());
        // The manifest is written first, so that the next run recognizes these files after a crash during the moves.
        directory.getManifest().withResults(stagedEntries, runId).write(outputDirectory);
        for (int i = 0; i < names.size(); i++) {
            Files.move(getStagedFile(i), outputDirectory.resolve(names.get(i)), StandardCopyOption.ATOMIC_MOVE);
        }
        return archiveDirectory;
    }

    private Optional<Path> archivePreviousResults(OutputManifest manifest) throws IOException {
        List<String> names = new ArrayList<>(manifest.getFileNames());
        names.removeIf(name -> !ResultDirectory.exists(outputDirectory.resolve(name)));
        if (names.isEmpty()) {
            return Optional.empty();
        }
        // The marker of a completed run is moved first.
        Collections.reverse(names);
        Path archiveDirectory = RunArchive.prepareDirectory(outputDirectory, manifest.getResultsRunId(), names);
        manifest.write(archiveDirectory);
        RunArchive.moveFiles(outputDirectory, names, archiveDirectory);
        return Optional.of(archiveDirectory);
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteQuietly(outputDirectory.resolve(STAGING_DIRECTORY).toFile());
        releaseLocks();
    }

    private void releaseLocks() throws IOException {
        try {
            lockChannel.close();
        } finally {
            PROCESS_LOCK.unlock();
        }
    }

    private Path getStagedFile(int index) {
        return outputDirectory.resolve(STAGING_DIRECTORY).resolve(Integer.toString(index));
    }

    /** On Java 17, {@code createDirectories} throws for a symbolic link to a directory. */
    static void createDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
    }
}
