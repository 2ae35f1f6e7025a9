package org.ventral.formats.hub;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.http.HttpStatusException;
import org.ventral.formats.http.PartialFile;

/**
 * One commit of a repository, whose files are downloaded on demand. A file enters the cache only when it has the hash
 * that the hub states, so processes may share the cache, and a complete cache may be read-only.
 */
public final class HubSnapshot {
    private static final Set<Integer> NO_ACCESS_STATUS_CODES = Set.of(401, 403, 404);

    private final HubEnvironment environment;
    private final HubReference reference;
    private final RepositoryCache cache;
    private final Progress progress;
    private final Set<String> verifiedFiles = new HashSet<>();
    private final String commit;

    /** Null until it is needed. */
    private HubApi.@Nullable Listing listing;
    /** Why {@link #listing} has only the cached files; null if it is the hub's. */
    private @Nullable String offlineReason;

    /** Resolves the revision. A commit that is cached needs no request. */
    public HubSnapshot(HubEnvironment environment, HubReference reference, Progress progress) throws IOException {
        this.environment = environment;
        this.reference = reference;
        this.progress = progress;
        cache = new RepositoryCache(environment, reference);
        commit = reference.isPinned() ? reference.revision() : getListing().commit();
    }

    /** The cached files of the revision as it was last downloaded. It sends no request. */
    public static Optional<Path> findCachedDirectory(HubEnvironment environment, HubReference reference)
            throws IOException {
        RepositoryCache cache = new RepositoryCache(environment, reference);
        return cache.findCommit().map(cache::getSnapshotDirectory);
    }

    public String getCommit() {
        return commit;
    }

    /** Present if the hub was not asked or not reached, so that files which are not cached appear to be missing. */
    public Optional<String> findOfflineReason() {
        return Optional.ofNullable(offlineReason);
    }

    /** Whether a branch or a tag was resolved from the cache because the hub could not be reached. */
    public boolean isStale() {
        return offlineReason != null && !environment.isOffline() && !reference.isPinned();
    }

    /** Paths relative to the repository, with slashes. */
    public List<String> listFiles() throws IOException {
        return getListing().fileNames();
    }

    /** Returns the file's path in the cache, or empty if the repository has no such file. */
    public Optional<Path> fetchFile(String fileName) throws IOException {
        Path file = cache.getSnapshotDirectory(commit).resolve(fileName);
        if (!verifiedFiles.contains(fileName) && !RepositoryCache.isIntact(file)) {
            if (!listFiles().contains(fileName)) {
                return Optional.empty();
            }
            if (offlineReason != null) {
                throw new InputException(
                        "The cached " + fileName + " has the wrong checksum, and " + offlineReason + ".");
            }
            try {
                downloadFile(fileName, file);
            } catch (HttpStatusException e) {
                throw createDownloadError(
                        fileName,
                        e,
                        NO_ACCESS_STATUS_CODES.contains(e.getStatusCode())
                                ? " If the repository is gated, accept its terms on the hub and set HF_TOKEN."
                                : "");
            } catch (FileSystemException e) {
                throw createDownloadError(fileName, e, " Set HF_HOME to a writable directory with enough space.");
            } catch (IOException e) {
                throw createDownloadError(fileName, e, "");
            }
        }
        verifiedFiles.add(fileName);
        return Optional.of(file);
    }

    /** Makes this commit the one that the revision has offline. Call it once all required files are cached. */
    public void saveRevision() throws IOException {
        cache.saveCommit(commit);
    }

    private void downloadFile(String fileName, Path file) throws IOException {
        HubApi api = new HubApi(environment, reference);
        String hash = api.requestHash(commit, fileName, progress);
        Path blob = cache.getBlobPath(hash);
        Progress fileProgress = createFileProgress(hash, reference.getRepository() + "/" + fileName);
        try (PartialFile partial = PartialFile.lock(blob, fileProgress)) {
            if (!Files.exists(blob) || !RepositoryCache.hasHash(blob, hash)) {
                api.downloadFile(commit, fileName, partial, fileProgress);
                if (!RepositoryCache.hasHash(partial.getPath(), hash)) {
                    partial.discard();
                    throw new IOException("its checksum is wrong");
                }
                partial.commit();
            }
            RepositoryCache.linkBlob(blob, file);
        }
    }

    /** The downloader's messages name the blob. */
    private Progress createFileProgress(String hash, String displayName) {
        return new Progress() {
            @Override
            public void report(double fraction, String message) {
                progress.report(fraction, message.replace(hash, displayName));
            }

            @Override
            public void checkCancelled() {
                progress.checkCancelled();
            }
        };
    }

    private HubApi.Listing getListing() throws IOException {
        if (listing == null) {
            listing = environment.isOffline() ? listCachedFiles("HF_HUB_OFFLINE is set") : requestListing();
        }
        return listing;
    }

    private HubApi.Listing requestListing() throws IOException {
        HubApi api = new HubApi(environment, reference);
        try {
            return api.requestListing(progress);
        } catch (IOException e) {
            if (e instanceof HttpStatusException status && NO_ACCESS_STATUS_CODES.contains(status.getStatusCode())) {
                throw new InputException(
                        api.getHost() + " does not serve this repository or revision (" + e.getMessage()
                                + "). Check its spelling; for a private repository, set HF_TOKEN to a valid token.",
                        e);
            }
            return listCachedFiles("the request to " + api.getHost() + " failed (" + e.getMessage() + ")");
        }
    }

    private HubApi.Listing listCachedFiles(String reason) throws IOException {
        offlineReason = reason;
        String cachedCommit = cache.findCommit()
                .orElseThrow(() -> new InputException("It is not in the cache " + environment.getCacheDirectory()
                        + ", and " + reason + ". Read it once with a connection, or give the path of a local copy."));
        return new HubApi.Listing(cachedCommit, listDirectory(cache.getSnapshotDirectory(cachedCommit)));
    }

    /** The files of a local copy, as {@link #listFiles} gives them. */
    public static List<String> listDirectory(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory, 2, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> FilenameUtils.separatorsToUnix(
                            directory.relativize(file).toString()))
                    .sorted()
                    .toList();
        }
    }

    private static InputException createDownloadError(String fileName, IOException cause, String remedy) {
        return new InputException(fileName + " could not be downloaded (" + cause.getMessage() + ")." + remedy, cause);
    }
}
