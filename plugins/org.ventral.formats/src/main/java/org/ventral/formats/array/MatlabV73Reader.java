package org.ventral.formats.array;

import io.jhdf.exceptions.HdfException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.MatlabValue.Numbers;

/** MAT-files saved with {@code -v7.3}: HDF5 in which attributes give each value's MATLAB class. */
final class MatlabV73Reader {
    private static final String CLASS_ATTRIBUTE = "MATLAB_class";

    private final Hdf5Object root;
    private final MatlabStrings strings = new MatlabStrings(this::readSubsystemCell);
    private final List<Long> subsystemAddresses = new ArrayList<>();

    /** By address. Many cells may refer to one value. */
    private final Map<Long, MatlabValue> values = new HashMap<>();

    private MatlabV73Reader(Hdf5Object root) {
        this.root = root;
    }

    static List<ArrayVariable> readVariables(Hdf5Object root) {
        MatlabV73Reader reader = new MatlabV73Reader(root);
        Map<String, MatlabValue> variables = new LinkedHashMap<>();
        for (Hdf5Object.Link link : root.readLinks()) {
            // The groups #refs# and #subsystem# hold the contents of cells and objects.
            if (!link.name().startsWith("#")) {
                variables.put(link.name(), reader.readValue(link.address()));
            }
        }
        return MatlabVariables.flatten(variables);
    }

    private MatlabValue readValue(long address) {
        MatlabValue value = values.get(address);
        if (value == null) {
            values.put(address, createUnreadable(new HdfException("cyclic reference")));
            try {
                value = parseValue(openObject(address));
            } catch (RuntimeException e) {
                value = createUnreadable(e);
            }
            values.put(address, value);
        }
        return value;
    }

    private MatlabValue parseValue(Hdf5Object header) {
        String className = header.readTextAttribute(CLASS_ATTRIBUTE);
        if (header.hasAttribute("MATLAB_empty")) {
            return MatlabValue.EMPTY;
        } else if (header.hasAttribute("MATLAB_sparse")) {
            return readSparse(header);
        } else if (header.hasAttribute("MATLAB_object_decode") && !className.equals("string")) {
            return MatlabValue.createObject(className);
        } else if (!header.isDataset()) {
            return readStruct(header);
        }
        int[] shape = NumericArray.reverseAxes(Hdf5Dataset.readShape(header));
        try {
            return Hdf5Type.isCompound(header) ? MatlabValue.createComplex(shape) : readDataset(header, className);
        } catch (UnsupportedFeatureException e) {
            return new MatlabValue.Unreadable(ArrayFile.describeFailure(e), shape);
        }
    }

    private MatlabValue readDataset(Hdf5Object header, String className) {
        Hdf5Dataset dataset = new Hdf5Dataset(header);
        if (dataset.getType().kind() == Hdf5Type.Kind.REFERENCE) {
            return new MatlabValue.Cell(
                    readAddresses(dataset).stream().map(this::readValue).toList());
        }
        ElementType element = dataset.getType().getElement();
        Numbers numbers =
                new Numbers(dataset.getShape(), element, () -> dataset.openTiles(element), dataset::readBytes);
        return switch (className) {
            case "string" -> strings.decode(numbers);
            case "char" ->
                MatlabValue.createCharArray(
                        NumericArray.reverseAxes(dataset.getShape()),
                        () -> Arrays.stream(numbers.readColumnMajor("char"))
                                .mapToInt(code -> (int) code)
                                .toArray());
            default -> numbers;
        };
    }

    /** The field of a struct array is a dataset of references, which differs from a cell array in having no class. */
    private MatlabValue readStruct(Hdf5Object group) {
        Map<String, List<MatlabValue>> fields = new LinkedHashMap<>();
        for (Hdf5Object.Link link : group.readLinks()) {
            MatlabValue value = readValue(link.address());
            fields.put(
                    link.name(),
                    value instanceof MatlabValue.Cell cell
                                    && !openObject(link.address()).hasAttribute(CLASS_ATTRIBUTE)
                            ? cell.elements()
                            : List.of(value));
        }
        return new MatlabValue.Struct(fields);
    }

    /** The attribute is the row count, and {@code jc} has one more element than there are columns. */
    private MatlabValue readSparse(Hdf5Object group) {
        int rowCount = Integer.parseInt(group.readTextAttribute("MATLAB_sparse"));
        int columnCount = Hdf5Dataset.readShape(openMember(group, "jc"))[0] - 1;
        return MatlabValue.createSparse(new int[] {rowCount, columnCount});
    }

    private MatlabValue readSubsystemCell(int index) {
        if (subsystemAddresses.isEmpty()) {
            Hdf5Object cells = openMember(openMember(root, "#subsystem#"), "MCOS");
            subsystemAddresses.addAll(readAddresses(new Hdf5Dataset(cells)));
        }
        return readValue(subsystemAddresses.get(index));
    }

    private List<Long> readAddresses(Hdf5Dataset dataset) {
        ByteBuffer references = dataset.readBytes();
        int count = references.remaining() / dataset.getType().size();
        ReadLimits.checkMemory("a MATLAB array of " + count + " cells", 1000.0 * count);
        List<Long> addresses = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            addresses.add(root.getStorage().readAddress(references));
        }
        return addresses;
    }

    private Hdf5Object openMember(Hdf5Object group, String name) {
        return group.readLinks().stream()
                .filter(link -> link.name().equals(name))
                .map(link -> openObject(link.address()))
                .findFirst()
                .orElseThrow(() -> new HdfException("no member " + name));
    }

    private Hdf5Object openObject(long address) {
        return new Hdf5Object(root.getStorage(), address);
    }

    private static MatlabValue createUnreadable(RuntimeException failure) {
        return new MatlabValue.Unreadable(ArrayFile.describeFailure(failure), new int[0]);
    }
}
