package org.ventral.formats.http;

import java.io.IOException;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/**
 * Selects a proxy from {@code https_proxy}, {@code http_proxy} and {@code no_proxy}, which Java ignores. If the
 * variable for a URI's scheme is unset, the JVM's default selector applies, which KNIME's preferences configure.
 */
final class EnvironmentProxySelector extends ProxySelector {
    private static final int DEFAULT_PROXY_PORT = 80;

    private final Map<String, String> environment;

    EnvironmentProxySelector(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public List<Proxy> select(URI uri) {
        if (isExcluded(uri)) {
            return List.of(Proxy.NO_PROXY);
        }
        return findProxyUri(uri)
                .map(proxy -> InetSocketAddress.createUnresolved(
                        proxy.getHost(), proxy.getPort() < 0 ? DEFAULT_PROXY_PORT : proxy.getPort()))
                .map(address -> List.of(new Proxy(Proxy.Type.HTTP, address)))
                .or(() -> Optional.ofNullable(getDefault()).map(selector -> selector.select(uri)))
                .orElse(List.of(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException failure) {}

    /** Supplies the credentials in the proxy's URL, or else those of the JVM's default authenticator. */
    Optional<Authenticator> findAuthenticator(URI uri) {
        if (select(uri).stream().allMatch(proxy -> proxy.type() == Proxy.Type.DIRECT)) {
            return Optional.empty();
        }
        return findProxyUri(uri)
                .map(URI::getUserInfo)
                .map(EnvironmentProxySelector::createAuthenticator)
                .or(() -> Optional.ofNullable(Authenticator.getDefault()));
    }

    private static Authenticator createAuthenticator(String userInfo) {
        PasswordAuthentication credentials = new PasswordAuthentication(
                StringUtils.substringBefore(userInfo, ':'),
                StringUtils.substringAfter(userInfo, ':').toCharArray());
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY ? credentials : null;
            }
        };
    }

    private Optional<URI> findProxyUri(URI uri) {
        String variable = uri.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        return findVariable(variable).map(value -> parseProxyUri(variable, value));
    }

    /** The error omits {@code value}, which may contain a password. */
    private static URI parseProxyUri(String variable, String value) {
        String message = variable + " is not the URL of an HTTP proxy. Set it to http://HOST:PORT, or unset it.";
        URI proxy;
        try {
            proxy = URI.create(value.contains("://") ? value : "http://" + value);
        } catch (IllegalArgumentException e) {
            throw new InputException(message);
        }
        if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null) {
            throw new InputException(message);
        }
        return proxy;
    }

    /** An entry of {@code no_proxy} is {@code *}, or a domain with an optional port, and includes its subdomains. */
    private boolean isExcluded(URI uri) {
        String host = "." + String.valueOf(uri.getHost()).toLowerCase(Locale.ROOT);
        int defaultPort = "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
        String hostAndPort = host + ":" + (uri.getPort() < 0 ? defaultPort : uri.getPort());
        return Arrays.stream(StringUtils.split(findVariable("no_proxy").orElse(""), ", "))
                .anyMatch(entry -> {
                    String suffix = "." + StringUtils.stripStart(entry, "*.").toLowerCase(Locale.ROOT);
                    return entry.equals("*") || host.endsWith(suffix) || hostAndPort.endsWith(suffix);
                });
    }

    /** The lower-case variable takes precedence, as in curl. */
    private Optional<String> findVariable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(key -> environment.getOrDefault(key, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
