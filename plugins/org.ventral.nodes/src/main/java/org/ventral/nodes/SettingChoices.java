package org.ventral.nodes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseColumn;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.datasets.PublicDataset;
import org.ventral.formats.datasets.PublicDatasets;
import org.ventral.formats.table.CsvTable;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.ExceptionTranslator;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeContext;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.Setting;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.TableSpec;

/**
 * Lists the values that a dialog offers for a setting with a {@link Setting.Chooser}. Nothing is executed or downloaded.
 *
 * @param inputs one list per declared port, with an entry per connection
 */
public record SettingChoices(Node<?> node, List<List<PortSpec>> inputs, NodeContext context) {
    /** Whether the choices of {@code field} depend on other settings, and not only on the inputs. */
    public static boolean dependsOnSettings(SettingField field) {
        Setting setting = field.annotation();
        return setting.chooser() == Setting.Chooser.VARIABLES
                || (setting.chooser() == Setting.Chooser.REGIONS
                        && setting.port().isEmpty());
    }

    /**
     * Empty if the choices are unknown, as when a file in {@code values} is missing. The node reports that error when it
     * is configured.
     */
    public List<String> listChoices(SettingField field, Map<String, Object> values) {
        try {
            return streamChoices(field, values).distinct().toList();
        } catch (IOException | RuntimeException e) {
            RuntimeException translated = ExceptionTranslator.translate(e);
            if (translated instanceof InputException) {
                return List.of();
            }
            throw translated;
        }
    }

    private Stream<String> streamChoices(SettingField field, Map<String, Object> values) throws IOException {
        Setting setting = field.annotation();
        List<Port<?>> ports = node.getDeclaration().inputs();
        List<PortSpec> specs = IntStream.range(0, ports.size())
                .filter(i -> ports.get(i).name().equals(setting.port()))
                .mapToObj(inputs::get)
                .flatMap(List::stream)
                .toList();
        return switch (setting.chooser()) {
            case COLUMN ->
                streamColumns(specs).filter(SettingChoices::isMetadata).map(Column::name);
            case COLUMNS ->
                streamColumns(specs).filter(column -> column.type().isNumber()).map(Column::name);
            case LAYERS ->
                specs.stream()
                        .flatMap(spec -> spec instanceof ArtifactSpec model ? model.layers().stream() : Stream.empty());
            case REGIONS -> setting.port().isEmpty() ? streamOutputRegions(field, values) : streamRegions(specs);
            case VARIABLES ->
                streamVariables(new Location(
                        String.valueOf(values.get(setting.fileKey())).strip()));
            case NONE, FILE, FILE_OR_DIRECTORY, OUTPUT_FILE, OUTPUT_DIRECTORY -> Stream.empty();
        };
    }

    private static Stream<Column> streamColumns(List<PortSpec> specs) {
        return specs.stream()
                .flatMap(spec -> spec instanceof TableSpec table ? table.columns().stream() : Stream.empty());
    }

    private static boolean isMetadata(Column column) {
        return column.type() != Column.Type.IMAGE && column.type() != Column.Type.VECTOR && !Columns.isNeuroid(column);
    }

    private static Stream<String> streamRegions(List<PortSpec> specs) {
        return streamColumns(specs)
                .filter(column -> column.type().isNumber() || ResponseColumn.matches(column))
                .map(column ->
                        column.name().substring(0, Math.max(0, column.name().indexOf(':'))))
                .filter(region -> !region.isEmpty());
    }

    /** The regions of the public datasets that a setting names, or else those that the node outputs without a selection. */
    private Stream<String> streamOutputRegions(SettingField regionField, Map<String, Object> values) {
        List<PublicDataset> datasets = NodeCall.getSettingFields(node).stream()
                .filter(field -> field.type() == Location.class)
                .flatMap(field ->
                        PublicDataset.parseNames(Objects.toString(values.get(field.key()), ""), PublicDatasets.ALL)
                                .stream())
                .toList();
        if (!datasets.isEmpty()) {
            return datasets.stream().flatMap(dataset -> dataset.regions().stream());
        }
        Map<String, Object> withoutSelection = new HashMap<>(values);
        withoutSelection.remove(regionField.key());
        return streamRegions(NodeCall.of(node, withoutSelection).configure(inputs, context));
    }

    private Stream<String> streamVariables(Location location) throws IOException {
        Path file = context.resolve(location);
        if (!Files.isRegularFile(file)) {
            return Stream.empty();
        }
        try (OpenFiles openFiles = new OpenFiles()) {
            if (CsvTable.isTableFile(file)) {
                return CsvTable.listSheetNames(file, openFiles).stream();
            } else if (!ArrayFormats.DEFAULT.isCheapToOpen(file)) {
                return Stream.empty();
            }
            return ArrayFormats.DEFAULT.open(file, openFiles).variables().stream()
                    .filter(NumericArray.class::isInstance)
                    .map(ArrayVariable::name);
        }
    }
}
