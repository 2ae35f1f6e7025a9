package org.ventral.formats.hub;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.ventral.core.InputException;
import org.ventral.formats.http.BearerToken;
import org.ventral.formats.http.HttpDownloader;

/** The environment variables of {@code huggingface_hub}. A blank variable counts as unset. */
public final class HubEnvironment {
    private static final String DEFAULT_ENDPOINT = "https://huggingface.co";
    private static final Set<String> TRUE_VALUES = Set.of("1", "ON", "YES", "TRUE");
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;

    private final Map<String, String> variables;

    public HubEnvironment(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    Path getCacheDirectory() {
        return findPath("HF_HUB_CACHE")
                .or(() -> findPath("HUGGINGFACE_HUB_CACHE"))
                .orElseGet(() -> getHomeDirectory().resolve("hub"));
    }

    boolean isOffline() {
        return isEnabled("HF_HUB_OFFLINE") || isEnabled("TRANSFORMERS_OFFLINE");
    }

    /** Without a trailing slash. The error omits the value, which may hold a password. */
    URI getEndpoint() {
        try {
            URI endpoint =
                    URI.create(StringUtils.stripEnd(findVariable("HF_ENDPOINT").orElse(DEFAULT_ENDPOINT), "/"));
            HttpRequest.newBuilder(endpoint); // Validates the scheme and the host.
            if (endpoint.getRawUserInfo() == null) {
                return endpoint;
            }
        } catch (IllegalArgumentException e) {
            throw createEndpointError();
        }
        throw createEndpointError();
    }

    HttpDownloader createDownloader() throws IOException {
        int timeoutSeconds =
                Math.max(1, NumberUtils.toInt(variables.get("HF_HUB_DOWNLOAD_TIMEOUT"), DEFAULT_TIMEOUT_SECONDS));
        HttpDownloader downloader =
                new HttpDownloader(variables, Duration.ofSeconds(timeoutSeconds), Duration.ofSeconds(1));
        return isEnabled("HF_HUB_DISABLE_IMPLICIT_TOKEN")
                ? downloader
                : findToken().map(downloader::withToken).orElse(downloader);
    }

    /** {@code HF_TOKEN}, or else the file that {@code hf auth login} writes. */
    private Optional<BearerToken> findToken() throws IOException {
        Optional<String> variable = findVariable("HF_TOKEN");
        if (variable.isPresent()) {
            return Optional.of(new BearerToken(getEndpoint(), variable.get(), "HF_TOKEN"));
        }
        Path file = findPath("HF_TOKEN_PATH").orElseGet(() -> getHomeDirectory().resolve("token"));
        return Optional.of(Files.isReadable(file) ? Files.readString(file).strip() : "")
                .filter(secret -> !secret.isEmpty())
                .map(secret -> new BearerToken(getEndpoint(), secret, file.toString()));
    }

    private Path getHomeDirectory() {
        return findPath("HF_HOME")
                .orElseGet(() -> findPath("XDG_CACHE_HOME")
                        .orElseGet(() -> Path.of(getUserHome(), ".cache"))
                        .resolve("huggingface"));
    }

    private Optional<Path> findPath(String name) {
        return findVariable(name)
                .map(value -> Path.of(value.startsWith("~/") ? getUserHome() + value.substring(1) : value));
    }

    /** Python prefers {@code HOME} to the account's directory, except on Windows. */
    private String getUserHome() {
        return findVariable("HOME")
                .filter(home -> !SystemUtils.IS_OS_WINDOWS)
                .orElseGet(() -> System.getProperty("user.home"));
    }

    private boolean isEnabled(String name) {
        return TRUE_VALUES.contains(findVariable(name).orElse("").toUpperCase(Locale.ROOT));
    }

    private Optional<String> findVariable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    private static InputException createEndpointError() {
        return new InputException("HF_ENDPOINT must be an http or https URL without a user name, such as "
                + DEFAULT_ENDPOINT + ". Put a token in HF_TOKEN.");
    }
}
