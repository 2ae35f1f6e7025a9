package org.ventral.nodes.results;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.report.result.ResultTable;

/** Adapts port tables to the report bundle's {@link ResultTable}, and back. */
final class ResultTables {
    /** The column property that preserves {@link ResultTable#origin}, which may differ from the file name. */
    private static final String ORIGIN_PROPERTY = "ventral.origin";

    private ResultTables() {}

    static ResultTable toResultTable(String name, Table table) {
        TableSpec spec = table.spec();
        String origin = spec.columns().stream()
                .flatMap(column -> Stream.ofNullable(column.properties().get(ORIGIN_PROPERTY)))
                .findFirst()
                .or(spec::findName)
                .orElse(name);
        return new ResultTable(name, origin, spec.columns(), table.provenance(), table.size(), () -> streamRows(table));
    }

    /** @param sweepValues see {@link SavedResults#read} */
    static Table toPortTable(ResultTable table, Map<String, String> sweepValues) {
        List<String> columnNames = table.columns().stream().map(Column::name).toList();
        List<Column> columns = new ArrayList<>();
        sweepValues
                .keySet()
                .forEach(name ->
                        columns.add(Column.ofText(columnNames.contains(name) ? Columns.SWEEP_PREFIX + name : name)));
        table.columns().forEach(column -> columns.add(column.withProperty(ORIGIN_PROPERTY, table.origin())));
        TableSpec spec = new TableSpec(columns).withMetadata(table.name(), table.provenance());
        return new PortTable(spec, table, List.copyOf(sweepValues.values()));
    }

    private static Stream<ResultTable.Cells> streamRows(Table table) {
        Table.RowCursor rows = table.openCursor();
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
                .<ResultTable.Cells>map(row -> row::get)
                .onClose(rows::close);
    }

    private record PortRow(TableSpec spec, List<String> leadingCells, ResultTable.Cells cells) implements Row {
        @Override
        public @Nullable Object get(int column) {
            return column < leadingCells.size()
                    ? leadingCells.get(column)
                    : cells.getCell(column - leadingCells.size());
        }
    }

    private record PortTable(TableSpec spec, ResultTable source, List<String> leadingCells) implements Table {
        @Override
        public long size() {
            return source.rowCount();
        }

        @Override
        public RowCursor openCursor() {
            Stream<ResultTable.Cells> stream = source.rows().get();
            Iterator<ResultTable.Cells> iterator = stream.iterator();
            return new RowCursor() {
                @Override
                public boolean hasNext() {
                    return iterator.hasNext();
                }

                @Override
                public Row next() {
                    return new PortRow(spec, leadingCells, iterator.next());
                }

                @Override
                public void close() {
                    stream.close();
                }
            };
        }
    }
}
