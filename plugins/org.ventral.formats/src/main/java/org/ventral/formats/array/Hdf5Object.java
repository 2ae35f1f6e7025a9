package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static org.ventral.formats.array.Hdf5Storage.skip;

import io.jhdf.FractalHeap;
import io.jhdf.GroupSymbolTableNode;
import io.jhdf.HdfFile;
import io.jhdf.LocalHeap;
import io.jhdf.SymbolTableEntry;
import io.jhdf.Utils;
import io.jhdf.btree.BTreeV1;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.AttributeNameForIndexedAttributesRecord;
import io.jhdf.btree.record.BTreeRecord;
import io.jhdf.btree.record.LinkNameForIndexedGroupRecord;
import io.jhdf.dataset.DatasetReader;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.AttributeMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.Message;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/**
 * The header of an HDF5 group or dataset. Messages and attributes are parsed on demand: jHDF's own nodes parse all of
 * them for all members of a group at once, so one unsupported message would make the whole group unreadable.
 */
final class Hdf5Object {
    /**
     * A group's member.
     *
     * @param address undefined for a soft or external link
     * @param softTarget the path that a soft link refers to; empty for other links
     */
    record Link(String name, long address, long creationOrder, String softTarget) {}

    private record RawMessage(int type, boolean shared, ByteBuffer body) {}

    private static final int LINK_INFO = 0x02;
    private static final int LINK = 0x06;
    private static final int DATA_LAYOUT = 0x08;
    private static final int ATTRIBUTE = 0x0C;
    private static final int CONTINUATION = 0x10;
    private static final int SYMBOL_TABLE = 0x11;
    private static final int ATTRIBUTE_INFO = 0x15;
    private static final int SOFT_LINK_CACHE_TYPE = 2;

    private final Hdf5Storage storage;
    private final long address;
    private final List<RawMessage> messages = new ArrayList<>();
    private final Map<String, ByteBuffer> attributes = new HashMap<>();

    Hdf5Object(Hdf5Storage storage, long address) {
        this.storage = storage;
        this.address = address;
        readMessages();
        for (ByteBuffer attribute :
                readEntries(ATTRIBUTE, ATTRIBUTE_INFO, 2, AttributeNameForIndexedAttributesRecord::getHeapId)) {
            int nameOffset = attribute.get(0) < 3 ? 8 : 9;
            ByteBuffer name = attribute.slice(nameOffset, Short.toUnsignedInt(attribute.getShort(2)) - 1);
            attributes.put(StandardCharsets.UTF_8.decode(name).toString(), attribute);
        }
    }

    /** Opens the root group of {@code file}. */
    static Hdf5Object openRoot(Path file, OpenFiles openFiles) {
        HdfFile hdfFile = new HdfFile(file);
        openFiles.register(hdfFile::close);
        return new Hdf5Object(new Hdf5Storage(hdfFile.getHdfBackingStorage()), hdfFile.getAddress());
    }

    long getAddress() {
        return address;
    }

    Hdf5Storage getStorage() {
        return storage;
    }

    boolean isDataset() {
        return findMessage(DATA_LAYOUT).isPresent();
    }

    /** The body of the first message of this type. */
    Optional<ByteBuffer> findMessage(int type) {
        Optional<RawMessage> found =
                messages.stream().filter(message -> message.type == type).findFirst();
        if (found.isPresent() && found.get().shared) {
            throw new UnsupportedFeatureException("uses a committed datatype or shared header message, an unsupported"
                    + " HDF5 feature. Save it with a built-in numeric or string datatype.");
        }
        return found.map(message -> slice(message.body));
    }

    /** Parses a message with jHDF, which accepts it only behind a version 2 message prefix. */
    Message parseMessage(int type, ByteBuffer body) {
        ByteBuffer prefixed = ByteBuffer.allocate(4 + body.remaining()).order(ByteOrder.LITTLE_ENDIAN);
        prefixed.put((byte) type)
                .putShort((short) body.remaining())
                .put((byte) 0)
                .put(body);
        return Message.readObjectHeaderV2Message(prefixed.flip(), storage.file(), false);
    }

    boolean hasAttribute(String name) {
        return attributes.containsKey(name);
    }

    /** The attribute's elements as boxed numbers, strings or arrays. Empty if it is absent. */
    List<Object> readAttribute(String name) {
        ByteBuffer body = attributes.get(name);
        if (body == null) {
            return List.of();
        }
        AttributeMessage message = new AttributeMessage(slice(body), storage.file(), Message.BASIC_FLAGS);
        long count = message.getDataSpace().getTotalLength();
        if (count == 0) {
            return List.of();
        }
        Object array = DatasetReader.readDataset(
                message.getDataType(), message.getDataBuffer(), new int[] {Math.toIntExact(count)}, storage.file());
        return IntStream.range(0, (int) count)
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }

    /** Empty if the attribute is absent. */
    String readTextAttribute(String name) {
        return readAttribute(name).stream().findFirst().map(Object::toString).orElse("");
    }

    /**
     * A group's members in creation order, or by name if the file does not track it. xarray lists an assembly's
     * coordinates in that order, and Brain-Score's splits depend on it.
     */
    List<Link> readLinks() {
        List<Link> links = new ArrayList<>();
        findMessage(SYMBOL_TABLE).ifPresent(table -> readSymbolTable(table, links));
        for (ByteBuffer entry : readEntries(LINK, LINK_INFO, 8, LinkNameForIndexedGroupRecord::getId)) {
            LinkMessage link = LinkMessage.fromBuffer(entry, storage.file().getSuperblock());
            boolean hard = link.getLinkType() == LinkMessage.LinkType.HARD;
            links.add(new Link(
                    link.getLinkName(),
                    hard ? link.getHardLinkAddress() : UNDEFINED_ADDRESS,
                    link.getCreationOrder(),
                    link.getLinkType() == LinkMessage.LinkType.SOFT ? link.getSoftLink() : ""));
        }
        links.sort(Comparator.comparingLong(Link::creationOrder).thenComparing(Link::name, NameStrings.NATURAL_ORDER));
        return links;
    }

    private void readSymbolTable(ByteBuffer table, List<Link> links) {
        BTreeV1 tree = BTreeV1.createGroupBTree(storage.file(), storage.readAddress(table));
        ByteBuffer names = new LocalHeap(storage.file(), storage.readAddress(table)).getDataBuffer();
        for (long node : tree.getChildAddresses()) {
            for (SymbolTableEntry entry : new GroupSymbolTableNode(storage.file(), node).getSymbolTableEntries()) {
                boolean soft = entry.getCacheType() == SOFT_LINK_CACHE_TYPE;
                String name = Utils.readUntilNull(names.position(entry.getLinkNameOffset()));
                String target = soft ? Utils.readUntilNull(names.position((int) entry.getLinkValueOffset())) : "";
                links.add(new Link(name, soft ? UNDEFINED_ADDRESS : entry.getObjectHeaderAddress(), 0, target));
            }
        }
    }

    /** Links and attributes are header messages (compact storage) or objects in a fractal heap (dense storage). */
    private <T extends BTreeRecord> List<ByteBuffer> readEntries(
            int type, int infoType, int creationIndexSize, Function<T, ByteBuffer> getHeapId) {
        List<ByteBuffer> entries = new ArrayList<>();
        messages.stream().filter(message -> message.type == type).forEach(message -> entries.add(slice(message.body)));
        findMessage(infoType).ifPresent(info -> {
            long heapAddress = storage.readAddress(skip(info, 2 + (info.get(1) & 1) * creationIndexSize));
            if (heapAddress != UNDEFINED_ADDRESS) {
                FractalHeap heap = new FractalHeap(storage.file(), heapAddress);
                for (T record : new BTreeV2<T>(storage.file(), storage.readAddress(info)).getRecords()) {
                    entries.add(slice(heap.getId(getHeapId.apply(record))));
                }
            }
        });
        return entries;
    }

    private void readMessages() {
        ByteBuffer prefix = storage.read(address, 12);
        boolean version1 = prefix.get(0) == 1;
        int flags = prefix.get(5);
        Queue<ByteBuffer> blocks = new ArrayDeque<>();
        if (version1) {
            blocks.add(storage.read(address + 16, prefix.getInt(8)));
        } else {
            // The version and flags are followed by optional timestamps and attribute storage thresholds.
            int sizeOffset = 2 + ((flags & 0x20) == 0 ? 0 : 16) + ((flags & 0x10) == 0 ? 0 : 4);
            int sizeBytes = 1 << (flags & 3);
            long size = Utils.readBytesAsUnsignedLong(storage.read(address + 4 + sizeOffset, sizeBytes), sizeBytes);
            blocks.add(skip(storage.readBlock(address, "OHDR", sizeOffset + sizeBytes + size), sizeOffset + sizeBytes));
        }
        int paddingBytes = version1 ? 3 : (flags & 4) == 0 ? 0 : 2;
        Set<Long> continuations = new HashSet<>();
        for (ByteBuffer block = blocks.poll(); block != null; block = blocks.poll()) {
            while (block.remaining() >= (version1 ? 5 : 4) + paddingBytes) {
                int type = version1 ? block.getShort() : block.get();
                int size = Short.toUnsignedInt(block.getShort());
                boolean shared = (block.get() & 2) != 0;
                ByteBuffer body = Utils.createSubBuffer(skip(block, paddingBytes), size);
                if (type != CONTINUATION) {
                    messages.add(new RawMessage(type, shared, body));
                    continue;
                }
                long next = storage.readAddress(body);
                long length = storage.readLength(body);
                if (!continuations.add(next)) {
                    throw new HdfException("the object header at address " + address + " is cyclic");
                }
                blocks.add(version1 ? storage.read(next, length) : storage.readBlock(next, "OCHK", length - 8));
            }
        }
    }

    private static ByteBuffer slice(ByteBuffer buffer) {
        return buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
