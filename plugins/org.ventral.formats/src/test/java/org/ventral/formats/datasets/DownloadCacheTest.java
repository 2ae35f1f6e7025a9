package org.ventral.formats.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.http.HttpDownloader;

/** Every address here is that of the test's own server on the loopback interface. */
class DownloadCacheTest {
    private static final byte[] CONTENT = SampleFiles.createRangeNpy(100, 100);
    private static final String SHA1 = DigestUtils.sha1Hex(CONTENT);

    @TempDir
    Path directory;

    private final AtomicInteger requestCount = new AtomicInteger();
    private HttpServer server;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            requestCount.incrementAndGet();
            String path = exchange.getRequestURI().getPath();
            exchange.getResponseHeaders().add("Location", "/whole");
            exchange.getResponseHeaders()
                    .add("Content-Type", path.equals("/login") ? "text/html" : "binary/octet-stream");
            exchange.sendResponseHeaders(Map.of("/gone", 404, "/moved", 302).getOrDefault(path, 200), CONTENT.length);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write(
                        path.equals("/wrong") ? new byte[CONTENT.length] : CONTENT,
                        0,
                        path.equals("/cut") ? 99 : CONTENT.length);
                body.flush(); // On JDK 25, closing an incomplete body discards the buffered headers too.
            } finally {
                exchange.close();
            }
        });
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    private RemoteFile createRemoteFile(List<String> sha1, String... paths) {
        String root = "http://127.0.0.1:" + server.getAddress().getPort();
        return new RemoteFile(
                "a.npy",
                Arrays.stream(paths).map(path -> URI.create(root + path)).toList(),
                sha1);
    }

    /** The empty environment keeps the machine's proxy out of the test. */
    private DownloadCache createCache() {
        return new DownloadCache(directory, new HttpDownloader(Map.of(), Duration.ofSeconds(30), Duration.ofMillis(1)));
    }

    private String[] listVisibleFiles() {
        return directory.toFile().list((parent, name) -> !name.startsWith("."));
    }

    private String fetchFile(RemoteFile file) throws IOException {
        return createCache().fetchFile(file, Progress.NONE);
    }

    @Test
    void downloadsAgainOnlyIfCorrupt() throws IOException {
        for (List<String> published : List.of(List.of(SHA1), List.<String>of())) {
            RemoteFile file = createRemoteFile(published, "/whole");
            Files.deleteIfExists(directory.resolve("a.npy"));
            requestCount.set(0);

            assertThat(List.of(fetchFile(file), fetchFile(file))).containsOnly(SHA1);
            assertThat(requestCount).hasValue(1);
            Files.write(directory.resolve("a.npy"), Arrays.copyOf(CONTENT, 500));
            assertThat(fetchFile(file)).isEqualTo(SHA1);
            assertThat(directory.resolve("a.npy")).hasBinaryContent(CONTENT);
        }
    }

    @Test
    void redirectsAndOlderAddressesAreFollowed() throws IOException {
        assertThat(fetchFile(createRemoteFile(List.of("0", SHA1), "/gone", "/moved")))
                .isEqualTo(SHA1);
    }

    @ParameterizedTest
    @CsvSource({
        "/cut,false,connection was closed",
        "/wrong,true,checksum is wrong",
        "/gone,true,404",
        "/login,false,web page"
    })
    void failedDownloadCachesNothingAndNamesUrlAndPath(String path, boolean checksum, String reason) {
        RemoteFile file = createRemoteFile(checksum ? List.of(SHA1) : List.of(), path);

        assertThatThrownBy(() -> fetchFile(file))
                .hasMessageContaining(reason)
                .hasMessageEndingWith(
                        "Download " + file.addresses().get(0) + " and save it as " + directory.resolve("a.npy") + ".");
        assertThat(listVisibleFiles()).isEmpty();
    }

    @Test
    void usesManuallyCopiedFileOffline() throws IOException {
        RemoteFile file = createRemoteFile(List.of(SHA1), "/whole");
        server.stop(0);

        assertThatThrownBy(() -> fetchFile(file)).hasMessageContaining("a.npy could not be downloaded (no connection)");
        Files.write(directory.resolve("a.npy"), CONTENT);
        assertThat(fetchFile(file)).isEqualTo(SHA1);
    }

    @Test
    void oneMessageNamesEveryMissingFileOfASet() {
        RemoteFile first = createRemoteFile(List.of(SHA1), "/gone");
        RemoteFile second = new RemoteFile("b.zip", first.addresses(), List.of());
        PublicDataset set =
                new PublicDataset("set", List.of(), List.of(first, second), "", (files, request, openFiles) -> null);

        assertThatThrownBy(() -> set.fetchFiles(createCache(), Progress.NONE))
                .hasMessageEndingWith("a.npy. In the same directory, save "
                        + first.addresses().get(0) + " as b.zip.");
    }

    @Test
    void cancellingLeavesNoCachedFile() {
        Progress cancelling = new Progress() {
            @Override
            public void report(double fraction, String message) {
                if (fraction > 0) {
                    checkCancelled();
                }
            }

            @Override
            public void checkCancelled() {
                throw new CancellationException();
            }
        };

        assertThatThrownBy(() -> createCache().fetchFile(createRemoteFile(List.of(SHA1), "/whole"), cancelling))
                .isInstanceOf(CancellationException.class);
        assertThat(listVisibleFiles()).isEmpty();
    }

    @Test
    void twoRunsMayShareTheCache() {
        RemoteFile file = createRemoteFile(List.of(SHA1), "/whole");

        assertThat(IntStream.range(0, 4).parallel().mapToObj(run -> Uncheck.get(() -> fetchFile(file))))
                .containsOnly(SHA1);
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("a.npy", ".a.npy.lock");
        assertThat(requestCount).hasValue(1);
    }
}
