package org.ventral.formats.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests through the proxy and follows their redirects, with progress, cancellation and an idle timeout.
 *
 * @param progressReporter reports progress, and returns the number of bytes received so far
 */
record HttpSender(
        EnvironmentProxySelector proxySelector,
        @Nullable BearerToken token,
        Duration idleTimeout,
        LongSupplier progressReporter) {
    private static final Set<Integer> REDIRECT_STATUS_CODES = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECT_COUNT = 20;
    private static final long POLL_MILLIS = 100;

    /**
     * {@link HttpClient} itself stops after four redirects, and its limit can only be raised for the whole JVM.
     *
     * @param isFinal accepts a redirect that is to be returned instead of followed
     */
    HttpResponse<InputStream> sendFollowingRedirects(
            HttpRequest.Builder request, URI source, Predicate<HttpHeaders> isFinal) throws IOException {
        URI uri = source;
        for (int redirectCount = 0; ; redirectCount++) {
            HttpRequest.Builder addressed = request.copy().uri(uri).header("Accept", "*/*");
            if (token != null) {
                token.authorize(addressed, uri);
            }
            HttpResponse<InputStream> response = send(addressed.build());
            if (!REDIRECT_STATUS_CODES.contains(response.statusCode()) || isFinal.test(response.headers())) {
                return response;
            }
            response.body().close();
            if (redirectCount == MAX_REDIRECT_COUNT) {
                throw new HttpStatusException(response, " after " + MAX_REDIRECT_COUNT + " redirects");
            }
            uri = resolveRedirect(uri, response);
        }
    }

    /** Runs {@code reader} on another thread, because a read from a response body has no timeout. */
    <T> T readBody(Callable<T> reader) throws IOException {
        FutureTask<T> task = new FutureTask<>(reader);
        Thread thread = new Thread(task, "ventral-download");
        thread.setDaemon(true);
        thread.start();
        return awaitResult(task);
    }

    private static URI resolveRedirect(URI uri, HttpResponse<?> response) throws HttpStatusException {
        try {
            URI location =
                    uri.resolve(response.headers().firstValue("Location").orElseThrow(IllegalArgumentException::new));
            HttpRequest.newBuilder(location); // Validates the scheme and the host.
            if (isDowngrade(uri, location)) {
                throw new HttpStatusException(response, " with a redirect from https to http");
            }
            return location;
        } catch (IllegalArgumentException e) {
            throw new HttpStatusException(response, " without a valid Location header");
        }
    }

    static boolean isDowngrade(URI uri, URI location) {
        return "https".equalsIgnoreCase(uri.getScheme()) && !"https".equalsIgnoreCase(location.getScheme());
    }

    private HttpResponse<InputStream> send(HttpRequest request) throws IOException {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(proxySelector);
        proxySelector.findAuthenticator(request.uri()).ifPresent(client::authenticator);
        try {
            return awaitResult(client.build().sendAsync(request, HttpResponse.BodyHandlers.ofInputStream()));
        } catch (ConnectException | HttpTimeoutException e) {
            throw (ConnectException) new ConnectException("no connection").initCause(e);
        }
    }

    /** Fails once no byte has arrived for {@code idleTimeout}. */
    private <T> T awaitResult(Future<T> future) throws IOException {
        try {
            long size = progressReporter.getAsLong();
            long deadline = System.nanoTime() + idleTimeout.toNanos();
            while (deadline - System.nanoTime() > 0) {
                try {
                    return future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    long newSize = progressReporter.getAsLong();
                    deadline = newSize == size ? deadline : System.nanoTime() + idleTimeout.toNanos();
                    size = newSize;
                }
            }
            throw new HttpTimeoutException("no data for " + idleTimeout.toSeconds() + " s");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            future.cancel(true);
        }
    }
}
