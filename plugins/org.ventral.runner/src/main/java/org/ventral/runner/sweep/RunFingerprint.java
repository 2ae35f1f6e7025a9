package org.ventral.runner.sweep;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.VentralVersion;
import org.ventral.node.api.Location;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Setting.Chooser;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.model.ModelReader;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.workflow.NodeSummary;
import org.ventral.runner.workflow.Workflow;
import org.ventral.runner.workflow.WorkflowVariable;

/**
 * Hashes all that a run's results depend on: nodes, connections, settings, and the names and content of input files.
 * One instance reads each input once, however many runs share it.
 */
public final class RunFingerprint {
    private record Input(Path path, boolean isImageSet) {}

    private final InputFiles inputFiles;
    private final Map<Input, String> hashes = new HashMap<>();

    RunFingerprint(Path outputDirectory) {
        inputFiles = new InputFiles(outputDirectory);
    }

    String computeHash(Workflow workflow) throws IOException {
        LocationResolver locationResolver = new LocationResolver(workflow.getDirectory());
        StringBuilder text = new StringBuilder(VentralVersion.CURRENT).append(workflow.describeConnections());
        for (NodeSummary node : workflow.getNodeSummaries()) {
            Map<String, String> settings = new TreeMap<>(node.settings());
            for (SettingField field :
                    node.definition().map(NodeCall::getSettingFields).orElse(List.of())) {
                Chooser chooser = field.annotation().chooser();
                String value = settings.getOrDefault(field.key(), "").strip();
                if (chooser == Chooser.OUTPUT_DIRECTORY) {
                    settings.remove(field.key());
                } else if ((chooser == Chooser.FILE || chooser == Chooser.FILE_OR_DIRECTORY) && !value.isEmpty()) {
                    for (Location path : listPaths(node, value, locationResolver)) {
                        text.append(hashInput(locationResolver, path.text(), chooser == Chooser.FILE_OR_DIRECTORY));
                    }
                }
            }
            if (node.definition().isEmpty()) {
                appendExtensionInputs(node, workflow, text);
            }
            text.append(node.title()).append(settings);
        }
        return DigestUtils.sha256Hex(text.toString());
    }

    /** A setting may hold one path or a list of them. */
    private static List<Location> listPaths(NodeSummary node, String value, LocationResolver locationResolver) {
        return node.definition().orElse(null) instanceof ModelReader
                ? ModelReader.listLocalPaths(new Location(value), locationResolver::resolve)
                : Stream.of(value.split("\\s*;\\s*")).map(Location::new).toList();
    }

    /** A node of another extension declares no inputs. It may use any variable, and a reader any file that it names. */
    private void appendExtensionInputs(NodeSummary node, Workflow workflow, StringBuilder text) throws IOException {
        for (WorkflowVariable variable : workflow.getVariables()) {
            text.append(variable.name().equals(Workflow.OUTPUT_KEY) ? "" : variable);
        }
        if (!node.title().contains("Reader")) {
            return;
        }
        LocationResolver locationResolver = new LocationResolver(workflow.getDirectory());
        for (String value : node.settings().values()) {
            if (value.startsWith(Workflow.URL_PREFIX)) {
                text.append(hashInput(locationResolver, value, false));
            }
            // KNIME's paths are absolute, or relative to the workflow or to its data directory.
            for (String prefix : List.of("", workflow.getDirectory() + "/", workflow.getDirectory() + "/data/")) {
                if (new File(prefix + value).isFile()) {
                    text.append(hashInput(locationResolver, prefix + value, false));
                }
            }
        }
    }

    private String hashInput(LocationResolver locationResolver, String reference, boolean isImageSet)
            throws IOException {
        // A model's control depends on that model's file.
        String location = reference.replaceFirst("(?i)^(untrained|calibrated):", "");
        // Only KNIME resolves its other URLs, and a repository on the hub is no path.
        if (location.isEmpty()
                || (location.matches("(knime|(?i:hf)):.*") && !location.startsWith(Workflow.URL_PREFIX))) {
            return "";
        }
        Path path = locationResolver
                .resolve(new Location(location))
                .toAbsolutePath()
                .normalize();
        Input input = new Input(path, isImageSet);
        String hash = hashes.get(input);
        if (hash == null) {
            StringBuilder listing = new StringBuilder();
            for (Path file : inputFiles.listFiles(path, isImageSet)) {
                listing.append(path.relativize(file)).append('\0').append(new DigestUtils("SHA-256").digestAsHex(file));
            }
            hash = DigestUtils.sha256Hex(listing.toString());
            hashes.put(input, hash);
        }
        return hash;
    }
}
