package org.ventral.runner.workflow;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.ventral.core.InputException;

/** A {@code .knwf} file: a zip of the workflow's directory. */
final class WorkflowArchive {
    private static final int MAX_COMPRESSION_RATIO = 200;
    private static final long BASE_LIMIT_BYTES = 256L << 20;

    private WorkflowArchive() {}

    /**
     * Returns the extracted workflow's directory. The nodes' saved outputs are skipped, as every node is re-executed.
     */
    static Path unpack(Path archive, Path temporaryDirectory) throws IOException {
        Path target = Files.createTempDirectory(temporaryDirectory, "workflow");
        long remainingBytes = BASE_LIMIT_BYTES + MAX_COMPRESSION_RATIO * Files.size(archive);
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            List<? extends ZipEntry> entries = Collections.list(zip.entries());
            for (ZipEntry entry : entries) {
                Path file = target.resolve(entry.getName()).normalize();
                if (!file.startsWith(target)) {
                    throw new InputException(
                            archive.getFileName() + " contains an entry outside its directory: " + entry);
                }
                if (entry.isDirectory() || isNodeOutput(entry.getName())) {
                    continue;
                }
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                try (InputStream in = BoundedInputStream.builder()
                        .setInputStream(zip.getInputStream(entry))
                        .setMaxCount(remainingBytes)
                        .get()) {
                    remainingBytes -= Files.copy(in, file);
                }
                if (remainingBytes == 0) {
                    throw new InputException(archive.getFileName() + " expands to more than " + MAX_COMPRESSION_RATIO
                            + " times its size. Unpack it yourself if you trust it.");
                }
            }
            return entries.stream()
                    .map(entry -> target.resolve(entry.getName()).normalize())
                    .filter(file -> file.endsWith(Workflow.FILE_NAME))
                    .min(Comparator.comparingInt(Path::getNameCount))
                    .map(Path::getParent)
                    .orElse(target);
        } catch (ZipException | IllegalArgumentException e) {
            throw new InputException(
                    archive.getFileName() + " is neither a workflow directory nor a complete .knwf file.", e);
        }
    }

    /** A node's subdirectories hold its saved outputs, or the nodes of a metanode or component. */
    private static boolean isNodeOutput(String name) {
        return name.matches(".*\\(#\\d+\\)/.+/.+") && !name.matches(".*/(settings\\.xml|workflow\\.knime)");
    }
}
