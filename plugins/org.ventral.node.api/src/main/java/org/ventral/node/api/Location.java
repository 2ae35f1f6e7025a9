package org.ventral.node.api;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ventral.core.InputException;

/**
 * A setting that names a file or directory: a path, or {@code knime://knime.workflow/...} inside the workflow. A node
 * may reserve keywords, such as {@code simulated}. The host resolves it.
 */
public record Location(String text) {
    public boolean isBlank() {
        return text.isBlank();
    }

    /** The last path segment, which is the only one that may appear in results. */
    public String getFileName() {
        String[] segments = text.split("[/\\\\]");
        return segments.length == 0 ? "" : segments[segments.length - 1];
    }

    /**
     * Splits a comma-separated list. A comma belongs to a path if that makes the path exist; the longest such path is
     * taken.
     */
    public List<Location> splitList(Function<Location, Path> resolver) {
        List<String> parts = List.of(text.split(",", -1));
        List<Location> locations = new ArrayList<>();
        for (int start = 0; start < parts.size(); ) {
            int end = parts.size();
            while (end > start + 1 && !joinParts(parts.subList(start, end)).exists(resolver)) {
                end--;
            }
            locations.add(joinParts(parts.subList(start, end)));
            start = end;
        }
        return locations;
    }

    private static Location joinParts(List<String> parts) {
        return new Location(String.join(",", parts).strip());
    }

    private boolean exists(Function<Location, Path> resolver) {
        try {
            return Files.exists(resolver.apply(this));
        } catch (InputException | InvalidPathException e) {
            return false;
        }
    }
}
