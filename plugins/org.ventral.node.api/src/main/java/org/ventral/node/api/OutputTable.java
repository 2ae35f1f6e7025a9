package org.ventral.node.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;

/** Validates a node's rows before the host stores them, so that both hosts accept and store the same values. */
final class OutputTable {
    private final TableSpec spec;
    private final Host host;
    private final List<Host.TableStore> stores;

    OutputTable(TableSpec spec, int partitionCount, Host host) throws IOException {
        Set<String> names = new HashSet<>();
        for (Column column : spec.columns()) {
            if (!names.add(column.name())) {
                throw new InputException("Two columns would be named '" + column.name() + "'. Rename one of them.");
            }
        }
        this.spec = spec;
        this.host = host;
        this.stores = host.createPartitions(spec, partitionCount);
    }

    List<TableWriter> getPartitionWriters() {
        return stores.stream()
                .<TableWriter>map(store -> cells -> addRow(store, cells))
                .toList();
    }

    private void addRow(Host.TableStore store, @Nullable Object[] cells) {
        host.getProgress().checkCancelled();
        if (cells.length != spec.columns().size()) {
            throw new IllegalArgumentException(
                    cells.length + " cells for " + spec.columns().size() + " columns");
        }
        @Nullable Object[] validatedCells = new Object[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Object cell = cells[i];
            if (cell != null && !hasType(cell, spec.columns().get(i).type())) {
                throw new IllegalArgumentException(
                        cell.getClass() + " in column " + spec.columns().get(i).name());
            }
            validatedCells[i] = cell instanceof Double number && number.isNaN() ? null : cell;
        }
        store.addRow(validatedCells);
    }

    Table finish(String name, Provenance provenance) throws IOException {
        TableSpec annotatedSpec = spec.withMetadata(name, provenance);
        List<Table> partitions = new ArrayList<>();
        for (Host.TableStore store : stores) {
            partitions.add(store.finish(annotatedSpec));
        }
        return partitions.size() == 1 ? partitions.get(0) : host.concatenate(partitions);
    }

    private static boolean hasType(Object cell, Column.Type type) {
        return switch (type) {
            case TEXT -> cell instanceof String;
            case INT -> cell instanceof Integer;
            case LONG -> cell instanceof Long;
            case DOUBLE -> cell instanceof Double;
            case BOOLEAN -> cell instanceof Boolean;
            case IMAGE -> cell instanceof Picture;
            case VECTOR -> cell instanceof float[];
        };
    }
}
