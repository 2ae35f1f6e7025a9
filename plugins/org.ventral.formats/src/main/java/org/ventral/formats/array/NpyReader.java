package org.ventral.formats.array;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/** Reads one .npy file or .npz member. The header is matched against patterns and never evaluated. */
final class NpyReader {
    static final String MAGIC = "\u0093NUMPY";

    private static final String OBJECT_ARRAY = "is a Python pickle (dtype object) that is not a vector of str or int,"
            + " and unpickling can run any code. Save it with .astype(str) or .astype(float).";
    private static final int MAX_PICKLE_BYTES = 32 << 20;
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=])([a-zA-Z])(\\d{0,6})'");
    private static final Pattern ORDER = Pattern.compile("'fortran_order':\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(([\\d\\s,L]*)\\)");

    private final FileArchive.Member file;
    private final String name;
    private final String header;
    private final int dataStart;

    private NpyReader(FileArchive.Member file) throws IOException {
        this.file = file;
        name = NameStrings.removeExtension(file.path());
        try (InputStream in = file.content().get()) {
            byte[] prefix = IOUtils.readFully(in, MAGIC.length() + 2);
            int lengthBytes = prefix[MAGIC.length()] == 1 ? 2 : 4;
            int length = ByteBuffer.wrap(Arrays.copyOf(IOUtils.readFully(in, lengthBytes), Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();
            if (!new String(prefix, StandardCharsets.ISO_8859_1).startsWith(MAGIC)
                    || length < 0
                    || length > MAX_HEADER_BYTES) {
                throw new IOException("no NumPy header");
            }
            header = new String(IOUtils.readFully(in, length), StandardCharsets.ISO_8859_1).replace('"', '\'');
            dataStart = prefix.length + lengthBytes + length;
        }
    }

    static ArrayVariable read(FileArchive.Member file) {
        return ArrayFile.readOrMarkUnreadable(
                NameStrings.removeExtension(file.path()), () -> new NpyReader(file).createVariable());
    }

    private ArrayVariable createVariable() throws IOException {
        int[] shape = Arrays.stream(getHeaderField(SHAPE).split("[\\s,L]+"))
                .filter(length -> !length.isEmpty())
                .mapToInt(Integer::parseInt)
                .toArray();
        boolean fortran = getHeaderField(ORDER).equals("True");
        Matcher type = TYPE.matcher(header);
        if (!type.find()) {
            return new ArrayVariable.Unreadable(
                    name,
                    "has a structured or datetime dtype. Save each field as an array of numbers or strings.",
                    shape,
                    List.of());
        }
        ByteOrder order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        char kind = type.group(2).charAt(0);
        if (kind == 'O') {
            return readObjectArray(shape);
        }
        int bytes = Integer.parseInt(type.group(3)) * (kind == 'U' ? Integer.BYTES : 1);
        ElementType element = new ElementType(kind == 'b' ? 'u' : kind, bytes, order);
        ArrayVariable variable;
        if (kind == 'U' || kind == 'S') {
            variable = new StringArray(name, shape, List.of(), () -> readStrings(shape, fortran, element));
        } else if (element.isSupported()) {
            int[] storedShape = fortran ? NumericArray.reverseAxes(shape) : shape.length == 0 ? new int[] {1} : shape;
            variable = new NumericArray(
                    name, storedShape, fortran, List.of(), element, () -> openTiles(storedShape, element));
        } else {
            return new ArrayVariable.Unreadable(
                    name, "has the unsupported dtype " + kind + bytes + ". Save it as float64.", shape, List.of());
        }
        if (dataStart + (double) variable.getSize() * bytes > file.size()) {
            throw new EOFException("it is shorter than its header declares");
        }
        return variable;
    }

    private ArrayVariable readObjectArray(int[] shape) throws IOException {
        ArrayVariable unreadable = new ArrayVariable.Unreadable(name, OBJECT_ARRAY, shape, List.of());
        if (unreadable.getRank() > 1 || file.size() > MAX_PICKLE_BYTES) {
            return unreadable;
        }
        try (InputStream in = file.content().get()) {
            in.skipNBytes(dataStart);
            return PickledStrings.parse(in.readNBytes(MAX_PICKLE_BYTES), unreadable.getSize())
                    .<ArrayVariable>map(strings -> new StringArray(
                            name,
                            strings.size() == unreadable.getSize() ? shape : new int[] {strings.size() / 2, 2},
                            List.of(),
                            () -> strings))
                    .orElse(unreadable);
        }
    }

    private String getHeaderField(Pattern pattern) throws IOException {
        Matcher found = pattern.matcher(header);
        if (!found.find()) {
            throw new IOException("its header is incomplete");
        }
        return found.group(1);
    }

    private TileSource openTiles(int[] storedShape, ElementType element) throws IOException {
        InputStream in = file.content().get();
        TileSource.RangeReader run = new TileSource.RangeReader() {
            private long position;

            @Override
            public void read(long first, int count, double[] destination) throws IOException {
                long start = dataStart + first * element.byteCount();
                in.skipNBytes(start - position);
                byte[] bytes = IOUtils.readFully(in, count * element.byteCount());
                position = start + bytes.length;
                element.decode(ByteBuffer.wrap(bytes), destination, count);
            }
        };
        return TileSource.createContiguous(storedShape, run, in);
    }

    private List<String> readStrings(int[] shape, boolean fortran, ElementType element) throws IOException {
        ReadLimits.checkMemory(NameStrings.abbreviate(name), (double) file.size());
        Charset charset = element.kind() == 'S'
                ? StandardCharsets.UTF_8
                : Charset.forName(element.order() == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE");
        String[] texts = new String[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        try (InputStream in = new BufferedInputStream(file.content().get())) {
            in.skipNBytes(dataStart);
            for (int i = 0; i < texts.length; i++) {
                String padded = new String(IOUtils.readFully(in, element.byteCount()), charset);
                texts[fortran ? toRowMajorIndex(i, shape) : i] = StringUtils.stripEnd(padded, "\0");
            }
        }
        return List.of(texts);
    }

    private static int toRowMajorIndex(int columnMajor, int[] shape) {
        int index = 0;
        int remainder = columnMajor;
        for (int length : shape) {
            index = index * length + remainder % length;
            remainder /= length;
        }
        return index;
    }
}
