package org.ventral.formats.http;

import java.net.URI;
import java.net.http.HttpRequest;
import org.ventral.core.InputException;

/** A secret that is sent only to one origin: its scheme, host and port. No method but {@link #authorize} reveals it. */
public final class BearerToken {
    private final URI origin;
    private final String secret;

    /** {@code source} names where {@code secret} came from, for the error if it cannot be a header's value. */
    public BearerToken(URI origin, String secret, String source) {
        // HttpRequest would quote an invalid value in its exception.
        if (!secret.matches("\\p{Graph}+")) {
            throw new InputException(
                    source + " has whitespace or a character that is not printable ASCII. Copy the token again.");
        }
        this.origin = origin;
        this.secret = secret;
    }

    void authorize(HttpRequest.Builder request, URI uri) {
        if (isSameOrigin(origin, uri)) {
            request.header("Authorization", "Bearer " + secret);
        }
    }

    private static boolean isSameOrigin(URI first, URI second) {
        return first.getScheme().equalsIgnoreCase(second.getScheme())
                && first.getHost().equalsIgnoreCase(second.getHost())
                && getPort(first) == getPort(second);
    }

    private static int getPort(URI uri) {
        int defaultPort = uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        return uri.getPort() < 0 ? defaultPort : uri.getPort();
    }
}
