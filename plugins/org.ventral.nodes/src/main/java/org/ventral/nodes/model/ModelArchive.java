package org.ventral.nodes.model;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The file of a port that carries several models: a zip whose entry {@code models/N.zip} is the file that model N has
 * on a port of its own. A model's hash therefore does not depend on the other models.
 */
final class ModelArchive {
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private ModelArchive() {}

    static void write(List<Path> modelFiles, Path archive) throws IOException {
        try (ZipOutputStream zip =
                new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive), 1 << 16))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (int i = 0; i < modelFiles.size(); i++) {
                ZipEntry entry = new ZipEntry(getEntryName(i));
                entry.setTimeLocal(ENTRY_TIME);
                zip.putNextEntry(entry);
                Files.copy(modelFiles.get(i), zip);
            }
        }
    }

    /** Copies the models into {@code directory}, and returns their files in order. */
    static List<Path> extractAll(Path archive, Path directory) throws IOException {
        List<Path> modelFiles = new ArrayList<>();
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            while (zip.getEntry(getEntryName(modelFiles.size())) != null) {
                Path file = directory.resolve("model-" + modelFiles.size() + ".zip");
                try (InputStream in = zip.getInputStream(zip.getEntry(getEntryName(modelFiles.size())))) {
                    Files.copy(in, file);
                }
                modelFiles.add(file);
            }
        }
        return modelFiles;
    }

    private static String getEntryName(int index) {
        return "models/" + index + ".zip";
    }
}
