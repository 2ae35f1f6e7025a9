package org.ventral.knime.table;

import java.io.IOException;
import java.util.Arrays;
import org.knime.core.data.DataCell;
import org.knime.core.data.DataCellDataInput;
import org.knime.core.data.DataCellDataOutput;
import org.knime.core.data.DataCellSerializer;
import org.knime.core.data.DataValue;
import org.knime.core.data.filestore.FileStore;
import org.knime.core.data.filestore.FileStoreCell;
import org.knime.core.data.image.png.PNGImageContent;
import org.knime.core.data.image.png.PNGImageValue;
import org.ventral.node.api.Picture;

/**
 * An image, which KNIME's nodes read as a PNG. The cell stores only the offset of the encoded image in one of the
 * {@link CellFiles}. KNIME's own PNG cell decodes its image whenever a row is read, which takes several times as long
 * as a network's forward pass. Saved workflows refer to this class by name.
 */
public final class PictureCell extends FileStoreCell implements PNGImageValue {
    private static final long serialVersionUID = 1L;

    private final long offset;

    /** That of the stored bytes, or 0 until it is computed. The columnar backend hashes every cell. */
    private transient int hash;

    PictureCell(FileStore store, long offset, int hash) {
        super(store);
        this.hash = hash;
        this.offset = offset;
    }

    /** For loading; KNIME attaches the file store afterwards. */
    private PictureCell(long offset) {
        this.offset = offset;
    }

    Picture readPicture() {
        return CellFiles.read(getFileStores()[0], offset, StoredPicture::read);
    }

    @Override
    public PNGImageContent getImageContent() {
        return new PNGImageContent(readPicture().toPng());
    }

    @Override
    public String getImageExtension() {
        return "png";
    }

    @Override
    protected boolean equalsDataCell(DataCell other) {
        return Arrays.equals(
                readPicture().toBytes(), ((PictureCell) other).readPicture().toBytes());
    }

    @Override
    protected boolean equalContent(DataValue other) {
        return getImageContent().equals(((PNGImageValue) other).getImageContent());
    }

    @Override
    @SuppressWarnings("EqualsHashCode") // KNIME's equals is final, and calls equalsDataCell.
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.hashCode(readPicture().toBytes());
        }
        return hash;
    }

    @Override
    public String toString() {
        return getImageContent().toString();
    }

    /** Registered in {@code plugin.xml}. */
    public static final class Serializer implements DataCellSerializer<PictureCell> {
        @Override
        public void serialize(PictureCell cell, DataCellDataOutput output) throws IOException {
            output.writeLong(cell.offset);
        }

        @Override
        public PictureCell deserialize(DataCellDataInput input) throws IOException {
            return new PictureCell(input.readLong());
        }
    }
}
