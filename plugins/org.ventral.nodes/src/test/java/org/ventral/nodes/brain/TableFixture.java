package org.ventral.nodes.brain;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.TestData;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;

/** A table with the transformations that upstream nodes would apply. Its first column is {@code stimulus_id}. */
record TableFixture(List<Column> columns, List<Object[]> rows) {
    static String formatId(int stimulus) {
        return "s" + ("" + (1000 + stimulus)).substring(1);
    }

    /** The number in a row's id. */
    static int parseStimulusIndex(Object[] row) {
        return Integer.parseInt(((String) row[0]).substring(1));
    }

    static TableFixture createLayer(String name, int stimulusCount, IntFunction<float[]> features) {
        return new TableFixture(
                List.of(Columns.STIMULUS_ID, Columns.MODEL, Columns.LAYER, Columns.ACTIVATION),
                IntStream.range(0, stimulusCount)
                        .mapToObj(i -> new Object[] {formatId(i), "net", name, features.apply(i)})
                        .toList());
    }

    static TableFixture createNoiseLayer(String name, int stimulusCount, int featureCount, long seed) {
        Random random = new Random(seed);
        return createLayer(name, stimulusCount, i -> {
            float[] features = new float[featureCount];
            IntStream.range(0, featureCount).forEach(j -> features[j] = (float) random.nextGaussian());
            return features;
        });
    }

    /** The features of the reference case {@code wide} or {@code tall}. */
    static TableFixture readFeatures(String name) {
        return new TableFixture(
                createLayer(name, 0, null).columns,
                readLines(name + "_features.csv")
                        .skip(1)
                        .map(cells -> {
                            float[] features = new float[cells.length - 1];
                            IntStream.range(1, cells.length).forEach(j -> features[j - 1] = Float.parseFloat(cells[j]));
                            return new Object[] {cells[0], "net", name, features};
                        })
                        .toList());
    }

    /** Its trials: stimulus_id, category, repetition, n00, n01 and so on. */
    static TableFixture readResponses(String name) {
        List<String[]> lines = readLines(name + "_responses.csv").toList();
        List<Column> columns =
                new ArrayList<>(List.of(Columns.STIMULUS_ID, Column.ofText("category"), Columns.REPETITION));
        Stream.of(lines.get(0)).skip(3).map(Column::ofDouble).forEach(columns::add);
        return new TableFixture(
                columns,
                lines.stream()
                        .skip(1)
                        .map(cells -> IntStream.range(0, cells.length)
                                .mapToObj(j -> j < 2
                                        ? cells[j]
                                        : j == 2 ? (Object) Integer.valueOf(cells[j]) : Double.valueOf(cells[j]))
                                .toArray())
                        .toList());
    }

    Table toTable() {
        return TestHost.createTable(new TableSpec(columns), rows);
    }

    /** Replaces the column of that name, or appends it. */
    TableFixture withColumn(Column column, Function<Object[], Object> cell) {
        int index = new TableSpec(columns).findColumn(column.name()).orElse(columns.size());
        List<Column> changed = new ArrayList<>(columns);
        if (index < columns.size()) {
            changed.remove(index);
        }
        changed.add(index, column);
        return new TableFixture(
                changed,
                rows.stream()
                        .map(row -> {
                            Object[] copy = Arrays.copyOf(row, changed.size());
                            copy[index] = cell.apply(row);
                            return copy;
                        })
                        .toList());
    }

    TableFixture renameColumns(Function<String, String> name) {
        return new TableFixture(
                columns.stream()
                        .map(column -> new Column(name.apply(column.name()), column.type()))
                        .toList(),
                rows);
    }

    TableFixture filterRows(Predicate<Object[]> predicate) {
        return new TableFixture(columns, rows.stream().filter(predicate).toList());
    }

    TableFixture appendRows(TableFixture other) {
        return new TableFixture(
                columns, Stream.concat(rows.stream(), other.rows.stream()).toList());
    }

    TableFixture shuffleRows() {
        List<Object[]> copy = new ArrayList<>(rows);
        Collections.shuffle(copy, new Random(1));
        return new TableFixture(columns, copy);
    }

    private static Stream<String[]> readLines(String file) {
        try {
            return Files.readAllLines(TestData.getRepositoryPath(
                            "plugins/org.ventral.neuro/src/test/resources/reference/" + file))
                    .stream()
                    .map(line -> line.split(","));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
