package org.ventral.knime.table;

import org.jspecify.annotations.Nullable;
import org.knime.core.data.BooleanValue;
import org.knime.core.data.DataCell;
import org.knime.core.data.DataType;
import org.knime.core.data.DoubleValue;
import org.knime.core.data.IntValue;
import org.knime.core.data.LongValue;
import org.knime.core.data.collection.CollectionDataValue;
import org.knime.core.data.container.BufferedTableBackend;
import org.knime.core.data.def.BooleanCell;
import org.knime.core.data.def.DoubleCell;
import org.knime.core.data.def.IntCell;
import org.knime.core.data.def.LongCell;
import org.knime.core.data.def.StringCell;
import org.knime.core.data.image.png.PNGImageContent;
import org.knime.core.data.image.png.PNGImageValue;
import org.knime.core.node.workflow.WorkflowTableBackendSettings;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.node.api.Picture;

/** Converts single cells and their types. */
final class CellConverter {
    private CellConverter() {}

    /** Tests the narrowest type first, since KNIME's booleans are also numbers. Unsupported types are read as text. */
    static Column.Type toColumnType(DataType type) {
        if (type.isCompatible(BooleanValue.class)) {
            return Column.Type.BOOLEAN;
        } else if (type.isCompatible(IntValue.class)) {
            return Column.Type.INT;
        } else if (type.isCompatible(LongValue.class)) {
            return Column.Type.LONG;
        } else if (type.isCompatible(DoubleValue.class)) {
            return Column.Type.DOUBLE;
        } else if (type.isCompatible(PNGImageValue.class)) {
            return Column.Type.IMAGE;
        } else if (type.isCollectionType() && type.getCollectionElementType().isCompatible(DoubleValue.class)) {
            return Column.Type.VECTOR;
        }
        return Column.Type.TEXT;
    }

    static DataType toDataType(Column.Type type) {
        return switch (type) {
            case TEXT -> StringCell.TYPE;
            case INT -> IntCell.TYPE;
            case LONG -> LongCell.TYPE;
            case DOUBLE -> DoubleCell.TYPE;
            case BOOLEAN -> BooleanCell.TYPE;
            case IMAGE -> getImageType();
            case VECTOR -> DataType.getType(FloatVectorCell.class, DoubleCell.TYPE);
        };
    }

    static @Nullable Object toValue(DataCell cell, Column.Type type, VectorReader vectorReader) {
        if (cell.isMissing()) {
            return null;
        }
        return switch (type) {
            case TEXT -> cell.toString();
            case INT -> ((IntValue) cell).getIntValue();
            case LONG -> ((LongValue) cell).getLongValue();
            case DOUBLE -> {
                double number = ((DoubleValue) cell).getDoubleValue();
                yield Double.isNaN(number) ? null : number;
            }
            case BOOLEAN -> ((BooleanValue) cell).getBooleanValue();
            case IMAGE ->
                cell instanceof PictureCell ventralCell
                        ? ventralCell.readPicture()
                        : Picture.ofEncoded(
                                ((PNGImageValue) cell).getImageContent().getByteArrayReference());
            case VECTOR ->
                cell instanceof FloatVectorCell ventralCell
                        ? ventralCell.readValues(vectorReader)
                        : toFloatArray((CollectionDataValue) cell);
        };
    }

    static DataCell toCell(@Nullable Object value, Column.Type type, CellFiles files) {
        if (value == null) {
            return DataType.getMissingCell();
        }
        return switch (type) {
            case TEXT -> new StringCell((String) value);
            case INT -> new IntCell((Integer) value);
            case LONG -> new LongCell((Long) value);
            case DOUBLE -> new DoubleCell((Double) value);
            case BOOLEAN -> (Boolean) value ? BooleanCell.TRUE : BooleanCell.FALSE;
            case IMAGE -> files.createCell((Picture) value);
            case VECTOR -> files.createCell((float[]) value);
        };
    }

    /** In a column of KNIME's PNG type, the columnar backend would decode each image whenever its row is written or read. */
    private static DataType getImageType() {
        return WorkflowTableBackendSettings.getTableBackendForCurrentContext() instanceof BufferedTableBackend
                ? PNGImageContent.TYPE
                : DataType.getType(PictureCell.class);
    }

    private static float[] toFloatArray(CollectionDataValue collection) {
        float[] values = new float[collection.size()];
        int index = 0;
        for (DataCell element : collection) {
            if (element.isMissing()) {
                throw new InputException("A list of numbers has a missing value. Fill it in, or remove that row.");
            }
            values[index++] = (float) ((DoubleValue) element).getDoubleValue();
        }
        return values;
    }
}
