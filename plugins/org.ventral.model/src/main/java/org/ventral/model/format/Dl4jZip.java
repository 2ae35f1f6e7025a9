package org.ventral.model.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipFile;

/** The layout of the zip that Deeplearning4j's {@code ModelSerializer} reads and writes. */
public final class Dl4jZip {
    public static final String CONFIGURATION = "configuration.json";
    public static final String COEFFICIENTS = "coefficients.bin";
    public static final String NORMALIZER = "normalizer.bin";

    private Dl4jZip() {}

    /** False for Ventral's own zip, which has these entries too. */
    public static boolean isSavedByDeeplearning4j(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getEntry(CONFIGURATION) != null
                    && zip.getEntry(COEFFICIENTS) != null
                    && zip.getEntry(VentralZipFormat.MANIFEST) == null;
        } catch (IOException e) {
            return false;
        }
    }
}
