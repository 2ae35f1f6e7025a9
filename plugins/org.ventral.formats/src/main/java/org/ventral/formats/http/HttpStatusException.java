package org.ventral.formats.http;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;

/** An HTTP response that neither contains the requested file nor is a redirect that may be followed. */
public final class HttpStatusException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final Set<Integer> TRANSIENT_STATUS_CODES = Set.of(408, 429, 500, 502, 503, 504);
    private static final long MAX_RETRY_AFTER_SECONDS = 300;

    private final int statusCode;
    private final Duration retryAfter;

    HttpStatusException(HttpResponse<?> response) {
        this(
                response,
                response.statusCode() == HttpURLConnection.HTTP_PROXY_AUTH
                        ? ": the proxy requires credentials; Basic authentication also needs the JVM option"
                                + " -Djdk.http.auth.tunneling.disabledSchemes="
                        : "");
    }

    /** {@code detail} is appended to the status code in the message. */
    HttpStatusException(HttpResponse<?> response, String detail) {
        super("HTTP status " + response.statusCode() + detail);
        statusCode = response.statusCode();
        retryAfter = response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), MAX_RETRY_AFTER_SECONDS)))
                .orElse(Duration.ZERO);
    }

    public int getStatusCode() {
        return statusCode;
    }

    /** Whether a later request may succeed. */
    public boolean isTransient() {
        return TRANSIENT_STATUS_CODES.contains(statusCode);
    }

    Duration getRetryAfter() {
        return retryAfter;
    }
}
