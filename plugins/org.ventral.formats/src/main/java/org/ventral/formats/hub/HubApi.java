package org.ventral.formats.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import org.ventral.core.Progress;
import org.ventral.formats.http.HttpDownloader;
import org.ventral.formats.http.PartialFile;

/** The hub's HTTP interface, for one repository. */
final class HubApi {
    private static final int MAX_LISTING_BYTES = 32 << 20;
    /** On the redirect to a large file's storage, this header has the hash that the storage's own ETag is not. */
    private static final String LINKED_ETAG = "X-Linked-ETag";

    private final URI endpoint;
    private final HttpDownloader downloader;
    private final HubReference reference;

    /** A commit and the paths of its files. */
    record Listing(String commit, List<String> fileNames) {}

    private record Sibling(@SerializedName("rfilename") String fileName) {}

    private record ModelInfo(
            @SerializedName("sha") String commit,
            @SerializedName("siblings") List<Sibling> siblings) {}

    HubApi(HubEnvironment environment, HubReference reference) throws IOException {
        endpoint = environment.getEndpoint();
        downloader = environment.createDownloader();
        this.reference = reference;
    }

    String getHost() {
        return endpoint.getHost();
    }

    Listing requestListing(Progress progress) throws IOException {
        URI uri = URI.create(
                endpoint + "/api/models/" + reference.getRepository() + "/revision/" + encode(reference.revision()));
        String text = new String(downloader.requestBytes(uri, MAX_LISTING_BYTES, progress), UTF_8);
        try {
            ModelInfo info = new Gson().fromJson(text, ModelInfo.class);
            Validate.isTrue(HubReference.isCommit(info.commit)
                    && (!reference.isPinned() || info.commit.equals(reference.revision())));
            return new Listing(
                    info.commit,
                    info.siblings.stream()
                            .map(Sibling::fileName)
                            .filter(HubApi::isRelativePath)
                            .toList());
        } catch (RuntimeException e) {
            throw new IOException("the response is not a listing of the requested revision", e);
        }
    }

    /** Matches {@link RepositoryCache#BLOB_HASH}. */
    String requestHash(String commit, String fileName, Progress progress) throws IOException {
        HttpHeaders headers = downloader.requestHeaders(
                getFileUri(commit, fileName),
                redirect -> redirect.firstValue(LINKED_ETAG).isPresent(),
                progress);
        return headers.firstValue(LINKED_ETAG)
                .or(() -> headers.firstValue("ETag"))
                .map(tag -> tag.replaceAll("^W/|\"", ""))
                .filter(RepositoryCache.BLOB_HASH.asMatchPredicate())
                .orElseThrow(() -> new IOException("the server sent no checksum as its ETag"));
    }

    void downloadFile(String commit, String fileName, PartialFile partial, Progress progress) throws IOException {
        downloader.download(getFileUri(commit, fileName), partial, progress);
    }

    private URI getFileUri(String commit, String fileName) {
        return URI.create(endpoint + "/" + reference.getRepository() + "/resolve/" + commit + "/"
                + encode(fileName).replace("%2F", "/"));
    }

    /** False for a name that could leave the snapshot's directory, on any platform. */
    private static boolean isRelativePath(String fileName) {
        return Stream.of(fileName.split("/", -1))
                .allMatch(segment -> segment.matches("[^\\\\:\\p{Cntrl}]+") && !segment.matches("\\.+"));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
