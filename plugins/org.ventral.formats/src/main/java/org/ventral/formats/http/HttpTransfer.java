package org.ventral.formats.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;

/** One attempt to complete a {@link PartialFile}: a GET request, its redirects and the response body. */
final class HttpTransfer {
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final HttpSender sender;
    private final PartialFile partial;
    private final Progress progress;

    /** The size of the complete file, or -1 while it is unknown. */
    private long totalSize = -1;

    HttpTransfer(
            EnvironmentProxySelector proxySelector,
            @Nullable BearerToken token,
            Duration idleTimeout,
            PartialFile partial,
            Progress progress) {
        sender = new HttpSender(proxySelector, token, idleTimeout, this::reportProgress);
        this.partial = partial;
        this.progress = progress;
    }

    /** Returns the response's {@code Content-Type}. */
    String run(URI source) throws IOException {
        Optional<String> validator = partial.findValidator(source);
        HttpRequest.Builder request = HttpRequest.newBuilder();
        validator.ifPresent(value ->
                request.header("Range", "bytes=" + partial.getSize() + "-").header("If-Range", value));
        HttpResponse<InputStream> response = sender.sendFollowingRedirects(request, source, headers -> false);
        try (InputStream body = response.body()) {
            int status = response.statusCode();
            if (status == HttpURLConnection.HTTP_OK) {
                startFile(source, response.headers());
            } else if (validator.isPresent()
                    && (status == HttpURLConnection.HTTP_PARTIAL || status == RANGE_NOT_SATISFIABLE)) {
                resumeFile(validator.get(), response.headers());
            } else {
                throw new HttpStatusException(response);
            }
            appendBody(body);
        }
        return response.headers().firstValue("Content-Type").orElse("");
    }

    private void startFile(URI source, HttpHeaders headers) throws IOException {
        partial.discard();
        totalSize = headers.firstValueAsLong("Content-Length").orElse(-1);
        Optional<String> validator = findValidator(headers);
        if (validator.isPresent()) {
            partial.saveValidator(source, validator.get());
        }
    }

    /** The validator is compared here too, because some servers honour {@code Range} and ignore {@code If-Range}. */
    private void resumeFile(String validator, HttpHeaders headers) throws IOException {
        String range = headers.firstValue("Content-Range").orElse("");
        if (!range.startsWith("bytes " + partial.getSize() + "-")
                || !findValidator(headers).orElse(validator).equals(validator)) {
            partial.discard();
            throw new IOException("the server cannot resume the download");
        }
        totalSize = NumberUtils.toLong(StringUtils.substringAfter(range, '/'), -1);
    }

    /** {@code If-Range} does not accept a weak ETag. */
    private static Optional<String> findValidator(HttpHeaders headers) {
        return headers.firstValue("ETag")
                .filter(tag -> !tag.startsWith("W/"))
                .or(() -> headers.firstValue("Last-Modified"));
    }

    private void appendBody(InputStream body) throws IOException {
        try (OutputStream out =
                Files.newOutputStream(partial.getPath(), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            sender.readBody(() -> body.transferTo(out));
        } catch (IOException e) {
            // HttpClient reports a broken connection as "closed" with a cause. A disk error has no cause.
            throw e.getCause() instanceof IOException ? createTruncationError() : e;
        }
        if (partial.getSize() < totalSize) {
            throw createTruncationError();
        }
    }

    private EOFException createTruncationError() {
        return new EOFException("the connection was closed after " + partial.getSize() + " bytes");
    }

    private long reportProgress() {
        long size = partial.getSize();
        progress.report(
                totalSize > 0 ? (double) size / totalSize : 0,
                "downloading " + partial.getTargetName() + ", " + (size >> 20) + " MB");
        progress.checkCancelled();
        return size;
    }
}
