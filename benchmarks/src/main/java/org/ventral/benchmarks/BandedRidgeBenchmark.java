package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseLayout;
import org.ventral.core.table.ResponseLayout.NeuroidKey;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.BandedRidge;

/**
 * Banded Ridge against himalaya's random search with as many candidates, on one fixed split and three feature spaces.
 * The node's time includes the fits of all seven combinations, its intervals, tables and chart. The peer's is the joint
 * fit and its shares alone.
 */
record BandedRidgeBenchmark(int stimulusCount, int featureCount, int voxelCount) implements Benchmark {
    private static final int SPACE_COUNT = 3;
    private static final int SIGNAL_COUNT = 40;
    private static final int CANDIDATE_COUNT = 20;

    @Override
    public String name() {
        return "banded-ridge";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        (context.isSmokeTest() ? new BandedRidgeBenchmark(110, 50, 40) : this).measure(context);
    }

    private void measure(BenchmarkContext context) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        float[][] features = new float[SPACE_COUNT * stimulusCount][];
        float[][] responses = PlsBenchmark.createGaussianMatrix(stimulusCount, voxelCount, random);
        for (int space = 0; space < SPACE_COUNT; space++) {
            float[][] signals = PlsBenchmark.createGaussianMatrix(stimulusCount, SIGNAL_COUNT, random);
            System.arraycopy(
                    PlsBenchmark.mixSignals(signals, featureCount, true, random),
                    0,
                    features,
                    space * stimulusCount,
                    stimulusCount);
            addWithRandomGains(PlsBenchmark.mixSignals(signals, voxelCount, false, random), responses, random);
        }
        int trainingCount = stimulusCount * 10 / 11;
        Table activations = context.createTable(
                TableSpec.of(Columns.MODEL, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION), rows -> {
                    for (int row = 0; row < features.length; row++) {
                        rows.addRow("model" + row / stimulusCount, "layer", "" + row % stimulusCount, features[row]);
                    }
                });
        BenchmarkContext.TimedResult result = context.runNode(
                new BandedRidge(),
                Map.of("test_set", "split", "candidates", CANDIDATE_COUNT),
                activations,
                createRecordings(context, responses, trainingCount));
        Table variance = result.get(BandedRidge.VARIANCE);
        double total;
        try (Table.RowCursor rows = variance.openCursor()) {
            total = rows.next().getDouble(variance.spec().findColumn("r2").orElseThrow());
        }
        JsonObject peer = context.runPeer(
                "banded_ridge.py",
                PlsBenchmark.writeMatrix(context, features),
                PlsBenchmark.writeMatrix(context, responses),
                stimulusCount,
                trainingCount,
                CANDIDATE_COUNT);
        context.printComparison(
                String.format(
                        Locale.ROOT,
                        "banded ridge, %,d stimuli x 3 x %,d features x %,d voxels (R² %.4f, the peer's %.4f)",
                        stimulusCount,
                        featureCount,
                        voxelCount,
                        total,
                        peer.get("r2").getAsDouble()),
                "s",
                result.seconds(),
                "himalaya, " + peer.get("backend").getAsString(),
                peer.get("seconds").getAsDouble());
    }

    /** Each voxel depends on each space to its own degree, and often hardly at all. */
    private static void addWithRandomGains(float[][] terms, float[][] responses, SplittableRandom random) {
        double[] gains =
                random.doubles(terms[0].length).map(gain -> gain * gain * gain).toArray();
        for (int stimulus = 0; stimulus < terms.length; stimulus++) {
            for (int voxel = 0; voxel < gains.length; voxel++) {
                responses[stimulus][voxel] += (float) (gains[voxel] * terms[stimulus][voxel]);
            }
        }
    }

    private Table createRecordings(BenchmarkContext context, float[][] responses, int trainingCount)
            throws IOException {
        List<NeuroidKey> voxels = IntStream.range(0, voxelCount)
                .mapToObj(voxel -> new NeuroidKey("", "cortex", "" + voxel))
                .toList();
        TableSpec spec = TableSpec.of(Columns.STIMULUS_ID, Column.ofText("split"))
                .withColumns(new ResponseLayout(voxels, true).getColumns().toArray(Column[]::new));
        return context.createTable(spec, rows -> {
            for (int i = 0; i < responses.length; i++) {
                rows.addRow("" + i, i < trainingCount ? "train" : "test", responses[i]);
            }
        });
    }
}
