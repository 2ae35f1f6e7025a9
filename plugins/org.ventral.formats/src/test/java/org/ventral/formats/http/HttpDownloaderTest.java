package org.ventral.formats.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Progress;

/** Every server and proxy is started by the test on the loopback interface, and every URI points to one of them. */
@Timeout(120)
class HttpDownloaderTest {
    private static final String CONTENT = "0123456789";
    private static final String ETAG = "\"v1\"";

    @TempDir
    Path directory;

    private final List<HttpServer> servers = new ArrayList<>();

    /** The {@code Range} header of each request to any server; empty where there was none. */
    private final List<String> ranges = new CopyOnWriteArrayList<>();

    private Duration idleTimeout = Duration.ofSeconds(30);
    private Duration initialBackoff = Duration.ofMillis(1);

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    /** Request {@code n} goes to {@code handlers[n]}; the last handler serves all further requests. */
    private URI startServer(HttpHandler... handlers) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            ranges.add(Objects.toString(exchange.getRequestHeaders().getFirst("Range"), ""));
            handlers[Math.min(ranges.size(), handlers.length) - 1].handle(exchange);
        });
        server.start();
        servers.add(server);
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/file");
    }

    private static HttpHandler respondWith(int status, String body, String... headers) {
        return exchange -> {
            try (exchange) {
                for (int i = 0; i < headers.length; i += 2) {
                    exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
                }
                exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
                exchange.getResponseBody().write(body.getBytes(StandardCharsets.US_ASCII));
            }
        };
    }

    private static HttpHandler respondWithRemainder(String etag) {
        return respondWith(206, CONTENT.substring(4), "Content-Range", "bytes 4-9/10", "ETag", etag);
    }

    /** Sends 4 of the 10 bytes, waits until the client has stored them, and leaves the connection open. */
    private void sendPrefix(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().add("ETag", ETAG);
        exchange.sendResponseHeaders(200, CONTENT.length());
        exchange.getResponseBody().write(CONTENT.getBytes(StandardCharsets.US_ASCII), 0, 4);
        exchange.getResponseBody().flush();
        long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
        while (directory.resolve(".file.part").toFile().length() < 4 && System.nanoTime() < deadline) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private void sendPrefixAndDisconnect(HttpExchange exchange) throws IOException {
        sendPrefix(exchange);
        throw new IOException("disconnect");
    }

    private String download(URI source, Map<String, String> environment, Progress progress) throws IOException {
        Path target = directory.resolve("file");
        try (PartialFile partial = PartialFile.lock(target, progress)) {
            new HttpDownloader(environment, idleTimeout, initialBackoff).download(source, partial, progress);
            partial.commit();
        }
        return Files.readString(target);
    }

    private String download(URI source) throws IOException {
        return download(source, Map.of(), Progress.NONE);
    }

    @Test
    void followsAChainOfEveryRedirectStatus() throws IOException {
        URI source = startServer(
                respondWith(308, "", "Location", "/a"),
                respondWith(301, "", "Location", "b/"),
                respondWith(302, "", "Location", "c"),
                respondWith(303, "", "Location", "d"),
                respondWith(307, "", "Location", "e?signature=1%2F2"),
                exchange ->
                        respondWith(200, exchange.getRequestURI().toString()).handle(exchange));

        assertThat(download(source)).isEqualTo("/b/e?signature=1%2F2");
    }

    @ParameterizedTest
    @CsvSource({"/file,after 20 redirects,21", "file:///missing,valid Location,1", "a b,valid Location,1"})
    void rejectsAnInvalidRedirectWithoutRetrying(String location, String message, int requestCount) throws IOException {
        URI source = startServer(respondWith(302, "", "Location", location));

        assertThatThrownBy(() -> download(source)).hasMessageContaining(message);
        assertThat(ranges).hasSize(requestCount);
    }

    @Test
    void rejectsARedirectFromHttpsToHttp() {
        URI secure = URI.create("https://127.0.0.1/file");
        URI insecure = URI.create("http://127.0.0.1/file");

        assertThat(HttpSender.isDowngrade(secure, insecure)).isTrue();
        assertThat(HttpSender.isDowngrade(secure, secure)).isFalse();
        assertThat(HttpSender.isDowngrade(insecure, secure)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"503,4,700", "429,4,700", "404,1,0", "403,1,0"})
    void retriesOnlyTransientStatusesWithBackoff(int status, int requestCount, long minMillis) throws IOException {
        URI source = startServer(respondWith(status, ""));
        initialBackoff = Duration.ofMillis(100);
        long start = System.nanoTime();

        assertThatThrownBy(() -> download(source)).hasMessage("HTTP status " + status);
        assertThat(ranges).hasSize(requestCount);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(minMillis));
    }

    @Test
    void waitsForRetryAfter() throws IOException {
        URI source = startServer(respondWith(429, "", "Retry-After", "1"), respondWith(200, CONTENT));
        long start = System.nanoTime();

        assertThat(download(source)).isEqualTo(CONTENT);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void resumesAfterADisconnectAndAcrossARedirect() throws IOException {
        URI source = startServer(this::sendPrefixAndDisconnect, respondWith(308, "", "Location", "/a"), exchange -> {
            boolean isConditional = ETAG.equals(exchange.getRequestHeaders().getFirst("If-Range"));
            (isConditional ? respondWithRemainder(ETAG) : respondWith(400, "")).handle(exchange);
        });

        assertThat(download(source)).isEqualTo(CONTENT);
        assertThat(ranges).containsExactly("", "bytes=4-", "bytes=4-");
    }

    @Test
    void resumesAfterAnIdleTimeout() throws IOException {
        URI source = startServer(this::sendPrefix, respondWithRemainder(ETAG));
        idleTimeout = Duration.ofSeconds(3);

        assertThat(download(source)).isEqualTo(CONTENT);
    }

    @Test
    void resumesACancelledDownloadInALaterRun() throws IOException {
        URI source = startServer(this::sendPrefix, respondWithRemainder(ETAG));
        Progress cancelling = new Progress() {
            @Override
            public void report(double fraction, String message) {
                if (fraction > 0) {
                    throw new CancellationException();
                }
            }

            @Override
            public void checkCancelled() {}
        };

        assertThatThrownBy(() -> download(source, Map.of(), cancelling)).isInstanceOf(CancellationException.class);
        assertThat(directory.resolve("file")).doesNotExist();
        assertThat(download(source)).isEqualTo(CONTENT);
        assertThat(ranges).containsExactly("", "bytes=4-");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 206, 416})
    void restartsIfTheFileChangedOrTheRangeIsRejected(int status) throws IOException {
        HttpHandler newVersion = respondWith(200, "abcdefghij");
        HttpHandler rangeResponse = Map.of(200, newVersion, 206, respondWithRemainder("\"v2\""))
                .getOrDefault(status, respondWith(416, "", "Content-Range", "bytes */4"));

        assertThat(download(startServer(this::sendPrefixAndDisconnect, rangeResponse, newVersion)))
                .isEqualTo("abcdefghij");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "http_proxy  | ''                  | proxy",
                "HTTP_PROXY  | 27.0.0.1            | proxy",
                "http_proxy  | 127.0.0.1:1         | proxy",
                "http_proxy  | localhost, 127.0.0.1| origin",
                "http_proxy  | .0.0.1              | origin",
                "http_proxy  | *                   | origin",
                "https_proxy | ''                  | origin"
            })
    void selectsTheProxyFromTheEnvironment(String variable, String noProxy, String expected) throws IOException {
        URI source = startServer(respondWith(200, "origin"));
        URI proxy = startServer(respondWith(200, "proxy"));

        assertThat(download(source, Map.of(variable, proxy.getAuthority(), "no_proxy", noProxy), Progress.NONE))
                .isEqualTo(expected);
    }

    @Test
    void sendsTheCredentialsInTheProxyUrl() throws IOException {
        URI source = startServer(respondWith(200, "origin"));
        URI proxy = startServer(
                respondWith(407, "", "Proxy-Authenticate", "Basic realm=\"proxy\""),
                exchange -> respondWith(200, exchange.getRequestHeaders().getFirst("Proxy-Authorization"))
                        .handle(exchange));

        assertThat(download(source, Map.of("http_proxy", "http://user:p%40ss@" + proxy.getAuthority()), Progress.NONE))
                .isEqualTo("Basic dXNlcjpwQHNz");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https_proxy", "HTTPS_PROXY"})
    void tunnelsHttpsThroughTheProxy(String variable) throws IOException {
        String authority = startServer(respondWith(200, "origin")).getAuthority();
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            CompletableFuture<String> requestLine =
                    CompletableFuture.supplyAsync(() -> Uncheck.get(() -> rejectTunnel(proxy)));
            Map<String, String> environment = Map.of(variable, "http://127.0.0.1:" + proxy.getLocalPort());

            assertThatThrownBy(() -> download(URI.create("https://" + authority + "/"), environment, Progress.NONE))
                    .hasMessageContaining("407: the proxy requires credentials");
            assertThat(requestLine.join()).isEqualTo("CONNECT " + authority + " HTTP/1.1");
        }
    }

    /** Returns the request line. */
    private static String rejectTunnel(ServerSocket proxy) throws IOException {
        try (Socket socket = proxy.accept()) {
            List<String> lines = new BufferedReader(
                            new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
            socket.getOutputStream()
                    .write(
                            "HTTP/1.1 407 Denied\r\nProxy-Authenticate: Basic realm=\"proxy\"\r\nContent-Length: 0\r\n\r\n"
                                    .getBytes(StandardCharsets.US_ASCII));
            return lines.get(0);
        }
    }

    @Test
    void rejectsAnUnsupportedProxyWithoutPrintingItsPassword() throws IOException {
        URI source = startServer(respondWith(200, "origin"));
        Map<String, String> environment = Map.of("http_proxy", "socks5://user:secret@" + source.getAuthority());

        assertThatThrownBy(() -> download(source, environment, Progress.NONE))
                .hasMessageStartingWith("http_proxy is not the URL of an HTTP proxy")
                .hasMessageNotContaining("secret");
        assertThat(ranges).isEmpty();
    }
}
