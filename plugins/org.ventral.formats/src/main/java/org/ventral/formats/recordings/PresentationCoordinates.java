package org.ventral.formats.recordings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/** The stimulus id and other coordinates at each index of an assembly's stimulus axis. */
final class PresentationCoordinates {
    private final List<String> ids;
    private final Map<MetadataField, List<@Nullable Object>> coordinates = new LinkedHashMap<>();

    PresentationCoordinates(DataAssembly assembly, List<String> ids) {
        this.ids = ids;
        assembly.requireReadable(
                AxisRole.STIMULUS,
                List.of(MetadataField.REPETITION.name(), MetadataField.LABEL.name(), MetadataField.SPLIT.name()));
        List<ArrayVariable> declaredCoordinates = assembly.getCoordinates(AxisRole.STIMULUS);
        Stream.concat(
                        declaredCoordinates.stream(),
                        Stream.of(MetadataField.REPETITION, MetadataField.LABEL, MetadataField.SPLIT)
                                .flatMap(field ->
                                        assembly.findCoordinate(AxisRole.STIMULUS, List.of(field.name())).stream()))
                .distinct()
                .filter(vector ->
                        !DataAssembly.isStimulusId(vector) && !CsvTable.isReservedKey(DataAssembly.getKey(vector)))
                .forEach(this::addCoordinate);
        if (assembly.getAxisIndices(AxisRole.REPETITION).length > 0) {
            coordinates.remove(MetadataField.REPETITION);
        } else if (!coordinates.containsKey(MetadataField.REPETITION) && new HashSet<>(ids).size() < ids.size()) {
            Map<String, Integer> counts = new HashMap<>();
            List<@Nullable Object> numbers = new ArrayList<>();
            ids.forEach(id -> numbers.add(counts.merge(id, 1, Integer::sum) - 1));
            coordinates.put(MetadataField.REPETITION, numbers);
        }
        if (!declaredCoordinates.isEmpty()) {
            coordinates.put(MetadataField.STIMULUS_ORDER, computeStimulusOrder(declaredCoordinates));
        }
    }

    List<String> getIds() {
        return ids;
    }

    Stream<MetadataField> streamFields() {
        return coordinates.keySet().stream();
    }

    Map<String, Object> getMetadata(int index) {
        Map<String, Object> values = new HashMap<>();
        coordinates.forEach((field, cells) -> values.compute(field.name(), (name, previous) -> cells.get(index)));
        return values;
    }

    private void addCoordinate(ArrayVariable vector) {
        String key = DataAssembly.getKey(vector);
        List<@Nullable Object> cells = new ArrayList<>();
        MetadataField field = MetadataField.forName(key, MetadataField.Kind.DOUBLE);
        if (vector instanceof NumericArray numbers && field.kind() != MetadataField.Kind.TEXT) {
            double[] values = numbers.readValues();
            boolean isInteger = Arrays.stream(values).allMatch(value -> value == (int) value);
            field = MetadataField.forName(
                    key, isInteger && numbers.isInteger() ? MetadataField.Kind.INT : MetadataField.Kind.DOUBLE);
            if (field.kind() == MetadataField.Kind.INT && !isInteger) {
                throw new InputException("The coordinate '" + key + "' must contain integers. Correct the file.");
            }
            for (double value : values) {
                cells.add(Double.isNaN(value) ? null : toCellValue(value, field.kind()));
            }
        } else {
            field = MetadataField.forName(key, MetadataField.Kind.TEXT);
            if (field.kind() != MetadataField.Kind.TEXT) {
                throw new InputException("The coordinate '" + key + "' holds text. Save it as numbers.");
            }
            vector.readTexts().forEach(text -> cells.add(text.isEmpty() ? null : text));
        }
        coordinates.put(field, cells);
    }

    private static Object toCellValue(double value, MetadataField.Kind kind) {
        if (kind == MetadataField.Kind.BOOLEAN) {
            return value != 0;
        }
        return kind == MetadataField.Kind.INT ? (Object) (int) value : (Object) value;
    }

    /**
     * Brain-Score averages over repetitions by grouping on all other coordinates, which leaves the stimuli sorted by
     * the tuple of those coordinates in the order of the file. Its splits are drawn over that order.
     */
    private List<@Nullable Object> computeStimulusOrder(List<ArrayVariable> declaredCoordinates) {
        Map<String, Integer> firstIndices = new HashMap<>();
        IntStream.range(0, ids.size()).forEach(index -> firstIndices.putIfAbsent(ids.get(index), index));
        List<Comparator<Integer>> keys = new ArrayList<>();
        for (ArrayVariable vector : declaredCoordinates) {
            if (!DataAssembly.getKey(vector).equals(MetadataField.REPETITION.name())) {
                boolean isId = DataAssembly.isStimulusId(vector) && !(vector instanceof NumericArray);
                keys.add(isId ? Comparator.comparing(ids::get) : createComparator(vector));
            }
            if (DataAssembly.isStimulusId(vector)) {
                break; // The ids are distinct, so no later coordinate has a say.
            }
        }
        keys.add(Comparator.naturalOrder());
        Map<String, Integer> ranks = new HashMap<>();
        firstIndices.values().stream()
                .sorted(keys.stream().reduce(Comparator::thenComparing).orElseThrow())
                .forEachOrdered(index -> ranks.put(ids.get(index), ranks.size()));
        List<@Nullable Object> cells = new ArrayList<>();
        ids.forEach(id -> cells.add(ranks.get(id)));
        return cells;
    }

    private static Comparator<Integer> createComparator(ArrayVariable vector) {
        if (vector instanceof NumericArray numbers) {
            double[] values = numbers.readValues();
            return Comparator.comparingDouble(index -> values[index]);
        }
        return Comparator.comparing(vector.readTexts()::get);
    }
}
