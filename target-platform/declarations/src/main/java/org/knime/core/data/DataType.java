package org.knime.core.data;

public final class DataType {
    public native DataType getCollectionElementType();

    public static native DataCell getMissingCell();

    public static native DataType getType(Class<? extends DataCell> a);

    public static native DataType getType(Class<? extends DataCell> a, DataType b);

    public native boolean isCollectionType();

    public native boolean isCompatible(Class<? extends DataValue> a);

    private DataType() {}
}
