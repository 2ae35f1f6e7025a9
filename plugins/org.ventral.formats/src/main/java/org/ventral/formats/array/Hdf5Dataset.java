package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.Message;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ventral.formats.ReadLimits;

/** The stored values of an HDF5 dataset, in any layout. Values that were never written are the fill value. */
final class Hdf5Dataset {
    private static final int EXTERNAL_FILES_MESSAGE = 0x07;
    private static final int CHUNKED_LAYOUT = 2;
    private static final int VIRTUAL_LAYOUT = 3;

    private final Hdf5Object header;
    private final int[] shape;
    private final Hdf5Type type;
    private final DataLayoutMessage layout;
    private final @Nullable Hdf5Chunks chunks;

    Hdf5Dataset(Hdf5Object header) {
        this.header = header;
        DataSpace space = readSpace(header);
        shape = readShape(header);
        NumericArray.checkShape(shape);
        type = Hdf5Type.read(header);
        ByteBuffer message = header.findMessage(DataLayoutMessage.MESSAGE_TYPE).orElseThrow();
        int version = message.get(0);
        if (version >= 4 && message.get(1) == VIRTUAL_LAYOUT) {
            throw new UnsupportedFeatureException(
                    "is a virtual dataset, an unsupported HDF5 feature. Copy its values into a regular dataset.");
        } else if (header.findMessage(EXTERNAL_FILES_MESSAGE).isPresent()) {
            throw new UnsupportedFeatureException(
                    "uses external storage, an unsupported HDF5 feature. Copy its values into a regular dataset.");
        }
        // Version 5 (HDF5 2.0) only widens the chunk sizes in the index, whose entries state their own width.
        ByteBuffer compatible = ByteBuffer.allocate(message.remaining()).order(ByteOrder.LITTLE_ENDIAN);
        compatible.put(0, message, 0, message.remaining()).put(0, (byte) (version == 5 ? 4 : version));
        layout = DataLayoutMessage.createDataLayoutMessage(
                compatible, header.getStorage().file().getSuperblock(), Message.BASIC_FLAGS);
        boolean chunked = message.get(version < 3 ? 2 : 1) == CHUNKED_LAYOUT;
        chunks = chunked
                ? new Hdf5Chunks(header, layout, space, type.size(), version < 4 || (message.get(2) & 1) == 0)
                : null;
    }

    /** A scalar has the shape {@code [1]}, and a null dataspace {@code [0]}. */
    static int[] readShape(Hdf5Object header) {
        DataSpace space = readSpace(header);
        return space.getDimensionsAsLong().length == 0
                ? new int[] {(int) space.getTotalLength()}
                : space.getDimensions();
    }

    private static DataSpace readSpace(Hdf5Object header) {
        return DataSpace.readDataSpace(
                header.findMessage(DataSpaceMessage.MESSAGE_TYPE).orElseThrow(() -> new HdfException("no dataspace")),
                header.getStorage().file().getSuperblock());
    }

    int[] getShape() {
        return shape.clone();
    }

    Hdf5Type getType() {
        return type;
    }

    /** The dataset's own fill value, or 0. */
    double readFillValue(ElementType element) {
        double[] value = new double[1];
        findFillBytes().ifPresent(bytes -> element.decode(bytes, value, 1));
        return value[0];
    }

    /** The tiles are the chunks, if the dataset has them. */
    TileSource openTiles(ElementType element) {
        double fillValue = readFillValue(element);
        Hdf5Chunks source = chunks;
        if (source == null) {
            return TileSource.createContiguous(
                    shape,
                    (first, count, destination) -> readRange(first, count)
                            .ifPresentOrElse(
                                    bytes -> element.decode(bytes, destination, count),
                                    () -> Arrays.fill(destination, fillValue)),
                    () -> {});
        }
        return TileSource.create(
                source.getChunkShape(),
                (origin, destination) -> source.readChunk(origin)
                        .ifPresentOrElse(
                                bytes -> element.decode(bytes, destination, destination.length),
                                () -> Arrays.fill(destination, fillValue)));
    }

    /** All values undecoded, in row-major order, in a little-endian buffer. For strings and references. */
    ByteBuffer readBytes() {
        int count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        int size = type.size();
        ReadLimits.checkMemory("an HDF5 dataset of " + count + " strings or references", 2.0 * count * size);
        ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(count, size)).order(ByteOrder.LITTLE_ENDIAN);
        findFillBytes().ifPresent(fill -> {
            for (int i = 0; i < count; i++) {
                all.put(i * size, fill, 0, size);
            }
        });
        if (chunks == null) {
            readRange(0, count).ifPresent(bytes -> all.put(0, bytes, bytes.position(), count * size));
        } else {
            copyChunks(chunks, new int[shape.length], 0, all);
        }
        return all;
    }

    private void copyChunks(Hdf5Chunks source, int[] origin, int axis, ByteBuffer target) {
        int[] chunkShape = source.getChunkShape();
        if (axis == shape.length) {
            source.readChunk(origin).ifPresent(chunk -> copyValues(chunk, chunkShape, origin, 0, 0, 0, target));
            return;
        }
        for (origin[axis] = 0; origin[axis] < shape[axis]; origin[axis] += chunkShape[axis]) {
            copyChunks(source, origin, axis + 1, target);
        }
    }

    /** {@code sourceIndex} and {@code outerTargetIndex} are row-major indices over the axes before {@code axis}. */
    private void copyValues(
            ByteBuffer chunk,
            int[] chunkShape,
            int[] origin,
            int axis,
            int sourceIndex,
            int outerTargetIndex,
            ByteBuffer target) {
        if (axis == shape.length) {
            target.put(outerTargetIndex * type.size(), chunk, sourceIndex * type.size(), type.size());
            return;
        }
        for (int i = 0; i < Math.min(chunkShape[axis], shape[axis] - origin[axis]); i++) {
            int targetIndex = outerTargetIndex * shape[axis] + origin[axis] + i;
            copyValues(chunk, chunkShape, origin, axis + 1, sourceIndex * chunkShape[axis] + i, targetIndex, target);
        }
    }

    /** Reads from a compact or contiguous dataset; empty if it was never written. */
    private Optional<ByteBuffer> readRange(long first, int count) {
        long offset = first * type.size();
        if (layout instanceof CompactDataLayoutMessage compact) {
            return Optional.of(compact.getDataBuffer().position((int) offset));
        }
        long address = ((ContiguousDataLayoutMessage) layout).getAddress();
        return address == UNDEFINED_ADDRESS
                ? Optional.empty()
                : Optional.of(header.getStorage().read(address + offset, (long) count * type.size()));
    }

    private Optional<ByteBuffer> findFillBytes() {
        return header.findMessage(FillValueMessage.MESSAGE_TYPE).flatMap(message -> {
            boolean version3 = message.get(0) == 3;
            boolean defined = version3 ? (message.get(1) & 0x20) != 0 : message.get(3) != 0;
            int sizeOffset = version3 ? 2 : 4;
            return defined && message.getInt(sizeOffset) > 0
                    ? Optional.of(message.slice(sizeOffset + Integer.BYTES, type.size()))
                    : Optional.empty();
        });
    }
}
