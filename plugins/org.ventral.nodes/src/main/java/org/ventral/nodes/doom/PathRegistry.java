package org.ventral.nodes.doom;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.AtomicFile;
import org.ventral.core.CacheDirectory;

/**
 * Lets a port refer to a local path without storing it: the port stores a key, and the user's cache maps the key to the
 * path. So a shared workflow discloses no directory names, and an untrusted saved port cannot name an executable.
 */
final class PathRegistry {
    private PathRegistry() {}

    static String registerPath(Path path) throws IOException {
        byte[] text = path.toAbsolutePath().toString().getBytes(StandardCharsets.UTF_8);
        String key = DigestUtils.sha256Hex(text);
        AtomicFile.write(getEntryFile(key), out -> out.write(text));
        return key;
    }

    /** The path, if {@code key} was registered on this machine. */
    static @Nullable Path findPath(@Nullable String key) throws IOException {
        if (key == null || !key.matches("[0-9a-f]{64}") || !Files.isRegularFile(getEntryFile(key))) {
            return null;
        }
        return Path.of(Files.readString(getEntryFile(key)));
    }

    private static Path getEntryFile(String key) throws IOException {
        return CacheDirectory.createSubdirectory("bookmarks").resolve(key);
    }
}
