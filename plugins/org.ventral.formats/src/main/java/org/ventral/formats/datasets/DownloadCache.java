package org.ventral.formats.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.AtomicFile;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.http.HttpDownloader;
import org.ventral.formats.http.PartialFile;

/**
 * The cache directory of a public dataset. A file appears in it only when it is complete and its checksum matches, so runs
 * may share it. Where no checksum is published, that of the first download is stored beside the file.
 */
public final class DownloadCache {
    private static final double DOWNLOAD_PROGRESS_FRACTION = 0.95;

    private final Path directory;
    private final HttpDownloader downloader;

    public DownloadCache(Path directory) {
        this(directory, new HttpDownloader());
    }

    DownloadCache(Path directory, HttpDownloader downloader) {
        this.directory = directory;
        this.downloader = downloader;
    }

    public Path getPath(RemoteFile file) {
        return directory.resolve(file.name());
    }

    /** Downloads {@code file} unless a valid copy is cached, and returns its SHA-1. */
    public String fetchFile(RemoteFile file, Progress progress) throws IOException {
        // The first check takes no lock, so that a complete cache may be read-only.
        Optional<String> cachedSha1 = verifyCachedFile(file, progress);
        if (cachedSha1.isPresent()) {
            return cachedSha1.get();
        }
        try (PartialFile partial = PartialFile.lock(getPath(file), progress)) {
            cachedSha1 = verifyCachedFile(file, progress);
            return cachedSha1.isPresent() ? cachedSha1.get() : downloadFromAnyAddress(file, partial, progress);
        }
    }

    /** Returns the cached file's SHA-1, or empty if the file is missing or its checksum does not match. */
    private Optional<String> verifyCachedFile(RemoteFile file, Progress progress) throws IOException {
        if (!Files.exists(getPath(file))) {
            return Optional.empty();
        }
        List<String> expected = file.sha1().isEmpty() && Files.exists(getChecksumPath(file))
                ? List.of(Files.readString(getChecksumPath(file)).strip())
                : file.sha1();
        return Optional.of(computeSha1(getPath(file), file.name(), progress))
                .filter(sha1 -> expected.isEmpty() || expected.contains(sha1));
    }

    private String downloadFromAnyAddress(RemoteFile file, PartialFile partial, Progress progress) {
        String reason = "";
        for (URI address : file.addresses()) {
            try {
                return download(file, address, partial, progress);
            } catch (IOException e) {
                reason = reason.isEmpty() ? String.valueOf(e.getMessage()) : reason;
                if (e instanceof ConnectException) {
                    break; // All addresses of a file are on one host.
                }
            }
        }
        throw new InputException((Files.exists(getPath(file))
                        ? "The cached " + file.name() + " has the wrong checksum, and it"
                        : file.name())
                + " could not be downloaded (" + reason + "). Download "
                + file.addresses().get(0) + " and save it as " + getPath(file) + ".");
    }

    private String download(RemoteFile file, URI address, PartialFile partial, Progress progress) throws IOException {
        String contentType =
                downloader.download(address, partial, progress.createSubrange(0, DOWNLOAD_PROGRESS_FRACTION));
        String sha1 =
                computeSha1(partial.getPath(), file.name(), progress.createSubrange(DOWNLOAD_PROGRESS_FRACTION, 1));
        if (file.sha1().isEmpty()
                ? contentType.startsWith("text/html")
                : !file.sha1().contains(sha1)) {
            partial.discard();
            throw new IOException(file.sha1().isEmpty() ? "the server sent a web page" : "its checksum is wrong");
        }
        if (file.sha1().isEmpty()) {
            AtomicFile.write(getChecksumPath(file), out -> out.write(sha1.getBytes(StandardCharsets.US_ASCII)));
        }
        partial.commit();
        return sha1;
    }

    private Path getChecksumPath(RemoteFile file) {
        return directory.resolve(file.name() + ".sha1");
    }

    private static String computeSha1(Path path, String name, Progress progress) throws IOException {
        MessageDigest digest = DigestUtils.getSha1Digest();
        byte[] buffer = new byte[1 << 18];
        double size = (double) Files.size(path);
        long position = 0;
        try (InputStream in = Files.newInputStream(path)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                digest.update(buffer, 0, count);
                position += count;
                progress.report(position / size, "checking " + name + ", " + (position >> 20) + " MB");
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
