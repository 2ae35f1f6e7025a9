package org.ventral.knime.table;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.BiFunction;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.knime.core.data.filestore.FileStore;
import org.knime.core.node.ExecutionContext;
import org.ventral.node.api.Picture;

/** The files in KNIME's file store to which one table's vectors and images are appended. */
final class CellFiles implements Closeable {
    /** Large files are faster to save and delete, but a node that keeps one row of a file retains the whole file. */
    private static final long MAX_FILE_BYTES = 32 << 20;

    private final ExecutionContext context;
    private @Nullable FileStore store;

    /** Flushed after each cell, because KNIME may read a cell as soon as it has been added. */
    private @Nullable DataOutputStream output;

    CellFiles(ExecutionContext context) {
        this.context = context;
    }

    FloatVectorCell createCell(float[] values) {
        return append(
                file -> StoredVector.write(values, file),
                (fileStore, offset) -> new FloatVectorCell(fileStore, offset, values));
    }

    PictureCell createCell(Picture picture) {
        byte[] encodedBytes = picture.toBytesWithoutMetadata();
        return append(
                file -> StoredPicture.write(encodedBytes, file),
                (fileStore, offset) -> new PictureCell(fileStore, offset, Arrays.hashCode(encodedBytes)));
    }

    static <T> T read(FileStore store, long offset, IOFunction<DataInput, T> reader) {
        try (var file = new RandomAccessFile(store.getFile(), "r")) {
            file.seek(offset);
            return reader.apply(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(output);
    }

    private <C> C append(IOConsumer<DataOutput> writer, BiFunction<FileStore, Long, C> cellFactory) {
        try {
            if (store == null || output == null || output.size() >= MAX_FILE_BYTES) {
                close();
                store = context.createFileStore(UUID.randomUUID().toString());
                output = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(store.getFile())));
            }
            long offset = output.size();
            writer.accept(output);
            output.flush();
            return cellFactory.apply(store, offset);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
