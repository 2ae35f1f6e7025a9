package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static org.ventral.formats.array.Hdf5Storage.CHECKSUM_BYTES;
import static org.ventral.formats.array.Hdf5Storage.skip;

import io.jhdf.Utils;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.indexing.ChunkImpl;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The fixed array and extensible array chunk indexes (HDF5 File Format Specification, appendix C), as maps from an
 * element's index to its chunk. jHDF 0.13 misplaces their chunks if the dataset has unwritten chunks, a maximum shape
 * larger than its shape, or an unlimited axis other than the first.
 */
final class Hdf5ChunkArrays {
    private static final long[] NO_OFFSET = {};

    private final Hdf5Storage storage;
    private final int chunkBytes;
    private final int elementSize;
    private final long pageLength;

    /** The version, client id and header address that start every block. */
    private final int prefixSize;

    private final Map<Long, Chunk> chunks = new HashMap<>();

    private Hdf5ChunkArrays(Hdf5Storage storage, int chunkBytes, int elementSize, int pageBits) {
        this.storage = storage;
        this.chunkBytes = chunkBytes;
        this.elementSize = elementSize;
        pageLength = 1L << pageBits;
        prefixSize = 2 + storage.getAddressSize();
    }

    static Map<Long, Chunk> readFixedArray(Hdf5Storage storage, long address, int chunkBytes) {
        ByteBuffer header =
                storage.readBlock(address, "FAHD", 4L + storage.file().getSizeOfLengths() + storage.getAddressSize());
        Hdf5ChunkArrays array =
                new Hdf5ChunkArrays(storage, chunkBytes, skip(header, 2).get(), header.get());
        long length = storage.readLength(header);
        array.readFixedDataBlock(storage.readAddress(header), length);
        return array.chunks;
    }

    static Map<Long, Chunk> readExtensibleArray(Hdf5Storage storage, long address, int chunkBytes) {
        int statisticsSize = 6 * storage.file().getSizeOfLengths();
        ByteBuffer header = storage.readBlock(address, "EAHD", 8L + statisticsSize + storage.getAddressSize());
        int elementSize = skip(header, 2).get();
        int indexBits = header.get();
        int inlineLength = Byte.toUnsignedInt(header.get());
        int minBlockLength = Byte.toUnsignedInt(header.get());
        int minBlockCount = Byte.toUnsignedInt(header.get());
        Hdf5ChunkArrays array = new Hdf5ChunkArrays(storage, chunkBytes, elementSize, header.get());
        long indexBlock = storage.readAddress(skip(header, statisticsSize));
        if (indexBlock != UNDEFINED_ADDRESS) {
            array.readIndexBlock(indexBlock, indexBits, inlineLength, minBlockLength, minBlockCount);
        }
        return array.chunks;
    }

    private void readFixedDataBlock(long address, long length) {
        if (address == UNDEFINED_ADDRESS) {
            return;
        }
        int bitmapSize = getBitmapSize(length);
        long bodySize = prefixSize + (bitmapSize > 0 ? bitmapSize : length * elementSize);
        ByteBuffer block = skip(storage.readBlock(address, "FADB", bodySize), prefixSize);
        if (bitmapSize > 0) {
            readPages(address + block.capacity(), 0, length, block.slice(), 0);
        } else {
            readElements(block, 0, length);
        }
    }

    /**
     * Level {@code k} has {@code 2^floor(k/2)} data blocks of {@code minBlockLength * 2^ceil(k/2)} elements. The index
     * block holds the data block addresses of the first levels, and a secondary block's address for each later level.
     */
    private void readIndexBlock(long address, int indexBits, int inlineLength, int minBlockLength, int minBlockCount) {
        int levelCount = 1 + indexBits - Integer.numberOfTrailingZeros(minBlockLength);
        int directLevelCount = 2 * Integer.numberOfTrailingZeros(minBlockCount);
        long addressCount = 2L * (minBlockCount - 1) + levelCount - directLevelCount;
        long bodySize = prefixSize + (long) inlineLength * elementSize + addressCount * storage.getAddressSize();
        ByteBuffer indexBlock = skip(storage.readBlock(address, "EAIB", bodySize), prefixSize);
        readElements(indexBlock, 0, inlineLength);
        int headerSize = prefixSize + (indexBits + 7) / 8;
        long firstIndex = inlineLength;
        for (int level = 0; level < levelCount; level++) {
            long blockCount = 1L << (level / 2);
            long blockLength = (long) minBlockLength << ((level + 1) / 2);
            if (level < directLevelCount) {
                readDataBlocks(indexBlock, headerSize, firstIndex, blockCount, blockLength);
            } else {
                long secondary = storage.readAddress(indexBlock);
                if (secondary != UNDEFINED_ADDRESS) {
                    long size = headerSize + blockCount * (getBitmapSize(blockLength) + storage.getAddressSize());
                    ByteBuffer block = skip(storage.readBlock(secondary, "EASB", size), headerSize);
                    readDataBlocks(block, headerSize, firstIndex, blockCount, blockLength);
                }
            }
            firstIndex += blockCount * blockLength;
        }
    }

    /** {@code parent} is positioned at one level's page bitmap, if it has one, which its addresses follow. */
    private void readDataBlocks(ByteBuffer parent, int headerSize, long firstIndex, long blockCount, long blockLength) {
        ByteBuffer bitmap = Utils.createSubBuffer(parent, Math.toIntExact(blockCount * getBitmapSize(blockLength)));
        for (long block = 0; block < blockCount; block++) {
            long address = storage.readAddress(parent);
            long index = firstIndex + block * blockLength;
            if (address == UNDEFINED_ADDRESS) {
                continue;
            }
            if (bitmap.hasRemaining()) {
                long pages =
                        address + storage.readBlock(address, "EADB", headerSize).capacity();
                readPages(pages, index, blockLength, bitmap, block * (blockLength / pageLength));
            } else {
                ByteBuffer elements = storage.readBlock(address, "EADB", headerSize + blockLength * elementSize);
                readElements(skip(elements, headerSize), index, blockLength);
            }
        }
    }

    /** The size in bytes of the bitmap of initialised pages; 0 if a data block of this length is not paged. */
    private int getBitmapSize(long length) {
        return length <= pageLength ? 0 : Math.toIntExact(((length + pageLength - 1) / pageLength + 7) / 8);
    }

    private void readPages(long address, long firstIndex, long length, ByteBuffer bitmap, long firstBit) {
        for (long page = 0; page * pageLength < length; page++) {
            long bit = firstBit + page;
            if ((bitmap.get((int) (bit / 8)) & (0x80 >> (bit % 8))) != 0) {
                long count = Math.min(pageLength, length - page * pageLength);
                long pageAddress = address + page * (pageLength * elementSize + CHECKSUM_BYTES);
                readElements(
                        storage.readBlock(pageAddress, "", count * elementSize), firstIndex + page * pageLength, count);
            }
        }
    }

    /** An element is an address. In a filtered dataset the stored size and the filter mask follow it. */
    private void readElements(ByteBuffer block, long firstIndex, long count) {
        int sizeBytes = elementSize - storage.getAddressSize() - Integer.BYTES;
        for (long index = firstIndex; index < firstIndex + count; index++) {
            long address = storage.readAddress(block);
            int size = sizeBytes > 0 ? Math.toIntExact(Utils.readBytesAsUnsignedLong(block, sizeBytes)) : chunkBytes;
            BitSet mask = BitSet.valueOf(Utils.createSubBuffer(block, sizeBytes > 0 ? Integer.BYTES : 0));
            if (address != UNDEFINED_ADDRESS) {
                chunks.put(index, new ChunkImpl(address, size, NO_OFFSET, mask));
            }
        }
    }
}
