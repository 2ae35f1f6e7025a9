package org.ventral.knime;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.knime.core.data.DataTableSpec;
import org.knime.core.data.image.png.PNGImageContent;
import org.knime.core.data.image.png.PNGImageValue;
import org.knime.core.node.BufferedDataTable;
import org.knime.core.node.ExecutionContext;
import org.knime.core.node.context.NodeCreationConfiguration;
import org.knime.core.node.context.ports.PortsConfiguration;
import org.knime.core.node.port.PortObject;
import org.knime.core.node.port.PortObjectSpec;
import org.knime.core.node.port.PortType;
import org.knime.core.node.port.PortTypeRegistry;
import org.knime.core.node.port.image.ImagePortObject;
import org.knime.core.node.port.image.ImagePortObjectSpec;
import org.ventral.core.InputException;
import org.ventral.knime.port.ArtifactPortObject;
import org.ventral.knime.port.ArtifactPortObjectSpec;
import org.ventral.knime.port.EnvironmentPortObject;
import org.ventral.knime.port.ModelPortObject;
import org.ventral.knime.table.KnimeTable;
import org.ventral.knime.table.TableSpecConverter;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.PortValue;
import org.ventral.node.api.TableSpec;

/** Maps KNIME's indexed ports of one node to its declared ports, each of which may have several connections. */
final class PortMapping {
    private final NodeDeclaration declaration;
    private final PortsConfiguration configuration;

    PortMapping(NodeDeclaration declaration, NodeCreationConfiguration creation) {
        this.declaration = declaration;
        this.configuration = creation.getPortConfig().orElseThrow();
    }

    static PortType getPortType(Port<?> port) {
        Class<? extends PortObject> objectClass = switch (port.kind()) {
            case TABLE -> BufferedDataTable.class;
            case PICTURE -> ImagePortObject.class;
            case MODEL -> ModelPortObject.class;
            case ENVIRONMENT -> EnvironmentPortObject.class;
        };
        return PortTypeRegistry.getInstance().getPortType(objectClass, port.arity() == Port.Arity.OPTIONAL);
    }

    PortType[] getInputTypes() {
        return configuration.getInputPorts();
    }

    PortType[] getOutputTypes() {
        return declaration.outputs().stream().map(PortMapping::getPortType).toArray(PortType[]::new);
    }

    /** One list per declared input, with an entry per connection. */
    List<List<PortSpec>> toInputSpecs(PortObjectSpec[] specs) {
        return groupByPort(specs, PortMapping::toPortSpec);
    }

    /**
     * Like {@link #toInputSpecs}, for a dialog, which is not given its node's port configuration. A variadic port gets no
     * spec.
     *
     * @param specs an element is null if it is unknown
     */
    static List<List<PortSpec>> toDialogInputSpecs(NodeDeclaration declaration, @Nullable PortObjectSpec[] specs) {
        List<Port<?>> inputs = declaration.inputs();
        long leadingCount = inputs.stream()
                .takeWhile(port -> port.arity() != Port.Arity.ANY)
                .count();
        List<List<PortSpec>> grouped = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            boolean isTrailing =
                    inputs.subList(i, inputs.size()).stream().noneMatch(port -> port.arity() == Port.Arity.ANY);
            PortObjectSpec spec =
                    i < leadingCount ? specs[i] : isTrailing ? specs[specs.length - inputs.size() + i] : null;
            grouped.add(spec == null ? List.of() : List.of(toPortSpec(spec)));
        }
        return grouped;
    }

    private static PortSpec toPortSpec(PortObjectSpec spec) {
        if (spec instanceof DataTableSpec table) {
            return TableSpecConverter.fromKnime(table);
        }
        return spec instanceof ArtifactPortObjectSpec artifact ? artifact.spec() : PortSpec.UNKNOWN;
    }

    List<List<PortValue>> toInputValues(PortObject[] objects) {
        return groupByPort(objects, object -> {
            if (object instanceof BufferedDataTable table) {
                return new KnimeTable(table);
            } else if (object instanceof ArtifactPortObject artifact) {
                return artifact.getArtifact();
            } else if (((ImagePortObject) object).toDataCell() instanceof PNGImageValue png) {
                return Picture.ofEncoded(png.getImageContent().getByteArrayReference());
            }
            throw new InputException("A connected image is not a PNG. Set the upstream node to output PNG.");
        });
    }

    /** An element is null where the spec is unknown before execution. */
    @Nullable
    PortObjectSpec[] toOutputSpecs(List<PortSpec> specs) {
        @Nullable PortObjectSpec[] converted = new PortObjectSpec[specs.size()];
        for (int i = 0; i < converted.length; i++) {
            if (declaration.outputs().get(i).kind() == Port.Kind.PICTURE) {
                converted[i] = createPngSpec();
            } else if (specs.get(i) instanceof TableSpec table) {
                converted[i] = TableSpecConverter.toKnime(table);
            } else if (specs.get(i) instanceof ArtifactSpec artifact) {
                converted[i] = new ArtifactPortObjectSpec(artifact);
            }
        }
        return converted;
    }

    PortObject[] toOutputObjects(List<PortValue> values, ExecutionContext context) throws IOException {
        PortObject[] objects = new PortObject[values.size()];
        for (int i = 0; i < objects.length; i++) {
            PortValue value = values.get(i);
            objects[i] = switch (declaration.outputs().get(i).kind()) {
                case TABLE -> ((KnimeTable) value).data();
                case PICTURE -> new ImagePortObject(new PNGImageContent(((Picture) value).toPng()), createPngSpec());
                case MODEL -> new ModelPortObject((Artifact) value, context);
                case ENVIRONMENT -> new EnvironmentPortObject((Artifact) value, context);
            };
        }
        return objects;
    }

    private static ImagePortObjectSpec createPngSpec() {
        return new ImagePortObjectSpec(PNGImageContent.TYPE);
    }

    /** KNIME passes null for an optional port that is not connected. */
    private <K, V> List<List<V>> groupByPort(K[] knimeInputs, Function<K, V> converter) {
        Map<String, int[]> indicesByPort = configuration.getInputPortLocation();
        return declaration.inputs().stream()
                .map(port -> Arrays.stream(indicesByPort.getOrDefault(port.name(), new int[0]))
                        .mapToObj(index -> knimeInputs[index])
                        .filter(Objects::nonNull)
                        .map(converter)
                        .toList())
                .toList();
    }
}
