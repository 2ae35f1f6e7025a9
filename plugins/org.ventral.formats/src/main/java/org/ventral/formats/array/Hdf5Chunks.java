package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import io.jhdf.btree.BTreeV1;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkOffset;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.ChunkImpl;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.filter.LzfFilter;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/** Locates and decodes the chunks of an HDF5 dataset. */
final class Hdf5Chunks {
    private static final long UNLIMITED = -1;
    private static final Map<Integer, String> UNSUPPORTED_FILTER_NAMES = Map.of(
            4,
            "szip",
            5,
            "nbit",
            6,
            "scaleoffset",
            307,
            "bzip2",
            32001,
            "blosc",
            32013,
            "zfp",
            32015,
            "zstd",
            32026,
            "blosc2");

    private final Hdf5Storage storage;
    private final DataLayoutMessage layout;
    private final DataSpace space;
    private final int[] chunkShape;
    private final int chunkBytes;
    private final boolean filtersEdgeChunks;
    private final List<UnaryOperator<byte[]>> filters;

    /** From a chunk's origin. Read on first use. */
    private @Nullable Function<long[], @Nullable Chunk> index;

    Hdf5Chunks(
            Hdf5Object dataset, DataLayoutMessage layout, DataSpace space, int valueSize, boolean filtersEdgeChunks) {
        this.storage = dataset.getStorage();
        this.layout = layout;
        this.space = space;
        this.filtersEdgeChunks = filtersEdgeChunks;
        chunkShape = Arrays.copyOf(
                layout instanceof ChunkedDataLayoutMessageV4 version4
                        ? version4.getChunkDimensions()
                        : ((ChunkedDataLayoutMessage) layout).getChunkDimensions(),
                space.getDimensions().length);
        chunkBytes = Arrays.stream(chunkShape).reduce(valueSize, Math::multiplyExact);
        if (Arrays.stream(chunkShape).anyMatch(length -> length <= 0)) {
            throw new HdfException("invalid chunk shape " + Arrays.toString(chunkShape));
        }
        filters = dataset.findMessage(FilterPipelineMessage.MESSAGE_TYPE).stream()
                .map(body -> (FilterPipelineMessage) dataset.parseMessage(FilterPipelineMessage.MESSAGE_TYPE, body))
                .flatMap(message -> message.getFilters().stream())
                .map(this::createDecoder)
                .toList();
    }

    int[] getChunkShape() {
        return chunkShape.clone();
    }

    /** The decoded chunk that starts at {@code origin}; empty if it was never written. */
    Optional<ByteBuffer> readChunk(int[] origin) {
        Chunk chunk = getIndex().apply(Arrays.stream(origin).asLongStream().toArray());
        if (chunk == null) {
            return Optional.empty();
        }
        ReadLimits.checkMemory("one HDF5 chunk", 2.0 * chunkBytes);
        byte[] bytes = storage.read(chunk.getAddress(), chunk.getSize()).array();
        if (filtersEdgeChunks || !isEdgeChunk(origin)) {
            for (int i = filters.size() - 1; i >= 0; i--) {
                // The writer skips an optional filter that fails, as LZF does on incompressible data.
                bytes = chunk.getFilterMask().get(i) ? bytes : filters.get(i).apply(bytes);
            }
        }
        return Optional.of(ByteBuffer.wrap(bytes, 0, chunkBytes));
    }

    private boolean isEdgeChunk(int[] origin) {
        int[] shape = space.getDimensions();
        return IntStream.range(0, origin.length).anyMatch(axis -> chunkShape[axis] > shape[axis] - origin[axis]);
    }

    private UnaryOperator<byte[]> createDecoder(FilterInfo filter) {
        LzfFilter lzf = new LzfFilter();
        if (filter.getId() == lzf.getId()) {
            // h5py omits the decoded size for variable-length strings. The padding keeps jHDF from taking input of
            // exactly that size for uncompressed data.
            int size = filter.getData().length > 2 ? filter.getData()[2] : chunkBytes;
            return bytes ->
                    lzf.decode(bytes.length == size ? Arrays.copyOf(bytes, size + 1) : bytes, new int[] {0, 0, size});
        }
        try {
            return FilterManager.getPipeline(List.of(filter))::decode;
        } catch (HdfFilterException e) {
            String name = UNSUPPORTED_FILTER_NAMES.getOrDefault(filter.getId(), String.valueOf(filter.getName()));
            throw new UnsupportedFeatureException("uses the unsupported HDF5 filter " + NameStrings.abbreviate(name)
                    + " (" + filter.getId() + "). Save it with gzip compression or none.");
        }
    }

    private synchronized Function<long[], @Nullable Chunk> getIndex() {
        if (index == null) {
            index = readIndex();
        }
        return index;
    }

    private Function<long[], @Nullable Chunk> readIndex() {
        if (!(layout instanceof ChunkedDataLayoutMessageV4 version4)) {
            long root = ((ChunkedDataLayoutMessage) layout).getBTreeAddress();
            return indexByOrigin(
                    root == UNDEFINED_ADDRESS
                            ? List.of()
                            : BTreeV1.createDataBTree(storage.file(), root, chunkShape.length)
                                    .getChunks());
        }
        long address = version4.getAddress();
        if (address == UNDEFINED_ADDRESS) {
            return indexByOrigin(List.of());
        }
        DatasetInfo info = new DatasetInfo(chunkBytes, space.getDimensionsAsLong(), chunkShape);
        return switch (version4.getIndexingType()) {
            case ChunkedDataLayoutMessageV4.SINGLE_CHUNK_INDEX ->
                indexByOrigin(new SingleChunkIndex(version4, info).getAllChunks());
            case ChunkedDataLayoutMessageV4.IMPLICIT_INDEX ->
                origin -> new ChunkImpl(address + getLinearIndex(origin) * chunkBytes, chunkBytes, origin);
            case ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX ->
                indexLinearly(Hdf5ChunkArrays.readFixedArray(storage, address, chunkBytes));
            case ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX ->
                indexLinearly(Hdf5ChunkArrays.readExtensibleArray(storage, address, chunkBytes));
            default -> indexByOrigin(new BTreeIndex(storage.file(), address, info).getAllChunks());
        };
    }

    private static Function<long[], @Nullable Chunk> indexByOrigin(Collection<Chunk> chunks) {
        Map<ChunkOffset, Chunk> byOrigin = chunks.stream()
                .collect(Collectors.toMap(chunk -> new ChunkOffset(chunk.getChunkOffset()), Function.identity()));
        return origin -> byOrigin.get(new ChunkOffset(origin));
    }

    private Function<long[], @Nullable Chunk> indexLinearly(Map<Long, Chunk> chunks) {
        return origin -> chunks.get(getLinearIndex(origin));
    }

    /** Chunks are numbered row-major over the maximum shape, with the unlimited axis, if any, moved to the front. */
    private long getLinearIndex(long[] origin) {
        long[] maxShape = space.getMaxSizes();
        long linearIndex = 0;
        long stride = 1;
        long unlimitedIndex = 0;
        for (int axis = origin.length - 1; axis >= 0; axis--) {
            if (maxShape[axis] == UNLIMITED) {
                unlimitedIndex = origin[axis] / chunkShape[axis];
            } else {
                linearIndex += origin[axis] / chunkShape[axis] * stride;
                stride *= (maxShape[axis] + chunkShape[axis] - 1) / chunkShape[axis];
            }
        }
        return unlimitedIndex * stride + linearIndex;
    }
}
