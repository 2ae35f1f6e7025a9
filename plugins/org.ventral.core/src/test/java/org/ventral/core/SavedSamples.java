package org.ventral.core;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files that the first release wrote, which {@code saved-samples/README.md} describes. */
public final class SavedSamples {
    private SavedSamples() {}

    public static Path getPath(String fileName) {
        return TestData.getRepositoryPath("saved-samples/format-1").resolve(fileName);
    }

    /** Extracts {@code archiveName} into {@code parentDirectory}, and returns its top-level directory there. */
    public static Path extractArchive(String archiveName, Path parentDirectory) throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(getPath(archiveName));
                Stream<Path> entries = Files.walk(archive.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path target = parentDirectory.resolve(entry.toString().substring(1));
                Files.createDirectories(target.getParent());
                Files.copy(entry, target);
            }
        }
        return parentDirectory.resolve(archiveName.substring(0, archiveName.lastIndexOf('.')));
    }
}
