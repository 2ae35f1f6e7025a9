package org.ventral.knime.table;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.ventral.node.api.Picture;

/** An image in a saved table: the format version as a byte, the length as an int, then the PNG or JPEG bytes. */
final class StoredPicture {
    private static final int FORMAT_VERSION = 1;

    private StoredPicture() {}

    static void write(byte[] encodedBytes, DataOutput output) throws IOException {
        output.writeByte(FORMAT_VERSION);
        output.writeInt(encodedBytes.length);
        output.write(encodedBytes);
    }

    static Picture read(DataInput input) throws IOException {
        if (input.readByte() != FORMAT_VERSION) {
            throw new IOException("These images were saved by a newer Ventral. Update Ventral.");
        }
        byte[] encodedBytes = new byte[input.readInt()];
        input.readFully(encodedBytes);
        return Picture.ofEncoded(encodedBytes);
    }
}
