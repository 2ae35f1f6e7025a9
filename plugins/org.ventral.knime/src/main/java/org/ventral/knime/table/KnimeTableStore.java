package org.ventral.knime.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.knime.core.data.DataCell;
import org.knime.core.data.RowKey;
import org.knime.core.data.def.DefaultRow;
import org.knime.core.node.BufferedDataContainer;
import org.knime.core.node.BufferedDataTable;
import org.knime.core.node.CanceledExecutionException;
import org.knime.core.node.ExecutionContext;
import org.ventral.node.api.Host;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** Writes a KNIME table. */
public final class KnimeTableStore implements Host.TableStore, Closeable {
    private final TableSpec spec;
    private final ExecutionContext context;
    private final BufferedDataContainer container;
    private final AtomicLong rowKeys;
    private final CellFiles files;

    /** The partitions of one table share {@code rowKeys}, so that their keys are unique. */
    public KnimeTableStore(TableSpec spec, ExecutionContext context, AtomicLong rowKeys) {
        this.rowKeys = rowKeys;
        this.spec = spec;
        this.context = context;
        this.files = new CellFiles(context);
        this.container = context.createDataContainer(TableSpecConverter.toKnime(spec));
    }

    @Override
    public void addRow(@Nullable Object... values) {
        DataCell[] cells = new DataCell[values.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = CellConverter.toCell(values[i], spec.columns().get(i).type(), files);
        }
        container.addRowToTable(new DefaultRow(RowKey.createRowKey(rowKeys.getAndIncrement()), cells));
    }

    @Override
    public void close() throws IOException {
        files.close();
    }

    @Override
    public Table finish(TableSpec finalSpec) throws IOException {
        close();
        container.close();
        return attachProperties(container.getTable(), finalSpec, context);
    }

    /** The closed {@code partitions} as one table. */
    public static Table concatenate(List<Table> partitions, ExecutionContext context) {
        BufferedDataTable[] tables = partitions.stream()
                .map(partition -> ((KnimeTable) partition).data())
                .toArray(BufferedDataTable[]::new);
        try {
            return attachProperties(
                    context.createConcatenateTable(context, tables),
                    partitions.get(0).spec(),
                    context);
        } catch (CanceledExecutionException e) {
            throw new CancellationException();
        }
    }

    private static Table attachProperties(BufferedDataTable table, TableSpec finalSpec, ExecutionContext context) {
        return new KnimeTable(
                context.createSpecReplacerTable(
                        table, TableSpecConverter.withProperties(table.getDataTableSpec(), finalSpec)),
                finalSpec);
    }
}
