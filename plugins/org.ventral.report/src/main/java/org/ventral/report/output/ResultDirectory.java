package org.ventral.report.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Objects;
import org.ventral.core.InputException;

/** An output directory. Ventral moves only files that it wrote there, and overwrites none. */
public final class ResultDirectory {
    public static final String FIGURES_DIRECTORY = "figures";
    public static final String MAPS_DIRECTORY = "maps";

    private final Path path;
    private final OutputManifest manifest;

    /** Reads the manifest of {@code path}. The directory need not exist, and nothing is written. */
    public ResultDirectory(Path path) throws IOException {
        this.path = path;
        this.manifest = OutputManifest.read(path);
    }

    /** Checks that the files {@code names}, which are relative paths with forward slashes, can be written. */
    public void checkWritableFiles(Collection<String> names) throws IOException {
        checkWritable(path);
        checkWritable(path.resolve(FIGURES_DIRECTORY));
        checkWritable(path.resolve(RunArchive.DIRECTORY_NAME));
        for (String name : names) {
            checkWritable(
                    Objects.requireNonNull(path.toAbsolutePath().resolve(name).getParent()));
            if (!isAvailable(name)) {
                throw new InputException(path.resolve(name) + " was not written by Ventral, so it will not be"
                        + " overwritten. Move it, or choose another output directory.");
            }
        }
    }

    /** Whether {@code name} is unused, or belongs to the previous results, which will be archived. */
    public boolean isAvailable(String name) throws IOException {
        return !exists(path.resolve(name)) || manifest.getFileNames().contains(name);
    }

    /** Whether the file {@code name} exists and matches the manifest. */
    public boolean isUnmodified(String name) throws IOException {
        return manifest.isUnmodified(path, name);
    }

    OutputManifest getManifest() {
        return manifest;
    }

    static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    private static void checkWritable(Path directory) {
        Path existingAncestor = directory.toAbsolutePath();
        while (!exists(existingAncestor) && existingAncestor.getParent() != null) {
            existingAncestor = existingAncestor.getParent();
        }
        if (!Files.isDirectory(existingAncestor)) {
            throw new InputException(
                    existingAncestor + " is not a directory. Move it, or choose another output directory.");
        }
        if (!Files.isWritable(existingAncestor)) {
            throw new InputException("The directory " + existingAncestor
                    + " is read-only. Change its permissions, or choose another output directory.");
        }
    }
}
