package org.ventral.runner.host;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;
import org.ventral.runner.workflow.Workflow;

/**
 * Resolves locations as KNIME would for a workflow in {@code workflowDirectory}.
 *
 * @param assignedValues the command line's values, by key
 */
public record LocationResolver(Path workflowDirectory, Function<String, List<String>> assignedValues) {
    public static final String WORKFLOW_URL_PREFIX = Workflow.URL_PREFIX;

    public LocationResolver(Path workflowDirectory) {
        this(workflowDirectory, key -> List.of());
    }

    public Path resolve(Location location) {
        String text = location.text();
        if (text.startsWith(WORKFLOW_URL_PREFIX)) {
            // A plus sign is literal in a URL's path, and users type percent signs without encoding them.
            String path = text.substring(WORKFLOW_URL_PREFIX.length()).replaceAll("%(?!\\p{XDigit}{2})", "%25");
            return workflowDirectory
                    .resolve(URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8))
                    .normalize();
        }
        if (text.startsWith("knime:")) {
            throw new InputException(
                    "Only KNIME can resolve " + text + ". Give a path, or a location in " + WORKFLOW_URL_PREFIX + ".");
        }
        return Path.of(text);
    }
}
