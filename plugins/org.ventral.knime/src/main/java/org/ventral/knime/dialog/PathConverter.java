package org.ventral.knime.dialog;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;

/** Converts between saved locations, which are relative to the workflow, and the absolute paths that KNIME browses. */
record PathConverter(Function<Location, Path> resolver) {
    static final String WORKFLOW_URL = "knime://knime.workflow";

    /** The absolute path of a location in the workflow, if {@link #toSavedText} reverses that; otherwise {@code text}. */
    String toEditorText(String text) {
        if (!text.startsWith(WORKFLOW_URL + "/")) {
            return text;
        }
        try {
            String path = resolver.apply(new Location(text)).toString();
            return toSavedText(path).equals(text) ? path : text;
        } catch (InputException | InvalidPathException e) {
            return text;
        }
    }

    /** Makes a path in the workflow relative to it. {@code text} may be a semicolon-separated list. */
    String toSavedText(String text) {
        return Arrays.stream(text.split(";", -1)).map(this::relativizePath).collect(Collectors.joining(";"));
    }

    private String relativizePath(String text) {
        try {
            Path path = Path.of(text.strip()).normalize();
            if (!path.isAbsolute()) {
                return text;
            }
            Path workflowDirectory = resolver.apply(new Location(WORKFLOW_URL));
            return path.startsWith(workflowDirectory)
                    ? WORKFLOW_URL + "/"
                            + workflowDirectory
                                    .toUri()
                                    .relativize(path.toUri())
                                    .toString()
                                    .replaceFirst("/$", "")
                    : text;
        } catch (InputException | InvalidPathException e) {
            // The text is a URL, which is no valid path on Windows, or the workflow has no local directory.
            return text;
        }
    }
}
