package org.ventral.node.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.ventral.core.Progress;

/** Runs nodes in memory: {@code host.createCall(node, Map.of("seed", 2)).with(IMAGES, table).run().get(SCORES)}. */
public final class TestHost implements Host {
    public final List<String> warnings = new ArrayList<>();
    public final List<String> printedResults = new ArrayList<>();
    public Progress progress = Progress.NONE;
    public Supplier<Picture> viewContent;

    private final Path directory;

    /**
     * {@code directory} is the base of relative locations, the workflow's directory, and the parent of output files.
     */
    public TestHost(Path directory) {
        this.directory = directory;
    }

    public static Table createTable(TableSpec spec, List<Object[]> rows) {
        return new ListTable(spec, rows);
    }

    /** The cells of one column. */
    public static List<Object> readColumn(Table table, String name) {
        int index = table.spec().findColumn(name).orElseThrow(() -> new AssertionError("no column " + name));
        List<Object> cells = new ArrayList<>();
        table.forEach(row -> cells.add(row.get(index)));
        return cells;
    }

    public Call createCall(Node<?> node, Map<String, ?> settings) {
        assertThat(NodeCall.getSettingFields(node))
                .extracting(SettingField::key)
                .containsAll(settings.keySet());
        return new Call(node, settings);
    }

    /** A node with its settings and the inputs given so far. */
    public final class Call {
        private final NodeDeclaration declaration;
        private final NodeCall<?> call;
        private final Map<Port<?>, List<PortValue>> inputs = new HashMap<>();

        private Call(Node<?> node, Map<String, ?> settings) {
            declaration = node.getDeclaration();
            call = NodeCall.of(node, settings);
        }

        public <V extends PortValue> Call with(Port<V> port, V value) {
            inputs.computeIfAbsent(port, key -> new ArrayList<>()).add(value);
            return this;
        }

        public List<PortSpec> configure() {
            return call.configure(
                    getInputValues().stream()
                            .map(values -> values.stream().map(PortValue::spec).toList())
                            .toList(),
                    TestHost.this);
        }

        /** Runs the node, and checks that its tables have the columns that it declared. */
        public Outputs run() {
            List<PortSpec> declaredSpecs = configure();
            warnings.clear();
            List<PortValue> outputs = call.execute(getInputValues(), TestHost.this);
            for (int i = 0; i < outputs.size(); i++) {
                if (declaredSpecs.get(i) instanceof TableSpec spec) {
                    assertThat(describeColumns((TableSpec) outputs.get(i).spec()))
                            .isEqualTo(describeColumns(spec));
                }
            }
            return new Outputs(declaration, outputs);
        }

        private List<List<PortValue>> getInputValues() {
            return declaration.inputs().stream()
                    .map(port -> inputs.getOrDefault(port, List.of()))
                    .toList();
        }

        private static List<String> describeColumns(TableSpec spec) {
            return spec.columns().stream()
                    .map(column -> column.name() + ":" + column.type())
                    .toList();
        }
    }

    /** A node's output values. */
    public record Outputs(NodeDeclaration declaration, List<PortValue> values) {
        public <V extends PortValue> V get(Port<V> port) {
            return port.type().cast(values.get(declaration.outputs().indexOf(port)));
        }
    }

    @Override
    public String getName() {
        return "runner";
    }

    @Override
    public Progress getProgress() {
        return progress;
    }

    @Override
    public TableStore createTable(TableSpec spec) {
        List<Object[]> rows = new ArrayList<>();
        return new TableStore() {
            @Override
            public void addRow(Object... cells) {
                rows.add(cells);
            }

            @Override
            public Table finish(TableSpec finalSpec) {
                return new ListTable(finalSpec, rows);
            }
        };
    }

    @Override
    public Path allocateFile() {
        return directory.resolve(UUID.randomUUID().toString());
    }

    @Override
    public Path getTemporaryDirectory() {
        return directory;
    }

    @Override
    public void printResult(String text) {
        printedResults.add(text);
    }

    @Override
    public void updateView(Supplier<Picture> picture) {
        viewContent = picture;
    }

    @Override
    public Path resolve(Location location) {
        return directory.resolve(location.text().replace("knime://knime.workflow/", ""));
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    private record ListRow(TableSpec spec, List<Object> cells) implements Row {
        @Override
        public Object get(int column) {
            return cells.get(column);
        }
    }

    private record ListTable(TableSpec spec, List<Object[]> cells) implements Table {
        @Override
        public long size() {
            return cells.size();
        }

        @Override
        public RowCursor openCursor() {
            Iterator<Object[]> iterator = cells.iterator();
            return new RowCursor() {
                @Override
                public boolean hasNext() {
                    return iterator.hasNext();
                }

                @Override
                public Row next() {
                    return new ListRow(spec, Arrays.asList(iterator.next()));
                }

                @Override
                public void close() {}
            };
        }
    }
}
