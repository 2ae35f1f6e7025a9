package org.ventral.node.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;

/** A node's input specs before execution, and the output specs that it declares. */
public final class Configuration {
    private final NodeDeclaration declaration;
    private final List<List<PortSpec>> inputs;
    private final NodeContext context;
    private final Map<Port<?>, PortSpec> outputs = new HashMap<>();

    Configuration(NodeDeclaration declaration, List<List<PortSpec>> inputs, NodeContext context) {
        this.declaration = declaration;
        this.inputs = inputs;
        this.context = context;
    }

    /** One spec per connection of {@code input}; {@link PortSpec#UNKNOWN} where the upstream node declared none. */
    public List<PortSpec> getSpecs(Port<?> input) {
        return inputs.get(declaration.inputs().indexOf(input));
    }

    /** The columns of {@code input}, if it is connected and its spec is known. */
    public Optional<TableSpec> findTableSpec(Port<Table> input) {
        return findSpec(input, TableSpec.class);
    }

    /** The spec of a model or environment, if {@code input} is connected and its spec is known. */
    public Optional<ArtifactSpec> findArtifactSpec(Port<Artifact> input) {
        return findSpec(input, ArtifactSpec.class);
    }

    /** The table that the node writes to {@code output} must have the columns of {@code spec}. */
    public void declareOutput(Port<Table> output, TableSpec spec) {
        outputs.put(output, spec.withMetadata(output.name(), Provenance.EMPTY));
    }

    public void declareOutput(Port<Artifact> output, ArtifactSpec spec) {
        outputs.put(output, spec);
    }

    public Path resolve(Location location) {
        return context.resolve(location);
    }

    /** See {@link NodeContext#getAssignedLocations}. */
    public List<Location> getAssignedLocations(String key) {
        return context.getAssignedLocations(key);
    }

    /**
     * Resolves {@code location}, and throws unless that file or directory exists.
     *
     * @param description names the input in error messages, such as {@code stimuli}
     */
    public Path resolveExisting(Location location, String description) {
        if (location.isBlank()) {
            throw new InputException("Choose the " + description + ".");
        }
        Path path = resolve(location);
        if (!Files.exists(path)) {
            throw new InputException("Cannot find the " + description + ": " + path + " does not exist.");
        }
        return path;
    }

    public void warn(String message) {
        context.warn(message);
    }

    List<PortSpec> getOutputSpecs() {
        return declaration.outputs().stream()
                .map(port -> outputs.getOrDefault(port, PortSpec.UNKNOWN))
                .toList();
    }

    private <T> Optional<T> findSpec(Port<?> input, Class<T> type) {
        return getSpecs(input).stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
