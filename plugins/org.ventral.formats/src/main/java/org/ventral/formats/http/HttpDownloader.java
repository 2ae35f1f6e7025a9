package org.ventral.formats.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;

/** Downloads a file over HTTP. After a transient failure it retries with exponential backoff, and resumes. */
public final class HttpDownloader {
    /** Consecutive retries that receive no new bytes. */
    private static final int MAX_RETRY_COUNT = 3;

    private static final long CANCEL_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final EnvironmentProxySelector proxySelector;
    private final Duration idleTimeout;
    private final Duration initialBackoff;
    private final @Nullable BearerToken token;

    private interface Attempt<T> {
        T run() throws IOException;
    }

    public HttpDownloader() {
        this(System.getenv(), Duration.ofSeconds(30), Duration.ofSeconds(1));
    }

    /**
     * Creates a downloader that does not depend on the process's environment.
     *
     * @param environment the source of {@code https_proxy}, {@code http_proxy} and {@code no_proxy}
     * @param idleTimeout the longest wait for response headers, or for the next bytes of a body
     * @param initialBackoff the delay before the first retry; it doubles with each further one
     */
    public HttpDownloader(Map<String, String> environment, Duration idleTimeout, Duration initialBackoff) {
        this(new EnvironmentProxySelector(environment), idleTimeout, initialBackoff, null);
    }

    private HttpDownloader(
            EnvironmentProxySelector proxySelector,
            Duration idleTimeout,
            Duration initialBackoff,
            @Nullable BearerToken token) {
        this.proxySelector = proxySelector;
        this.idleTimeout = idleTimeout;
        this.initialBackoff = initialBackoff;
        this.token = token;
    }

    public HttpDownloader withToken(BearerToken newToken) {
        return new HttpDownloader(proxySelector, idleTimeout, initialBackoff, newToken);
    }

    /**
     * Completes {@code partial} from {@code source}. The caller verifies it, and then commits or discards it.
     *
     * @return the response's {@code Content-Type}, or the empty string
     * @throws HttpStatusException if the server refuses the request
     * @throws java.net.ConnectException if the server or proxy is unreachable
     */
    public String download(URI source, PartialFile partial, Progress progress) throws IOException {
        return runWithRetries(
                () -> new HttpTransfer(proxySelector, token, idleTimeout, partial, progress).run(source),
                partial::getSize,
                true,
                progress);
    }

    /**
     * Sends a HEAD request. Unlike {@link #download}, it fails at once if the server is unreachable.
     *
     * @param isFinal accepts the headers of a redirect that is not to be followed
     */
    public HttpHeaders requestHeaders(URI source, Predicate<HttpHeaders> isFinal, Progress progress)
            throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder().method("HEAD", HttpRequest.BodyPublishers.noBody());
        return runWithRetries(
                () -> {
                    HttpResponse<InputStream> response =
                            createSender(progress).sendFollowingRedirects(request, source, isFinal);
                    response.body().close();
                    if (response.statusCode() >= HttpURLConnection.HTTP_BAD_REQUEST) {
                        throw new HttpStatusException(response);
                    }
                    return response.headers();
                },
                () -> 0,
                false,
                progress);
    }

    /** Returns up to {@code maxByteCount} bytes of a response. It fails at once if the server is unreachable. */
    public byte[] requestBytes(URI source, int maxByteCount, Progress progress) throws IOException {
        HttpSender sender = createSender(progress);
        return runWithRetries(
                () -> {
                    HttpResponse<InputStream> response =
                            sender.sendFollowingRedirects(HttpRequest.newBuilder(), source, headers -> false);
                    try (InputStream body = response.body()) {
                        if (response.statusCode() != HttpURLConnection.HTTP_OK) {
                            throw new HttpStatusException(response);
                        }
                        return sender.readBody(() -> body.readNBytes(maxByteCount));
                    }
                },
                () -> 0,
                false,
                progress);
    }

    private HttpSender createSender(Progress progress) {
        return new HttpSender(proxySelector, token, idleTimeout, () -> {
            progress.checkCancelled();
            return 0;
        });
    }

    private <T> T runWithRetries(
            Attempt<T> attempt, LongSupplier receivedSize, boolean retriesConnection, Progress progress)
            throws IOException {
        long maxSize = receivedSize.getAsLong();
        int retryCount = 0;
        while (true) {
            try {
                return attempt.run();
            } catch (IOException e) {
                if (receivedSize.getAsLong() > maxSize) {
                    maxSize = receivedSize.getAsLong();
                    retryCount = 0;
                }
                boolean isTransient = e instanceof HttpStatusException s
                        ? s.isTransient()
                        : retriesConnection || !(e instanceof ConnectException);
                if (retryCount == MAX_RETRY_COUNT || !isTransient) {
                    throw e;
                }
                Duration retryAfter = e instanceof HttpStatusException status ? status.getRetryAfter() : Duration.ZERO;
                sleep(ObjectUtils.max(retryAfter, initialBackoff.multipliedBy(1L << retryCount)), progress);
                retryCount++;
            }
        }
    }

    private static void sleep(Duration delay, Progress progress) {
        long deadline = System.nanoTime() + delay.toNanos();
        for (long remaining = delay.toNanos(); remaining > 0; remaining = deadline - System.nanoTime()) {
            progress.checkCancelled();
            LockSupport.parkNanos(Math.min(remaining, CANCEL_POLL_NANOS));
        }
    }
}
