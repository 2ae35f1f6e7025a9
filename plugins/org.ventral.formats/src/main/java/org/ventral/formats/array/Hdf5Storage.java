package org.ventral.formats.array;

import io.jhdf.Constants;
import io.jhdf.Utils;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.exceptions.HdfException;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Bounds-checked reads from an HDF5 file. Buffers are little-endian. */
record Hdf5Storage(HdfBackingStorage file, long fileSize) {
    static final int CHECKSUM_BYTES = 4;

    Hdf5Storage(HdfBackingStorage file) {
        this(file, file.size());
    }

    ByteBuffer read(long address, long length) {
        if (address < 0 || length < 0 || length > fileSize - address) {
            throw new HdfException("address " + address + " is past the end of the file");
        }
        return file.readBufferFromAddress(address, Math.toIntExact(length));
    }

    /**
     * Reads a metadata block and verifies its signature and checksum.
     *
     * @param bodyLength the number of bytes between the signature and the checksum, which the result has remaining
     */
    ByteBuffer readBlock(long address, String signature, long bodyLength) {
        ByteBuffer block = read(address, signature.length() + bodyLength + CHECKSUM_BYTES);
        if (!block.slice(0, signature.length()).equals(StandardCharsets.US_ASCII.encode(signature))) {
            throw new HdfException("no " + signature + " block at address " + address);
        }
        ChecksumUtils.validateChecksum(block);
        return block.position(signature.length()).limit(block.capacity() - CHECKSUM_BYTES);
    }

    int getAddressSize() {
        return file.getSizeOfOffsets();
    }

    /** Returns {@link Constants#UNDEFINED_ADDRESS} for storage that was never allocated. */
    long readAddress(ByteBuffer buffer) {
        long address = Utils.readBytesAsUnsignedLong(buffer, getAddressSize());
        return address == -1L >>> (Long.SIZE - Byte.SIZE * getAddressSize()) ? Constants.UNDEFINED_ADDRESS : address;
    }

    long readLength(ByteBuffer buffer) {
        return Utils.readBytesAsUnsignedLong(buffer, file.getSizeOfLengths());
    }

    static ByteBuffer skip(ByteBuffer buffer, int byteCount) {
        return buffer.position(buffer.position() + byteCount);
    }
}
