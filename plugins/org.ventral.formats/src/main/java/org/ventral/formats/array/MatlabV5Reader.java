package org.ventral.formats.array;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/** MAT-files up to {@code -v7}, as specified in MathWorks' "MAT-File Format". They have no index and are read whole. */
final class MatlabV5Reader {
    /** A data element: a type code and its bytes. */
    private record DataElement(int type, ByteBuffer bytes) {}

    private static final int HEADER_BYTES = 128;
    private static final int SUBSYSTEM_OFFSET_POSITION = 116;
    private static final int TAG_BYTES = 8;

    private static final int COMPRESSED_TYPE = 15;
    private static final int UTF8_TYPE = 16;

    /** NumPy type codes by data type. 17 and 18 are UTF-16 and UTF-32. */
    private static final List<String> DATA_TYPES =
            List.of("", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "", "f8", "", "", "i8", "u8", "", "", "", "u2", "u4");

    private static final int CELL_CLASS = 1;
    private static final int STRUCT_CLASS = 2;
    private static final int OBJECT_CLASS = 3;
    private static final int CHAR_CLASS = 4;
    private static final int SPARSE_CLASS = 5;
    private static final int FIRST_NUMERIC_CLASS = 6;
    private static final int FUNCTION_CLASS = 16;
    private static final int OPAQUE_CLASS = 17;
    private static final int COMPLEX_FLAG = 0x800;

    /** NumPy type codes by array class, from {@link #FIRST_NUMERIC_CLASS}. */
    private static final List<String> NUMERIC_CLASSES =
            List.of("f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8");

    private final List<MatlabValue> subsystemCells = new ArrayList<>();
    private final MatlabStrings strings = new MatlabStrings(subsystemCells::get);

    private MatlabV5Reader() {}

    static List<ArrayVariable> read(Path file) throws IOException {
        Map<Long, ByteBuffer> matrices = new LinkedHashMap<>();
        long subsystemOffset;
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            ByteBuffer header = readBuffer(Channels.newInputStream(channel), HEADER_BYTES, ByteOrder.BIG_ENDIAN);
            ByteOrder order = header.get(HEADER_BYTES - 2) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
            subsystemOffset = header.order(order).getLong(SUBSYSTEM_OFFSET_POSITION);
            for (Map.Entry<Long, Integer> matrix :
                    readSizes(NameStrings.getFileName(file), channel, order).entrySet()) {
                try (InputStream in = openMatrix(channel, matrix.getKey(), order)) {
                    in.skipNBytes(TAG_BYTES);
                    matrices.put(matrix.getKey(), readBuffer(in, matrix.getValue(), order));
                    in.read(); // Reaching the end of a compressed stream verifies its checksum.
                }
            }
        }
        MatlabV5Reader reader = new MatlabV5Reader();
        ByteBuffer subsystem = matrices.remove(subsystemOffset);
        if (subsystem != null) {
            reader.readSubsystem(subsystem);
        }
        Map<String, MatlabValue> values = new LinkedHashMap<>();
        matrices.values().stream()
                .map(reader::readMatrix)
                .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return MatlabVariables.flatten(values);
    }

    /** The uncompressed size of each top-level matrix, by file offset. Checks that they fit in memory together. */
    private static Map<Long, Integer> readSizes(String fileName, SeekableByteChannel channel, ByteOrder order)
            throws IOException {
        Map<Long, Integer> sizes = new LinkedHashMap<>();
        for (long offset = HEADER_BYTES; offset + TAG_BYTES <= channel.size(); ) {
            try (InputStream in = openMatrix(channel, offset, order)) {
                sizes.put(offset, readBuffer(in, TAG_BYTES, order).getInt(4));
            }
            offset += TAG_BYTES
                    + Integer.toUnsignedLong(readTag(channel, offset, order).getInt(4));
            if (offset > channel.size()) {
                throw new EOFException("the last variable is incomplete");
            }
        }
        if (sizes.values().stream().anyMatch(size -> size < 0)) {
            throw new UnsupportedFeatureException("has a variable of more than 2 GB. Save it with -v7.3.");
        }
        ReadLimits.checkMemory(
                fileName + ", which is read completely unless it is saved with -v7.3,",
                sizes.values().stream().mapToDouble(size -> size).sum());
        return sizes;
    }

    /** A stream that starts at the tag of the matrix at {@code offset}. Closing it leaves the channel open. */
    private static InputStream openMatrix(SeekableByteChannel channel, long offset, ByteOrder order)
            throws IOException {
        boolean compressed = readTag(channel, offset, order).getInt(0) == COMPRESSED_TYPE;
        channel.position(compressed ? offset + TAG_BYTES : offset);
        InputStream in = CloseShieldInputStream.wrap(Channels.newInputStream(channel));
        return compressed ? new InflaterInputStream(IOUtils.buffer(in, 1 << 16)) : in;
    }

    private static ByteBuffer readTag(SeekableByteChannel channel, long offset, ByteOrder order) throws IOException {
        return readBuffer(Channels.newInputStream(channel.position(offset)), TAG_BYTES, order);
    }

    private static ByteBuffer readBuffer(InputStream in, int length, ByteOrder order) throws IOException {
        byte[] bytes = new byte[length];
        IOUtils.readFully(in, bytes);
        return ByteBuffer.wrap(bytes).order(order);
    }

    /** The subsystem is a uint8 array that holds an 8-byte header and a struct with the cells in its field MCOS. */
    private void readSubsystem(ByteBuffer matrix) {
        if (readMatrix(matrix).getValue() instanceof MatlabValue.Numbers numbers
                && readNested(numbers.bytes().get().position(TAG_BYTES)) instanceof MatlabValue.Struct struct) {
            for (MatlabValue wrapper : struct.fields().getOrDefault("MCOS", List.of())) {
                subsystemCells.addAll(wrapper instanceof MatlabValue.Cell cell ? cell.elements() : List.of());
            }
        }
    }

    private MatlabValue readNested(ByteBuffer parent) {
        ByteBuffer matrix = readElement(parent).bytes;
        return matrix.hasRemaining() ? readMatrix(matrix).getValue() : MatlabValue.EMPTY;
    }

    /** Returns the matrix's name and value. */
    private Map.Entry<String, MatlabValue> readMatrix(ByteBuffer matrix) {
        int flags = readElement(matrix).bytes.getInt();
        boolean opaque = (flags & 0xFF) == OPAQUE_CLASS;
        int[] shape = opaque ? new int[0] : decodeIntegers(readElement(matrix));
        String name = decodeName(readElement(matrix).bytes);
        try {
            return Map.entry(name, opaque ? readOpaque(matrix) : readArray(matrix, flags, shape));
        } catch (RuntimeException e) {
            return Map.entry(name, new MatlabValue.Unreadable(ArrayFile.describeFailure(e), new int[0]));
        }
    }

    private MatlabValue readOpaque(ByteBuffer matrix) {
        readElement(matrix); // The type system: MCOS or java.
        String className = decodeName(readElement(matrix).bytes);
        return switch (className) {
            case "string" -> strings.decode(readNested(matrix));
            case "FileWrapper__" -> readNested(matrix);
            default -> MatlabValue.createObject(className);
        };
    }

    private MatlabValue readArray(ByteBuffer matrix, int flags, int[] shape) {
        int arrayClass = flags & 0xFF;
        if (arrayClass == SPARSE_CLASS) {
            return MatlabValue.createSparse(shape);
        }
        int count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        if (count == 0) {
            return MatlabValue.EMPTY;
        }
        return switch (arrayClass) {
            case CELL_CLASS -> {
                List<MatlabValue> elements = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    elements.add(readNested(matrix));
                }
                yield new MatlabValue.Cell(elements);
            }
            case STRUCT_CLASS -> readStruct(matrix, count);
            case OBJECT_CLASS -> MatlabValue.createObject(decodeName(readElement(matrix).bytes));
            case FUNCTION_CLASS -> MatlabValue.createObject("function_handle");
            case CHAR_CLASS -> {
                DataElement characters = readElement(matrix);
                yield MatlabValue.createCharArray(shape, () -> decodeCharacters(characters, count));
            }
            default ->
                (flags & COMPLEX_FLAG) != 0
                        ? MatlabValue.createComplex(shape)
                        : createNumbers(
                                shape, NUMERIC_CLASSES.get(arrayClass - FIRST_NUMERIC_CLASS), readElement(matrix));
        };
    }

    private MatlabValue readStruct(ByteBuffer matrix, int count) {
        int nameLength = readElement(matrix).bytes.getInt();
        ByteBuffer names = readElement(matrix).bytes;
        Map<String, List<MatlabValue>> fields = new LinkedHashMap<>();
        List<List<MatlabValue>> columns = new ArrayList<>();
        for (int start = 0; nameLength > 0 && start < names.limit(); start += nameLength) {
            List<MatlabValue> column = new ArrayList<>();
            columns.add(column);
            fields.putIfAbsent(decodeName(names.slice(start, nameLength)), column);
        }
        for (long i = 0; i < (long) count * columns.size(); i++) {
            columns.get((int) (i % columns.size())).add(readNested(matrix));
        }
        return new MatlabValue.Struct(fields);
    }

    /** MATLAB stores the values of a double array in the smallest type that holds them exactly. */
    private static MatlabValue createNumbers(int[] shape, String classCode, DataElement data) {
        int[] storedShape = NumericArray.reverseAxes(shape);
        ElementType stored = createElement(DATA_TYPES.get(data.type), data.bytes.order());
        if (Arrays.stream(shape).reduce(stored.byteCount(), Math::multiplyExact) != data.bytes.limit()) {
            throw new IllegalArgumentException("its size does not match its data");
        }
        TileSource.RangeReader run = (first, count, destination) -> stored.decode(
                data.bytes.slice((int) first * stored.byteCount(), count * stored.byteCount()), destination, count);
        return new MatlabValue.Numbers(
                storedShape,
                createElement(classCode, stored.order()),
                () -> TileSource.createContiguous(storedShape, run, () -> {}),
                () -> data.bytes.duplicate().order(stored.order()));
    }

    /** MATLAB counts UTF-16 code units in a char array's size, and SciPy counts code points. */
    private static int[] decodeCharacters(DataElement data, int count) {
        if (data.type != UTF8_TYPE) {
            return decodeIntegers(data);
        }
        String text = StandardCharsets.UTF_8.decode(data.bytes.duplicate()).toString();
        return (text.length() == count ? text.chars() : text.codePoints()).toArray();
    }

    private static int[] decodeIntegers(DataElement data) {
        ElementType element = createElement(DATA_TYPES.get(data.type), data.bytes.order());
        double[] values = new double[data.bytes.limit() / element.byteCount()];
        element.decode(data.bytes, values, values.length);
        return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
    }

    private static String decodeName(ByteBuffer bytes) {
        return StringUtils.substringBefore(StandardCharsets.UTF_8.decode(bytes).toString(), '\0');
    }

    private static ElementType createElement(String typeCode, ByteOrder order) {
        return new ElementType(typeCode.charAt(0), typeCode.charAt(1) - '0', order);
    }

    /** Elements are aligned to 8 bytes. One of up to 4 bytes may have its size in the upper half of the type code. */
    private static DataElement readElement(ByteBuffer parent) {
        int start = parent.position();
        int type = parent.getInt();
        int size = type >>> 16 != 0 ? type >>> 16 : parent.getInt();
        ByteBuffer bytes = parent.slice(parent.position(), size).order(parent.order());
        parent.position(Math.min(parent.limit(), start + (parent.position() - start + size + 7) / 8 * 8));
        return new DataElement(type & 0xFFFF, bytes);
    }
}
