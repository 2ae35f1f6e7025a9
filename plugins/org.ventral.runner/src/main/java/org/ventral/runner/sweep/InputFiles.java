package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.ventral.nodes.SidecarFiles;

/** Lists the files that a node may read for a path setting, including the sidecar files that the setting omits. */
final class InputFiles {
    private final Path outputDirectory;

    /** Files below {@code outputDirectory} are listed only if the input itself lies there. */
    InputFiles(Path outputDirectory) {
        this.outputDirectory = outputDirectory.toAbsolutePath().normalize();
    }

    /**
     * @param input an absolute path; nothing is listed if it does not exist
     * @param isImageSet whether the setting takes a set of images, which may be split into a table and an archive
     */
    SortedSet<Path> listFiles(Path input, boolean isImageSet) throws IOException {
        SortedSet<Path> files = new TreeSet<>();
        addTree(input, files);
        if (Files.isRegularFile(input)) {
            for (Path sidecar : SidecarFiles.listPaths(input, isImageSet)) {
                if (!sidecar.startsWith(outputDirectory) || input.startsWith(outputDirectory)) {
                    addTree(sidecar, files);
                }
            }
        }
        return files;
    }

    private void addTree(Path root, Set<Path> files) throws IOException {
        if (!Files.exists(root)) {
            return;
        }
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return isExcluded(directory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isExcluded(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            // What a file manager, Python or the sweep itself writes.
            private boolean isExcluded(Path path) {
                String name = getName(path);
                return !path.equals(root)
                        && (name.startsWith(".") || name.equals("__pycache__") || path.equals(outputDirectory));
            }
        });
    }

    private static String getName(Path path) {
        return String.valueOf(path.getFileName());
    }
}
