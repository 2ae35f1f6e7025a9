package org.ventral.nodes.train;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.ventral.core.CacheDirectory;

/** The build's cache directory, which persists between test runs. */
final class TestCache {
    private TestCache() {}

    static void clear() throws IOException {
        Path checkpoints = CacheDirectory.createSubdirectory("checkpoints");
        assumeTrue(checkpoints.endsWith("target/cache/checkpoints"), "VENTRAL_CACHE is not the build's");
        FileUtils.cleanDirectory(checkpoints.toFile());
    }
}
