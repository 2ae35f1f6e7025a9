package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.NeuralDataReader;

/**
 * Default PLS of the untrained study network's six layers on 1,142 V1 neurons, from the files to the scores. It needs
 * {@code data/tang2018-v1} in the directory that VENTRAL_TEST_DATA names. scikit-learn fits only the first of the ten equally
 * large splits, and that time counts ten times. Both must agree on that split's scores.
 */
final class TangBenchmark implements Benchmark {
    private static final int SPLIT_COUNT = 10;

    @Override
    public String name() {
        return "pls-tang";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        Path data = Path.of(System.getenv().getOrDefault("VENTRAL_TEST_DATA", ""), "data", "tang2018-v1");
        if (!Files.isDirectory(data)) {
            System.err.println(name() + " is skipped: VENTRAL_TEST_DATA has no directory data/tang2018-v1.");
            return;
        }
        BenchmarkContext.TimedResult reading = context.runNode(
                new NeuralDataReader(),
                Map.of("recordings", data.resolve("responses.npy"), "stimuli", data.resolve("patterns.zip")));
        BenchmarkContext.TimedResult model = context.runNode(new ModelReader(), Map.of("model", "untrained"));
        BenchmarkContext.TimedResult extraction = context.runNode(
                new ActivationExtractor(),
                context.isSmokeTest() ? Map.of("cache", "never", "layers", "fc") : Map.of("cache", "never"),
                model.get(ModelReader.MODEL),
                reading.get(NeuralDataReader.IMAGES));
        Table activations = extraction.get(ActivationExtractor.ACTIVATIONS);
        Table recordings = reading.get(NeuralDataReader.RECORDINGS);
        double seconds = reading.seconds()
                + model.seconds()
                + extraction.seconds()
                + context.runNode(new NeuralPredictivity(), Map.of(), activations, recordings)
                        .seconds();

        // scikit-learn's split does not keep the one pair of copies together.
        Table scores = context.runNode(
                        new NeuralPredictivity(), Map.of("splits", 1, "detect_copies", false), activations, recordings)
                .get(NeuralPredictivity.SCORES);
        Map<String, Double> rawByLayer = new LinkedHashMap<>();
        scores.forEach(row -> rawByLayer.put(readText(row, "layer"), Double.valueOf(readText(row, "raw"))));
        float[][] responses = readResponses(recordings);
        Path responsesFile = PlsBenchmark.writeMatrix(context, responses);
        double peerSeconds = 0;
        for (Map.Entry<String, Double> layer : rawByLayer.entrySet()) {
            Path featuresFile = PlsBenchmark.writeMatrix(context, readLayer(activations, layer.getKey()));
            JsonObject peer = context.runPeer("pls.py", featuresFile, responsesFile, responses.length, 1);
            Files.delete(featuresFile);
            if (Math.abs(layer.getValue() - peer.get("raw").getAsDouble()) > 1e-5) {
                throw new IllegalStateException("The scores differ: " + layer + " and " + peer.get("raw"));
            }
            peerSeconds += SPLIT_COUNT * peer.get("seconds").getAsDouble();
        }
        context.printComparison(
                "PLS, 1,900 images to the scores of " + rawByLayer.size() + " layers on 1,142 neurons",
                "s",
                seconds,
                "scikit-learn (one split x " + SPLIT_COUNT + ")",
                peerSeconds);
    }

    private static String readText(Row row, String column) {
        return row.getText(row.spec().findColumn(column).orElseThrow());
    }

    /** In the numeric order of the ids, over which splits are drawn. */
    private static float[][] readLayer(Table activations, String layer) {
        int vectorColumn = activations.spec().findColumn("activation").orElseThrow();
        Map<Integer, float[]> rows = new TreeMap<>();
        activations.forEach(row -> {
            if (readText(row, "layer").equals(layer)) {
                rows.put(Integer.valueOf(readText(row, "stimulus_id")), row.getVector(vectorColumn));
            }
        });
        return rows.values().toArray(float[][]::new);
    }

    private static float[][] readResponses(Table recordings) {
        int[] columns = IntStream.range(0, recordings.spec().columns().size())
                .filter(index -> Columns.isNeuroid(recordings.spec().columns().get(index)))
                .toArray();
        Map<Integer, float[]> rows = new TreeMap<>();
        recordings.forEach(row -> {
            float[] responses = new float[columns.length];
            for (int j = 0; j < columns.length; j++) {
                responses[j] = (float) row.getDouble(columns[j]);
            }
            rows.put(Integer.valueOf(readText(row, "stimulus_id")), responses);
        });
        return rows.values().toArray(float[][]::new);
    }
}
