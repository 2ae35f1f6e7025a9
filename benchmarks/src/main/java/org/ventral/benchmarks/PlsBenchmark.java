package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.NeuralPredictivity;

/**
 * Neural Predictivity with its defaults, against scikit-learn's PLS on the same ten splits. The node's time includes
 * its shuffled control, intervals, tables and chart. If this benchmark runs alone, the first run also loads the node's
 * classes, the fonts and OpenBLAS.
 */
record PlsBenchmark(String name, int stimulusCount, int featureCount, int neuroidCount) implements Benchmark {
    private static final int SIGNAL_COUNT = 40;

    @Override
    public void run(BenchmarkContext context) throws IOException {
        PlsBenchmark size = context.isSmokeTest()
                ? new PlsBenchmark(name, stimulusCount / 10, featureCount / 10, neuroidCount / 5)
                : this;
        size.measure(context);
    }

    private void measure(BenchmarkContext context) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        float[][] signals = createGaussianMatrix(stimulusCount, SIGNAL_COUNT, random);
        float[][] layer = mixSignals(signals, featureCount, true, random);
        float[][] responses = mixSignals(signals, neuroidCount, false, random);

        Table activations = createActivations(context, layer);
        Table recordings = createRecordings(context, responses);

        BenchmarkContext.TimedResult firstRun =
                context.runNode(new NeuralPredictivity(), Map.of(), activations, recordings);
        BenchmarkContext.TimedResult secondRun =
                context.runNode(new NeuralPredictivity(), Map.of(), activations, recordings);
        JsonObject peerResult = context.runPeer(
                "pls.py", writeMatrix(context, layer), writeMatrix(context, responses), stimulusCount, 10);

        Table scores = firstRun.get(NeuralPredictivity.SCORES);
        scores.forEach(row -> {
            double raw = row.getDouble(scores.spec().findColumn("raw").orElseThrow());
            if (Math.abs(raw - peerResult.get("raw").getAsDouble()) > 1e-6) {
                throw new IllegalStateException("The scores differ: " + raw + " and " + peerResult.get("raw"));
            }
        });
        String job = String.format(
                Locale.ROOT,
                "PLS, %,d stimuli x %,d features x %d neuroids",
                stimulusCount,
                featureCount,
                neuroidCount);
        double seconds = peerResult.get("seconds").getAsDouble();
        context.printComparison(job + ", first run", "s", firstRun.seconds(), "scikit-learn", seconds);
        context.printComparison(job + ", second run", "s", secondRun.seconds(), "scikit-learn", seconds);
    }

    static Table createActivations(BenchmarkContext context, float[][] layer) throws IOException {
        return context.createTable(
                TableSpec.of(Columns.MODEL, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION),
                rows -> IntStream.range(0, layer.length).forEach(i -> rows.addRow("model", "layer", "" + i, layer[i])));
    }

    static Table createRecordings(BenchmarkContext context, float[][] responses) throws IOException {
        Column[] neuroids = IntStream.range(0, responses[0].length)
                .mapToObj(j -> Column.ofDouble("IT:" + j))
                .toArray(Column[]::new);
        return context.createTable(TableSpec.of(Columns.STIMULUS_ID).withColumns(neuroids), rows -> {
            for (int i = 0; i < responses.length; i++) {
                Object[] cells = new Object[neuroids.length + 1];
                cells[0] = "" + i;
                for (int j = 0; j < neuroids.length; j++) {
                    cells[j + 1] = (double) responses[i][j];
                }
                rows.addRow(cells);
            }
        });
    }

    /** Noisy mixtures of the signals, of which the later ones are weaker. */
    static float[][] mixSignals(float[][] signals, int width, boolean rectified, SplittableRandom random) {
        float[][] weights = createGaussianMatrix(SIGNAL_COUNT, width, random);
        float[][] mixed = createGaussianMatrix(signals.length, width, random);
        for (int i = 0; i < mixed.length; i++) {
            for (int k = 0; k < SIGNAL_COUNT; k++) {
                float strength = signals[i][k] / (float) Math.sqrt(k + 2.0);
                for (int j = 0; j < width; j++) {
                    mixed[i][j] += strength * weights[k][j];
                }
            }
            for (int j = 0; rectified && j < width; j++) {
                mixed[i][j] = Math.max(0, mixed[i][j]);
            }
        }
        return mixed;
    }

    static float[][] createGaussianMatrix(int rows, int columns, SplittableRandom random) {
        float[][] values = new float[rows][columns];
        for (float[] row : values) {
            for (int j = 0; j < columns; j++) {
                row[j] = (float) random.nextGaussian();
            }
        }
        return values;
    }

    static Path writeMatrix(BenchmarkContext context, float[][] rows) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * rows.length * rows[0].length);
        for (float[] row : rows) {
            for (float value : row) {
                bytes.putFloat(value);
            }
        }
        return Files.write(Files.createTempFile(context.directory(), "matrix", ".f4"), bytes.array());
    }
}
