package org.ventral.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The persistent directory for downloads and checkpoints: {@code VENTRAL_CACHE}, or else {@code ~/.cache/ventral}. */
public final class CacheDirectory {
    private CacheDirectory() {}

    /** Returns the subdirectory {@code name}, which is created if it is missing. Other processes may be using it. */
    public static Path createSubdirectory(String name) throws IOException {
        String configuredRoot = System.getenv("VENTRAL_CACHE");
        Path root = configuredRoot == null || configuredRoot.isBlank()
                ? Path.of(System.getProperty("user.home"), ".cache", "ventral")
                : Path.of(configuredRoot);
        return Files.createDirectories(root.resolve(name));
    }
}
