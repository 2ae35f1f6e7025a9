package org.ventral.formats.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.AtomicFile;

/**
 * A repository's directory in the hub's cache. {@code blobs/HASH} holds a file's content, {@code snapshots/COMMIT/NAME}
 * links to it, and {@code refs/REVISION} holds a branch's or a tag's commit.
 */
final class RepositoryCache {
    /** Git's SHA-1 of a small file, or the SHA-256 of a large one. */
    static final Pattern BLOB_HASH = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

    private static final int GIT_HASH_LENGTH = 40;

    private final HubReference reference;
    private final Path directory;

    RepositoryCache(HubEnvironment environment, HubReference reference) {
        this.reference = reference;
        directory = environment
                .getCacheDirectory()
                .toAbsolutePath()
                .resolve("models--" + reference.owner() + "--" + reference.name());
    }

    /** The commit that the revision had when it was last downloaded. */
    Optional<String> findCommit() throws IOException {
        String commit = reference.revision();
        if (!reference.isPinned() && Files.isRegularFile(getRefPath())) {
            commit = Files.readString(getRefPath()).strip();
        }
        return Optional.of(commit)
                .filter(HubReference::isCommit)
                .filter(hash -> Files.isDirectory(getSnapshotDirectory(hash)));
    }

    void saveCommit(String commit) throws IOException {
        if (!reference.isPinned() && !findCommit().equals(Optional.of(commit))) {
            AtomicFile.write(getRefPath(), out -> out.write(commit.getBytes(UTF_8)));
        }
    }

    Path getSnapshotDirectory(String commit) {
        return directory.resolve("snapshots").resolve(commit);
    }

    Path getBlobPath(String hash) {
        return directory.resolve("blobs").resolve(hash);
    }

    /** Whether {@code file} exists and, if it links to a blob, still has the blob's hash. */
    static boolean isIntact(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        String blobName = Files.isSymbolicLink(file)
                ? String.valueOf(Files.readSymbolicLink(file).getFileName())
                : "";
        return !BLOB_HASH.matcher(blobName).matches() || hasHash(file, blobName);
    }

    static boolean hasHash(Path file, String hash) throws IOException {
        MessageDigest digest = hash.length() == GIT_HASH_LENGTH
                ? DigestUtils.updateDigest(DigestUtils.getSha1Digest(), "blob " + Files.size(file) + "\0")
                : DigestUtils.getSha256Digest();
        return HexFormat.of().formatHex(DigestUtils.digest(digest, file)).equals(hash);
    }

    /** Makes {@code file} a relative link to {@code blob}. Where links are not permitted, as on Windows, it copies. */
    static void linkBlob(Path blob, Path file) throws IOException {
        Path parent = Files.createDirectories(Objects.requireNonNull(file.getParent()));
        if (isIntact(file)) {
            return;
        }
        Files.deleteIfExists(file);
        try {
            Files.createSymbolicLink(file, parent.relativize(blob));
        } catch (FileSystemException | UnsupportedOperationException e) {
            AtomicFile.write(file, out -> Files.copy(blob, out));
        }
    }

    private Path getRefPath() {
        return directory.resolve("refs").resolve(reference.revision());
    }
}
