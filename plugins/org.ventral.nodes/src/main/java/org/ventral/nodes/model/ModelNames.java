package org.ventral.nodes.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;

/** Names the models of one port, so that tables never merge two of them by accident. */
final class ModelNames {
    private ModelNames() {}

    /** Parses the setting {@code name}: empty, or one name per model. A single model's name may contain commas. */
    static List<String> parseNames(String text, int modelCount) {
        if (text.isBlank()) {
            return List.of();
        }
        List<String> names = modelCount == 1 ? List.of(text) : List.of(text.split("\\s*,\\s*", -1));
        if (names.size() != modelCount || names.contains("")) {
            throw new InputException("'name' is '" + text + "', but there are " + modelCount
                    + " models. Give one name for each, or leave it empty.");
        }
        return names;
    }

    /**
     * Replaces each stored name that occurs twice with the shortest suffix of the model's path that is distinct, without
     * its extension: {@code a/agent.zip} and {@code b/agent.zip} become {@code a/agent} and {@code b/agent}.
     */
    static List<String> makeDistinct(List<String> storedNames, List<Location> references) {
        List<String> names = new ArrayList<>(storedNames);
        for (int segmentCount = 1; Set.copyOf(names).size() < names.size(); segmentCount++) {
            List<String> previous = List.copyOf(names);
            boolean hasMoreSegments = false;
            for (int i = 0; i < names.size(); i++) {
                if (Collections.frequency(previous, previous.get(i)) > 1) {
                    List<String> segments = List.of(references.get(i).text().split("[/\\\\]"));
                    hasMoreSegments |= segmentCount <= segments.size();
                    String suffix = String.join(
                            "/", segments.subList(Math.max(0, segments.size() - segmentCount), segments.size()));
                    names.set(
                            i, suffix.matches("(?i).*\\.(zip|onnx)") ? FilenameUtils.removeExtension(suffix) : suffix);
                }
            }
            if (!hasMoreSegments) {
                throw createDuplicateError(findDuplicate(names));
            }
        }
        return names;
    }

    static InputException createDuplicateError(String name) {
        return new InputException("Two models in 'model' are named '" + name
                + "'. List each model once, or set 'name' to one name for each. Models may share a name only if their"
                + " seeds differ.");
    }

    private static String findDuplicate(List<String> names) {
        Set<String> seen = new HashSet<>();
        return names.stream().filter(name -> !seen.add(name)).findFirst().orElseThrow();
    }
}
