package org.ventral.formats.rdm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.rdm.RdmLabel.Role;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;

/** Reads RDMs from text: a square matrix, a row or column for each condensed RDM, or a row for each pair. */
record RdmTables(TextGrid grid, StimulusNames stimuli, RdmRequest request) {
    private static final Pattern PAIR_COLUMN =
            Pattern.compile("(stim|stimulus|image|item|cond|condition)(_?id)?_?[12ab]");
    private static final Pattern VALUE_COLUMN = Pattern.compile("dissimilarity|distance");

    /** The labels that pandas, R and MATLAB generate. */
    private static final List<String> COUNTER_PREFIXES = List.of("", "V", "X", "Var");

    /** @param roles the role of the rows of condensed RDMs; empty to infer it */
    RdmStack readStack(List<Role> roles) {
        List<String> first = grid.rows().get(0);
        if (findColumns(PAIR_COLUMN).length == 2 && findColumns(VALUE_COLUMN).length == 1) {
            return readPairs();
        }
        int width = grid.rows().stream().mapToInt(List::size).max().orElseThrow();
        int height = grid.rows().size();
        // R's write.table omits the corner cell of the header.
        boolean lacksCorner = height == width
                && first.size() == width - 1
                && grid.rows().get(1).size() == width;
        boolean hasEmptyCorner = height > 1 && first.get(0).isEmpty() && !isDiagonalBlank(width);
        boolean hasRowNames = lacksCorner
                || hasEmptyCorner
                || (height == width && grid.isText(first.get(0)))
                || grid.isText(grid.getCell(height - 1, 0));
        List<String> header = IntStream.range(hasRowNames && !lacksCorner ? 1 : 0, first.size())
                .mapToObj(column -> grid.getCell(0, column))
                .toList();
        boolean hasHeader = lacksCorner
                || hasEmptyCorner
                || header.stream().anyMatch(grid::isText)
                || (hasRowNames ? height == width : height == width + 1 && width >= RdmMatrices.MIN_STIMULUS_COUNT)
                || (height > 1 && height != width && header.size() > 1 && isCounter(header));
        int top = hasHeader ? 1 : 0;
        int left = hasRowNames ? 1 : 0;
        List<String> rowNames = IntStream.range(top, hasRowNames ? height : top)
                .mapToObj(row -> grid.getCell(row, 0))
                .toList();
        List<String> columnNames = hasHeader ? header : List.of();
        RdmMatrices.Square cells = (row, column) -> grid.parseNumber(top + row, left + column);
        int rowCount = height - top;
        int columnCount = width - left;
        if (rowCount == columnCount && rowCount >= RdmMatrices.MIN_STIMULUS_COUNT) {
            return readSquare(rowCount, cells, rowNames, columnNames);
        }
        return columnCount >= rowCount
                ? readCondensed(rowCount, columnCount, cells, rowNames, roles)
                : readCondensed(columnCount, rowCount, cells.transpose(), columnNames, roles);
    }

    /** Whether the first cell is empty as part of an empty diagonal, and not as the corner of two sets of labels. */
    private boolean isDiagonalBlank(int width) {
        return grid.rows().size() == width
                && IntStream.range(0, width).allMatch(i -> grid.getCell(i, i).isEmpty())
                && !IntStream.range(1, width).allMatch(i -> grid.isText(grid.getCell(0, i)));
    }

    private RdmStack readSquare(int size, RdmMatrices.Square cells, List<String> rowNames, List<String> columnNames) {
        boolean hasRowIds = !rowNames.isEmpty() && !isCounter(rowNames);
        boolean hasColumnIds = !columnNames.isEmpty() && !isCounter(columnNames);
        List<String> ids = hasRowIds ? rowNames : hasColumnIds ? columnNames : List.of();
        if (!ids.isEmpty() && (Set.copyOf(ids).size() != size || ids.contains(""))) {
            throw new InputException(grid.name() + " has " + size + " rows, but its labels are not " + size
                    + " distinct stimulus ids. Give each stimulus its own id.");
        } else if (hasRowIds && hasColumnIds && !Set.copyOf(rowNames).equals(Set.copyOf(columnNames))) {
            Set<String> unmatched = new HashSet<>(rowNames);
            columnNames.forEach(unmatched::remove);
            throw new InputException("The rows and columns of " + grid.name() + " have different stimulus ids: no"
                    + " column is named "
                    + NameStrings.formatList(
                            rowNames.stream().filter(unmatched::contains).toList())
                    + ". Use the same ids in both.");
        }
        int[] columns = IntStream.range(0, size)
                .map(i -> hasRowIds && hasColumnIds ? columnNames.indexOf(rowNames.get(i)) : i)
                .toArray();
        double[][] values = new double[size][size];
        for (int i = 0; i < size; i++) {
            int row = i;
            Arrays.setAll(values[i], column -> cells.get(row, columns[column]));
        }
        return new RdmStack(
                grid.name(),
                ids.isEmpty() ? pairByPosition(size) : new Pairing(ids, "", Pairing.Kind.ID),
                List.of(RdmLabel.NONE),
                List.of(RdmMatrices.convertSquare(size, (row, column) -> values[row][column], grid.name())));
    }

    private RdmStack readCondensed(
            int count, int length, RdmMatrices.Square cells, List<String> names, List<Role> roles) {
        if (count == 0 || RdmMatrices.inferStimulusCount(length) == 0) {
            throw new InputException(
                    grid.name() + " holds no RDM: its " + count + " x " + length + " values are neither"
                            + " a square matrix of at least " + RdmMatrices.MIN_STIMULUS_COUNT
                            + " stimuli nor vectors of"
                            + " n (n - 1) / 2 pairs. A table of pairs needs the columns stimulus_1, stimulus_2 and dissimilarity.");
        }
        List<double[]> matrices = IntStream.range(0, count)
                .mapToObj(row -> RdmMatrices.convertCondensed(
                        IntStream.range(0, length)
                                .mapToDouble(column -> cells.get(row, column))
                                .toArray(),
                        "Matrix " + (row + 1) + " of " + grid.name()))
                .toList();
        boolean hasNames = names.size() == count && !isCounter(names);
        List<RdmLabel> labels = roles.isEmpty()
                ? hasNames ? RdmLabel.parseNames(names) : Collections.nCopies(count, RdmLabel.NONE)
                : IntStream.range(0, count)
                        .mapToObj(i -> roles.get(0).createLabel(hasNames ? names.get(i) : Integer.toString(i + 1)))
                        .toList();
        return new RdmStack(grid.name(), pairByPosition(RdmMatrices.inferStimulusCount(length)), labels, matrices);
    }

    private RdmStack readPairs() {
        int[] idColumns = findColumns(PAIR_COLUMN);
        int[] valueColumns = findColumns(VALUE_COLUMN);
        Map<String, Integer> indices = new LinkedHashMap<>();
        for (int row = 1; row < grid.rows().size(); row++) {
            for (int column : idColumns) {
                indices.putIfAbsent(grid.getCell(row, column), indices.size());
            }
        }
        if (indices.size() < RdmMatrices.MIN_STIMULUS_COUNT || indices.containsKey("")) {
            throw new InputException(grid.name() + " needs two stimulus ids in every row, and at least "
                    + RdmMatrices.MIN_STIMULUS_COUNT + " stimuli.");
        }
        Map<RdmLabel, double[]> matrices = new LinkedHashMap<>();
        for (int row = 1; row < grid.rows().size(); row++) {
            ReadLimits.checkMemory(grid.name(), 4.0 * indices.size() * indices.size() * (matrices.size() + 1));
            double[] matrix = matrices.computeIfAbsent(readLabel(row), label -> createMissingMatrix(indices.size()));
            int first = indices.getOrDefault(grid.getCell(row, idColumns[0]), 0);
            int second = indices.getOrDefault(grid.getCell(row, idColumns[1]), 0);
            if (first != second) {
                int pair = RdmMatrices.getPairIndex(first, second);
                double value = grid.parseNumber(row, valueColumns[0]);
                if (Math.abs(value - matrix[pair]) > 1e-5 * Math.abs(value)) {
                    throw new InputException(grid.name() + ", row " + (row + 1) + ": this pair already has the"
                            + " dissimilarity " + matrix[pair] + ". Add a column subject, region or session that"
                            + " distinguishes the rows.");
                }
                matrix[pair] = Double.isNaN(value) ? matrix[pair] : value;
            }
        }
        matrices.forEach((label, matrix) -> RdmMatrices.checkValues(
                indices.size(),
                matrix,
                (grid.name() + " " + label.region()).strip() + (" " + label.subject()).stripTrailing()));
        return new RdmStack(
                grid.name(),
                new Pairing(List.copyOf(indices.keySet()), "", Pairing.Kind.ID),
                new ArrayList<>(matrices.keySet()),
                new ArrayList<>(matrices.values()));
    }

    private RdmLabel readLabel(int row) {
        RdmLabel label = RdmLabel.NONE;
        for (int column = 0; column < grid.rows().get(0).size(); column++) {
            for (Role role : Role.values()) {
                label = role.hasName(grid.getCell(0, column))
                        ? label.join(role.createLabel(grid.getCell(row, column)))
                        : label;
            }
        }
        return label;
    }

    private static double[] createMissingMatrix(int size) {
        double[] matrix = new double[RdmMatrices.getPairIndex(size, 0)];
        Arrays.fill(matrix, Double.NaN);
        return matrix;
    }

    private int[] findColumns(Pattern name) {
        return IntStream.range(0, grid.rows().get(0).size())
                .filter(column ->
                        name.matcher(NameStrings.toKey(grid.getCell(0, column))).matches())
                .toArray();
    }

    private Pairing pairByPosition(int count) {
        return Pairing.pairByPosition(grid.name(), count, stimuli, request.pairing(), List.of());
    }

    /** Whether {@code labels} only count the rows or columns, from 0 or 1. */
    private static boolean isCounter(List<String> labels) {
        return COUNTER_PREFIXES.stream()
                .anyMatch(prefix -> Stream.of(0, 1)
                        .anyMatch(base -> IntStream.range(0, labels.size())
                                .allMatch(i -> labels.get(i).equals(prefix + (base + i)))));
    }
}
