package org.ventral.nodes.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.formats.hub.HubSnapshot;

/** The hub's interface for the repository {@code lab/net}. Like the hub, it redirects weights to another origin. */
final class LoopbackHub implements AutoCloseable {
    /** {@code authorization} is null if the header was absent. */
    record ReceivedRequest(boolean isStorage, String path, String authorization) {}

    final List<ReceivedRequest> requests = new CopyOnWriteArrayList<>();
    /** Null for a public repository. */
    volatile String requiredToken;

    volatile boolean corruptsWeights;

    private final Map<String, Map<String, byte[]>> filesByCommit = new ConcurrentHashMap<>();
    private final Map<String, String> commitsByRevision = new ConcurrentHashMap<>();
    private final HttpServer hub = startServer(false);
    private final HttpServer storage = startServer(true);

    LoopbackHub() throws IOException {}

    String getEndpoint() {
        return getOrigin(hub);
    }

    /** Returns the new commit of {@code revision}. */
    String publishDirectory(String revision, Path directory) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (String name : HubSnapshot.listDirectory(directory)) {
            files.put(name, Files.readAllBytes(directory.resolve(name)));
        }
        String commit = DigestUtils.sha1Hex("commit " + filesByCommit.size());
        filesByCommit.put(commit, files);
        commitsByRevision.put(revision, commit);
        commitsByRevision.put(commit, commit);
        return commit;
    }

    @Override
    public void close() {
        hub.stop(0);
        storage.stop(0);
    }

    private HttpServer startServer(boolean isStorage) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                handleRequest(exchange, isStorage);
            }
        });
        server.start();
        return server;
    }

    private void handleRequest(HttpExchange exchange, boolean isStorage) throws IOException {
        String path = exchange.getRequestURI().getRawPath();
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        requests.add(new ReceivedRequest(isStorage, path, authorization));
        Matcher listing =
                Pattern.compile("/api/models/lab/net/revision/([^/]+)").matcher(path);
        Matcher file =
                Pattern.compile("(/resolve-cache)?/lab/net/resolve/(\\w+)/(.+)").matcher(path);
        String commit = listing.matches() ? commitsByRevision.get(URLDecoder.decode(listing.group(1), UTF_8)) : null;
        if (!isStorage && requiredToken != null && !("Bearer " + requiredToken).equals(authorization)) {
            exchange.sendResponseHeaders(401, -1);
        } else if (commit != null) {
            List<?> siblings = filesByCommit.get(commit).keySet().stream()
                    .map(name -> Map.of("rfilename", name))
                    .toList();
            sendBody(
                    exchange,
                    new Gson()
                            .toJson(Map.of("sha", commit, "siblings", siblings))
                            .getBytes(UTF_8));
        } else if (file.matches()) {
            sendFile(
                    exchange,
                    filesByCommit.get(file.group(2)).get(file.group(3)).clone(),
                    isStorage || file.group(1) != null);
        } else {
            exchange.sendResponseHeaders(404, -1);
        }
    }

    private void sendFile(HttpExchange exchange, byte[] content, boolean isRedirected) throws IOException {
        String path = exchange.getRequestURI().getRawPath();
        boolean isLarge = !path.endsWith(".json");
        if (isRedirected) {
            byte[] gitObject = ArrayUtils.addAll(("blob " + content.length + "\0").getBytes(UTF_8), content);
            exchange.getResponseHeaders()
                    .set("ETag", isLarge ? "\"storage\"" : "W/\"" + DigestUtils.sha1Hex(gitObject) + "\"");
            if (isLarge && corruptsWeights) {
                content[content.length - 1]++;
            }
            sendBody(exchange, content);
            return;
        }
        if (isLarge) {
            exchange.getResponseHeaders().set("X-Linked-ETag", "\"" + DigestUtils.sha256Hex(content) + "\"");
        }
        exchange.getResponseHeaders().set("Location", (isLarge ? getOrigin(storage) : "/resolve-cache") + path);
        exchange.sendResponseHeaders(isLarge ? 302 : 307, -1);
    }

    private static void sendBody(HttpExchange exchange, byte[] body) throws IOException {
        boolean isHead = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(200, isHead ? -1 : body.length);
        if (!isHead) {
            exchange.getResponseBody().write(body);
        }
    }

    private static String getOrigin(HttpServer server) {
        return "http://localhost:" + server.getAddress().getPort();
    }
}
