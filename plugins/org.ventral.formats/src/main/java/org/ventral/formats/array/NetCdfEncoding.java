package org.ventral.formats.array;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.math.NumberUtils;

/** The NetCDF and CF attributes that mark missing values and pack numbers into a smaller type. */
final class NetCdfEncoding {
    /** By NumPy type code. The NetCDF User Guide advises against a default for bytes, whose every value is in use. */
    private static final Map<String, Double> DEFAULT_FILL_VALUES = Map.of(
            "i2", -32_767.0,
            "u2", 65_535.0,
            "i4", -2_147_483_647.0,
            "u4", 4_294_967_295.0,
            "i8", -0x1p63,
            "u8", 0x1p64,
            "f4", 0x1.ep122,
            "f8", 0x1.ep122);

    private final Hdf5Object variable;
    private final ElementType stored;
    private final double scale;
    private final double offset;
    private final double[] missingValues;
    private final double validMin;
    private final double validMax;

    /** A floating-point range on packed integers is in unpacked units. */
    private final boolean rangeIsUnpacked;

    /** {@code netCdf} is whether the file has NetCDF's root attribute, which files from before 2016 lack. */
    NetCdfEncoding(Hdf5Object variable, Hdf5Dataset dataset, boolean netCdf) {
        this.variable = variable;
        ElementType declared = dataset.getType().getElement();
        boolean unsigned = declared.kind() == 'i' && Boolean.parseBoolean(variable.readTextAttribute("_Unsigned"));
        stored = unsigned ? new ElementType('u', declared.byteCount(), declared.order()) : declared;
        scale = readNumbers("scale_factor").findFirst().orElse(1);
        offset = readNumbers("add_offset").findFirst().orElse(0);

        Double defaultFill = DEFAULT_FILL_VALUES.get(declared.kind() + Integer.toString(declared.byteCount()));
        boolean usesDefault = defaultFill != null
                && !variable.hasAttribute("_FillValue")
                && (netCdf || defaultFill == dataset.readFillValue(declared));
        missingValues = DoubleStream.concat(
                        defaultFill != null && usesDefault ? DoubleStream.of(defaultFill) : readNumbers("_FillValue"),
                        readNumbers("missing_value"))
                .filter(value -> !Double.isNaN(value))
                .map(value -> castToStored(value, unsigned))
                .toArray();

        rangeIsUnpacked = isPacked()
                && stored.kind() != 'f'
                && List.of("valid_range", "valid_min", "valid_max").stream()
                        .flatMap(name -> variable.readAttribute(name).stream())
                        .anyMatch(bound -> bound instanceof Float || bound instanceof Double);
        validMin = DoubleStream.concat(readNumbers("valid_range").limit(1), readNumbers("valid_min"))
                .map(bound -> castToStored(bound, unsigned && !rangeIsUnpacked))
                .findFirst()
                .orElse(Double.NEGATIVE_INFINITY);
        validMax = DoubleStream.concat(readNumbers("valid_range").skip(1), readNumbers("valid_max"))
                .map(bound -> castToStored(bound, unsigned && !rangeIsUnpacked))
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The type of the decoded values. */
    ElementType getDecodedElement() {
        return isPacked() ? new ElementType('f', Double.BYTES, stored.order()) : stored;
    }

    /** The dataset's tiles, unpacked, with NaN for missing values. */
    TileSource openTiles(Hdf5Dataset dataset) {
        TileSource tiles = dataset.openTiles(stored);
        if (!isPacked() && missingValues.length == 0 && Double.isInfinite(validMin) && Double.isInfinite(validMax)) {
            return tiles;
        }
        return TileSource.create(tiles.getTileShape(), (origin, destination) -> {
            tiles.read(origin, destination);
            Arrays.setAll(destination, i -> decode(destination[i]));
        });
    }

    private boolean isPacked() {
        return scale != 1 || offset != 0;
    }

    private double decode(double value) {
        for (double missing : missingValues) {
            if (value == missing) {
                return Double.NaN;
            }
        }
        double unpacked = value * scale + offset;
        double compared = rangeIsUnpacked ? unpacked : value;
        // Half a quantisation step keeps a value that was packed from the bound itself.
        double tolerance = rangeIsUnpacked ? Math.abs(scale) / 2 : 0;
        return compared < validMin - tolerance || compared > validMax + tolerance ? Double.NaN : unpacked;
    }

    /** An attribute's type may differ from the variable's, as a float64 -999.9 does on float32 values. */
    private double castToStored(double value, boolean reinterpretAsUnsigned) {
        if (stored.kind() == 'f' && stored.byteCount() == Float.BYTES) {
            return (float) value;
        }
        return reinterpretAsUnsigned && value < 0 ? value + Math.scalb(1.0, Byte.SIZE * stored.byteCount()) : value;
    }

    /** Some writers store a number as text. Text such as {@code NA} equals no value, so it becomes NaN. */
    private DoubleStream readNumbers(String attribute) {
        return variable.readAttribute(attribute).stream()
                .mapToDouble(value -> value instanceof Number number
                        ? number.doubleValue()
                        : NumberUtils.toDouble(value.toString(), Double.NaN));
    }
}
