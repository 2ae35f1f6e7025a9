package org.ventral.neuro;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ventral.core.TestData;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.RegionTrials;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.score.ResponseSelector;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.Splitter;

/** One case of the reference files, with its stimuli sorted by id. */
public record ReferenceCase(String name, Matrix features, RegionResponses region, List<Split> splits) {
    public static ReferenceCase of(String name) {
        Map<String, List<Trial>> trials = new TreeMap<>();
        Map<String, String> categories = new TreeMap<>();
        for (String[] row : readRows(name + "_responses.csv")) {
            trials.computeIfAbsent(row[0], id -> new ArrayList<>())
                    .add(new Trial(Integer.parseInt(row[2]), parseNumbers(row, 3)));
            categories.put(row[0], row[1]);
        }
        int[] neuroids = IntStream.range(0, readExpected(name).get("neuroids").getAsInt())
                .toArray();
        RegionTrials region = new RegionTrials(
                RegionKey.of("all"),
                List.copyOf(trials.keySet()),
                IntStream.of(neuroids).mapToObj(j -> "n" + j).toList(),
                Fixtures.storeTrials(List.copyOf(trials.values())));
        return new ReferenceCase(
                name,
                Matrix.of(readRows(name + "_features.csv").stream()
                        .sorted(Comparator.comparing(row -> row[0]))
                        .map(row -> parseNumbers(row, 1))
                        .toArray(double[][]::new)),
                new ResponseSelector(region, stimulus -> true, Fixtures.STORE).select(OptionalDouble.empty()),
                new Splitter(10, 0.9, 1).splitStratified(List.copyOf(categories.values())));
    }

    public double getExpectedValue(String key) {
        return readExpected(name).get(key).getAsDouble();
    }

    /** The numbers of one of this case's files, without its first columns. */
    public double[][] readTable(String file, int skippedColumnCount) {
        return readRows(name + "_" + file + ".csv").stream()
                .map(row -> parseNumbers(row, skippedColumnCount))
                .toArray(double[][]::new);
    }

    public static List<String[]> readRows(String file) {
        return readText(file).lines().skip(1).map(line -> line.split(",")).toList();
    }

    public static double computeMaxDifference(double[][] first, double[][] second) {
        if (first.length != second.length || first[0].length != second[0].length) {
            return Double.POSITIVE_INFINITY;
        }
        return IntStream.range(0, first.length)
                .mapToDouble(i -> IntStream.range(0, first[i].length)
                        .mapToDouble(j -> Math.abs(first[i][j] - second[i][j]))
                        .max()
                        .orElseThrow())
                .map(difference -> Double.isNaN(difference) ? Double.POSITIVE_INFINITY : difference)
                .max()
                .orElseThrow();
    }

    private static JsonObject readExpected(String name) {
        return JsonParser.parseString(readText("expected.json"))
                .getAsJsonObject()
                .getAsJsonObject(name);
    }

    private static double[] parseNumbers(String[] row, int from) {
        return Arrays.stream(row, from, row.length)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    public static String readText(String file) {
        try {
            return Files.readString(
                    TestData.getRepositoryPath("plugins/org.ventral.neuro/src/test/resources/reference/" + file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
