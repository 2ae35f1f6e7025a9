package org.ventral.formats.array;

import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.message.DataTypeMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The datatype of an HDF5 dataset. An enumeration, such as h5py's boolean, is read as its base type.
 *
 * @param size of one stored value, in bytes
 * @param numeric null unless {@code kind} is {@code NUMBER}
 */
record Hdf5Type(Kind kind, int size, @Nullable ElementType numeric) {
    enum Kind {
        NUMBER,
        FIXED_STRING,
        VARIABLE_STRING,
        REFERENCE
    }

    /** By class id. */
    private static final List<String> CLASS_NAMES = List.of(
            "integer",
            "floating-point",
            "time",
            "string",
            "bitfield",
            "opaque",
            "compound",
            "reference",
            "enumeration",
            "variable-length sequence",
            "array",
            "complex");

    /** IEEE 754 exponent widths in bits, by size in bytes. bfloat16 differs. */
    private static final Map<Integer, Integer> EXPONENT_BITS = Map.of(2, 5, 4, 8, 8, 11);

    private static final int HEADER_BYTES = 8;

    static Hdf5Type read(Hdf5Object dataset) {
        return parse(readMessage(dataset));
    }

    static boolean isCompound(Hdf5Object dataset) {
        return getClassName(readMessage(dataset)).equals("compound");
    }

    /** The element type of a numeric dataset. */
    ElementType getElement() {
        if (numeric == null) {
            throw createUnsupported(kind == Kind.REFERENCE ? "reference" : "string");
        }
        return numeric;
    }

    private static ByteBuffer readMessage(Hdf5Object dataset) {
        return dataset.findMessage(DataTypeMessage.MESSAGE_TYPE).orElseThrow(() -> new HdfException("no datatype"));
    }

    private static String getClassName(ByteBuffer message) {
        return CLASS_NAMES.get(message.get(0) & 0xF);
    }

    private static Hdf5Type parse(ByteBuffer message) {
        String className = getClassName(message);
        int size = message.getInt(4);
        if (size <= 0) {
            throw new HdfException("invalid datatype size " + size);
        }
        return switch (className) {
            case "integer" -> {
                FixedPoint type = new FixedPoint(message);
                boolean standard =
                        type.getBitOffset() == 0 && (!type.isSigned() || type.getBitPrecision() == Byte.SIZE * size);
                yield createNumeric(new ElementType(type.isSigned() ? 'i' : 'u', size, type.getByteOrder()), standard);
            }
            case "floating-point" -> {
                FloatingPoint type = new FloatingPoint(message);
                boolean standard = type.getExponentSize() == EXPONENT_BITS.getOrDefault(size, 0);
                yield createNumeric(new ElementType('f', size, type.getByteOrder()), standard);
            }
            case "enumeration" -> parse(message.position(HEADER_BYTES).slice().order(ByteOrder.LITTLE_ENDIAN));
            case "string" -> new Hdf5Type(Kind.FIXED_STRING, size, null);
            case "reference" -> new Hdf5Type(Kind.REFERENCE, size, null);
            case "variable-length sequence" -> {
                if ((message.get(1) & 0xF) != 1) {
                    throw createUnsupported(className);
                }
                yield new Hdf5Type(Kind.VARIABLE_STRING, size, null);
            }
            default -> throw createUnsupported(className);
        };
    }

    private static Hdf5Type createNumeric(ElementType element, boolean standardLayout) {
        if (!standardLayout || !element.isSupported()) {
            throw createUnsupported("non-standard " + Byte.SIZE * element.byteCount() + "-bit number");
        }
        return new Hdf5Type(Kind.NUMBER, element.byteCount(), element);
    }

    private static UnsupportedFeatureException createUnsupported(String name) {
        return new UnsupportedFeatureException(
                "has the unsupported HDF5 datatype '" + name + "'. Save it as float32, float64, integers or strings.");
    }
}
