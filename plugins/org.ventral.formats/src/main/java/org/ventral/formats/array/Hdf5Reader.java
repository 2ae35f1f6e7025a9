package org.ventral.formats.array;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import io.jhdf.GlobalHeap;
import io.jhdf.Utils;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.ventral.formats.NameStrings;

/** Lists the variables of HDF5 files, and of NetCDF-4, which is a convention on top of HDF5. */
final class Hdf5Reader {
    private static final String BARE_DIMENSION = "This is a netCDF dimension but not a netCDF variable";

    /** NetCDF's prefix for a variable that shares its name with a dimension without being its coordinate. */
    private static final String NON_COORDINATE_PREFIX = "_nc4_non_coord_";

    private final Hdf5Storage storage;
    private final boolean netCdf;

    /** The address of each member that is not a group, by path. */
    private final Map<String, Long> addresses = new LinkedHashMap<>();

    /** By address, which is how a dataset refers to its dimensions. */
    private final Map<Long, String> names = new HashMap<>();

    private final Set<Long> visitedGroups = new HashSet<>();

    private Hdf5Reader(Hdf5Object root) {
        storage = root.getStorage();
        netCdf = root.hasAttribute("_NCProperties");
    }

    static List<ArrayVariable> readVariables(Hdf5Object root) {
        Hdf5Reader reader = new Hdf5Reader(root);
        reader.visitedGroups.add(root.getAddress());
        reader.visit("", root.readLinks());
        List<ArrayVariable> variables = new ArrayList<>();
        reader.addresses.forEach((path, address) -> variables.add(reader.readVariable(path, address)));
        return variables;
    }

    private void visit(String prefix, List<Hdf5Object.Link> links) {
        for (Hdf5Object.Link link : links) {
            String path = prefix + link.name().replace(NON_COORDINATE_PREFIX, "");
            names.put(link.address(), link.name());
            try {
                Hdf5Object member = openMember(link.address());
                if (!member.isDataset()) {
                    visit(path + "/", visitedGroups.add(link.address()) ? member.readLinks() : List.of());
                } else if (!member.readTextAttribute("NAME").startsWith(BARE_DIMENSION)) {
                    addresses.put(path, link.address());
                }
            } catch (RuntimeException e) {
                addresses.put(path, link.address()); // readVariable fails in the same way, and records the reason.
            }
        }
    }

    /** Links are not followed: they could lead to other files on this computer. */
    private Hdf5Object openMember(long address) {
        if (address == UNDEFINED_ADDRESS) {
            throw new UnsupportedFeatureException(
                    "is a soft or external HDF5 link, which is not followed. Store the dataset itself under this name.");
        }
        return new Hdf5Object(storage, address);
    }

    private ArrayVariable readVariable(String path, long address) {
        int[] shape = {};
        List<String> dimensions = List.of();
        try {
            Hdf5Object header = openMember(address);
            if (!header.isDataset()) {
                header.readLinks();
            }
            shape = Hdf5Dataset.readShape(header);
            dimensions = readDimensions(header, NameStrings.getLastSegment(path), shape.length);
            Hdf5Dataset dataset = new Hdf5Dataset(header);
            Hdf5Type.Kind kind = dataset.getType().kind();
            if (kind == Hdf5Type.Kind.FIXED_STRING || kind == Hdf5Type.Kind.VARIABLE_STRING) {
                return createTextArray(path, header, dataset, dimensions);
            }
            NetCdfEncoding encoding = new NetCdfEncoding(header, dataset, netCdf);
            return new NumericArray(
                    path, shape, false, dimensions, encoding.getDecodedElement(), () -> encoding.openTiles(dataset));
        } catch (RuntimeException e) {
            return new ArrayVariable.Unreadable(path, ArrayFile.describeFailure(e), shape, dimensions);
        }
    }

    /** A NetCDF char array is an array of strings whose last axis runs over their bytes. */
    private ArrayVariable createTextArray(
            String path, Hdf5Object header, Hdf5Dataset dataset, List<String> dimensions) {
        int[] shape = dataset.getShape();
        int rank = shape.length - 1;
        if (dataset.getType().size() > 1 || rank == 0 || (shape[0] == 1 && dimensions.isEmpty())) {
            return new StringArray(path, shape, dimensions, () -> readStrings(header, dataset, shape, 1));
        }
        int[] outerShape = Arrays.copyOf(shape, rank);
        List<String> outerDimensions = dimensions.isEmpty() && isDimensionScale(header)
                ? List.of(NameStrings.getLastSegment(path))
                : dimensions.stream().limit(rank).toList();
        return new StringArray(
                path, outerShape, outerDimensions, () -> readStrings(header, dataset, outerShape, shape[rank]));
    }

    /** The character set that HDF5 declares is ignored: h5py declares ASCII for any {@code bytes}. */
    private List<String> readStrings(Hdf5Object header, Hdf5Dataset dataset, int[] shape, int valuesPerString) {
        String encoding = header.readTextAttribute("_Encoding");
        Charset charset = encoding.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(encoding);
        ByteBuffer stored = dataset.readBytes();
        Map<Long, GlobalHeap> heaps = new HashMap<>();
        List<String> strings = new ArrayList<>();
        for (int remaining = Arrays.stream(shape).reduce(1, Math::multiplyExact); remaining > 0; remaining--) {
            ByteBuffer bytes = Utils.createSubBuffer(stored, dataset.getType().size() * valuesPerString);
            if (dataset.getType().kind() == Hdf5Type.Kind.VARIABLE_STRING) {
                bytes = readHeapObject(bytes, heaps);
            }
            strings.add(StringUtils.substringBefore(charset.decode(bytes).toString(), '\0'));
        }
        return strings;
    }

    private ByteBuffer readHeapObject(ByteBuffer reference, Map<Long, GlobalHeap> heaps) {
        if (reference.getInt() == 0) {
            return ByteBuffer.allocate(0);
        }
        return heaps.computeIfAbsent(storage.readAddress(reference), address -> new GlobalHeap(storage.file(), address))
                .getObjectData(reference.getInt())
                .duplicate();
    }

    private List<String> readDimensions(Hdf5Object header, String name, int rank) {
        if (rank == 1 && isDimensionScale(header)) {
            return List.of(name);
        }
        List<String> dimensions = header.readAttribute("DIMENSION_LIST").stream()
                .map(scales -> scales instanceof long[] list && list.length > 0 ? names.get(list[0]) : null)
                .filter(Objects::nonNull)
                .toList();
        return dimensions.size() == rank ? dimensions : List.of();
    }

    private static boolean isDimensionScale(Hdf5Object header) {
        return header.readTextAttribute("CLASS").equals("DIMENSION_SCALE");
    }
}
