package org.ventral.runner.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.node.api.Host;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/**
 * The runner's table: a temporary file of blocks of complete rows.
 *
 * @param blockLengths the length of each block in bytes
 */
record FileTable(TableSpec spec, long size, Path file, List<Integer> blockLengths) implements Table {
    /** Small enough for a block to stay in the CPU cache until it is written. */
    private static final int BLOCK_BYTES = 1 << 18;

    @Override
    public RowCursor openCursor() {
        try {
            return new Reader(FileChannel.open(file), blockLengths.iterator(), spec);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer clearOrAllocate(ByteBuffer buffer, int capacity) {
        return buffer.capacity() >= capacity
                ? buffer.clear()
                : ByteBuffer.allocate(Math.max(capacity, BLOCK_BYTES)).order(ByteOrder.nativeOrder());
    }

    /** Writes the file of a table. */
    static final class Writer implements Host.TableStore, AutoCloseable {
        private final Path file;
        private final FileChannel channel;
        private final List<Integer> blockLengths = new ArrayList<>();
        private ByteBuffer block = ByteBuffer.allocate(0);
        private long size;

        Writer(Path file) throws IOException {
            this.file = file;
            channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        }

        @Override
        public void addRow(@Nullable Object... cells) {
            @Nullable Object[] encodedCells = RowCodec.encodeCells(cells);
            int rowByteCount = RowCodec.getMaxByteCount(encodedCells);
            if (block.remaining() < rowByteCount) {
                flush();
                block = clearOrAllocate(block, rowByteCount);
            }
            RowCodec.writeRow(encodedCells, block);
            size++;
        }

        @Override
        public Table finish(TableSpec spec) {
            flush();
            return new FileTable(spec, size, file, blockLengths);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }

        private void flush() {
            if (block.flip().hasRemaining()) {
                blockLengths.add(block.remaining());
            }
            try {
                while (block.hasRemaining()) {
                    channel.write(block);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(
                        new IOException(e.getMessage() + " in the temporary directory, which TMPDIR sets", e));
            }
        }
    }

    private record StoredRow(TableSpec spec, @Nullable Object[] cells) implements Row {
        @Override
        public @Nullable Object get(int columnIndex) {
            return cells[columnIndex];
        }
    }

    private static final class Reader implements RowCursor {
        private final FileChannel channel;
        private final Iterator<Integer> blockLengths;
        private final TableSpec spec;
        private ByteBuffer block = ByteBuffer.allocate(0);

        Reader(FileChannel channel, Iterator<Integer> blockLengths, TableSpec spec) {
            this.channel = channel;
            this.blockLengths = blockLengths;
            this.spec = spec;
        }

        @Override
        public boolean hasNext() {
            return block.hasRemaining() || blockLengths.hasNext();
        }

        @Override
        public Row next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            if (!block.hasRemaining()) {
                int length = blockLengths.next();
                block = clearOrAllocate(block, length).limit(length);
                try {
                    IOUtils.readFully(channel, block);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                block.flip();
            }
            return new StoredRow(spec, RowCodec.readRow(spec, block));
        }

        @Override
        public void close() {
            IOUtils.closeQuietly(channel);
        }
    }
}
