package org.ventral.knime.table;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knime.core.data.DataCell;
import org.knime.core.data.DataCellDataInput;
import org.knime.core.data.DataCellDataOutput;
import org.knime.core.data.DataCellSerializer;
import org.knime.core.data.DataType;
import org.knime.core.data.collection.CollectionDataValue;
import org.knime.core.data.def.DoubleCell;
import org.knime.core.data.filestore.FileStore;
import org.knime.core.data.filestore.FileStoreCell;
import org.knime.core.data.filestore.FileStoreUtil;
import org.knime.core.data.vector.doublevector.DoubleVectorValue;

/**
 * Activations in float32, which KNIME's nodes read as a vector of doubles. The cell stores only their offset in one of
 * the {@link CellFiles}: a table never holds them all in memory, and a Row Filter or Joiner copies none. Saved
 * workflows refer to this class by name.
 *
 * <p>It is not a blob cell, because KNIME stores each blob in its own file, reads it byte by byte, and boxes each of
 * its values whenever it is added to a table.
 */
public final class FloatVectorCell extends FileStoreCell implements DoubleVectorValue, CollectionDataValue {
    private static final long serialVersionUID = 1L;
    private static final int DISPLAYED_VALUE_COUNT = 3;
    private static final int MAX_EAGERLY_CACHED_LENGTH = 1024;
    private static final String CLASS_NAME_COLLECTOR =
            "org.knime.core.data.v2.value.cell.DictEncodedDataCellDataInputDelegator";

    private final long offset;
    private final int length;
    private transient volatile @Nullable SoftReference<float[]> cachedValues;

    /** 0 until it is computed. The columnar backend hashes every cell, and compares those with equal hashes. */
    private transient int hash;

    FloatVectorCell(FileStore store, long offset, float[] values) {
        super(store);
        this.offset = offset;
        this.length = values.length;
        hash = Arrays.hashCode(values);
        if (length <= MAX_EAGERLY_CACHED_LENGTH) {
            cachedValues = new SoftReference<>(values);
        }
    }

    /** For loading; KNIME attaches the file store afterwards. */
    private FloatVectorCell(long offset, int length) {
        this.offset = offset;
        this.length = length;
    }

    /** Bypasses the cache, so that a pass over a large table retains nothing in the heap. */
    float[] readValues(VectorReader reader) {
        FileStore store = getFileStores()[0];
        return reader.readVector(FileStoreUtil.getFileStoreKey(store), store::getFile, offset, length);
    }

    /** For KNIME's nodes, which read one element per call. */
    private float[] getCachedValues() {
        SoftReference<float[]> reference = cachedValues;
        float[] values = reference == null ? null : reference.get();
        if (values == null) {
            values = CellFiles.read(getFileStores()[0], offset, StoredVector::read);
            cachedValues = new SoftReference<>(values);
        }
        return values;
    }

    @Override
    public int getLength() {
        return length;
    }

    @Override
    public double getValue(int index) {
        return getCachedValues()[index];
    }

    @Override
    public int size() {
        return length;
    }

    @Override
    public DataType getElementType() {
        return DoubleCell.TYPE;
    }

    @Override
    public boolean containsBlobWrapperCells() {
        return false;
    }

    @Override
    public Iterator<DataCell> iterator() {
        float[] values = getCachedValues();
        return IntStream.range(0, values.length)
                .<DataCell>mapToObj(i -> new DoubleCell(values[i]))
                .iterator();
    }

    /**
     * The columnar backend calls this to store the class name of every element, for serializers that write elements as
     * cells. {@link Serializer} writes none, so that one caller is skipped. A cell that is not a collection would avoid
     * the call, but KNIME's collection nodes could not read it, and saved tables name this one as a collection.
     */
    @Override
    public void forEach(Consumer<? super DataCell> action) {
        if (!action.getClass().getName().startsWith(CLASS_NAME_COLLECTOR)) {
            iterator().forEachRemaining(action);
        }
    }

    @Override
    protected boolean equalsDataCell(DataCell other) {
        return Arrays.equals(getCachedValues(), ((FloatVectorCell) other).getCachedValues());
    }

    @Override
    @SuppressWarnings("EqualsHashCode") // KNIME's equals is final, and calls equalsDataCell.
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.hashCode(getCachedValues());
        }
        return hash;
    }

    @Override
    public String toString() {
        float[] values = getCachedValues();
        return IntStream.range(0, Math.min(DISPLAYED_VALUE_COUNT, values.length))
                .mapToObj(i -> Float.toString(values[i]))
                .collect(Collectors.joining(
                        ", ",
                        "[",
                        values.length > DISPLAYED_VALUE_COUNT ? ", ... " + values.length + " values]" : "]"));
    }

    /** Without one, KNIME would store the cell by Java serialization. */
    public static final class Serializer implements DataCellSerializer<FloatVectorCell> {
        @Override
        public void serialize(FloatVectorCell cell, DataCellDataOutput output) throws IOException {
            output.writeLong(cell.offset);
            output.writeInt(cell.length);
        }

        @Override
        public FloatVectorCell deserialize(DataCellDataInput input) throws IOException {
            return new FloatVectorCell(input.readLong(), input.readInt());
        }
    }
}
