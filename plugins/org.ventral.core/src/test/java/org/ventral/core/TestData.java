package org.ventral.core;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/** Locates test resources, and the third-party recordings, images and frames that are not in the repository. */
public final class TestData {
    private TestData() {}

    /** A path under {@code VENTRAL_TEST_DATA}, such as {@code data/cowley2023-v4}. Skips the test without it. */
    public static Path getPath(String relativePath) {
        String directory = System.getenv("VENTRAL_TEST_DATA");
        assumeTrue(directory != null && !directory.isBlank(), "VENTRAL_TEST_DATA is not set");
        return Path.of(directory, relativePath);
    }

    public static byte[] readResource(String name) throws IOException {
        return IOUtils.resourceToByteArray(name, TestData.class.getClassLoader());
    }

    /** A path in the repository. */
    public static Path getRepositoryPath(String relativePath) {
        return Path.of(System.getProperty("ventral.root"), relativePath);
    }
}
