package org.ventral.knime.table;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.knime.core.data.DataColumnProperties;
import org.knime.core.data.DataColumnSpec;
import org.knime.core.data.DataColumnSpecCreator;
import org.knime.core.data.DataTableSpec;
import org.ventral.core.table.Column;
import org.ventral.node.api.TableSpec;

/** Converts the columns of a table, with their properties. */
public final class TableSpecConverter {
    private TableSpecConverter() {}

    public static TableSpec fromKnime(DataTableSpec spec) {
        return new TableSpec(spec.stream().map(TableSpecConverter::toColumn).toList());
    }

    public static DataTableSpec toKnime(TableSpec spec) {
        return new DataTableSpec(spec.columns().stream()
                .map(column -> createColumnSpec(
                        new DataColumnSpecCreator(column.name(), CellConverter.toDataType(column.type())), column))
                .toArray(DataColumnSpec[]::new));
    }

    /** Keeps the column domains that KNIME computed while the table was written. */
    static DataTableSpec withProperties(DataTableSpec knimeSpec, TableSpec spec) {
        DataColumnSpec[] columns = new DataColumnSpec[spec.columns().size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = createColumnSpec(
                    new DataColumnSpecCreator(knimeSpec.getColumnSpec(i)),
                    spec.columns().get(i));
        }
        return new DataTableSpec(columns);
    }

    private static DataColumnSpec createColumnSpec(DataColumnSpecCreator creator, Column column) {
        creator.setProperties(new DataColumnProperties(column.properties()));
        return creator.createSpec();
    }

    private static Column toColumn(DataColumnSpec spec) {
        DataColumnProperties knimeProperties = spec.getProperties();
        Map<String, String> properties = new LinkedHashMap<>();
        Collections.list(knimeProperties.properties())
                .forEach(key -> properties.put(key, knimeProperties.getProperty(key)));
        return new Column(spec.getName(), CellConverter.toColumnType(spec.getType()), properties);
    }
}
