package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.ventral.core.table.Columns;
import org.ventral.core.table.RdmSchemas;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.RdmComparison;

/**
 * RDM Comparison against rsatoolbox's {@code eval_bootstrap}, in the shape of the Algonauts 2019 data. The node's time
 * includes the layers' RDMs, the dual bootstrap's correction, the paired tests and two figures. The peer's is the
 * bootstrap alone, without resampling the noise ceiling.
 */
final class RsaBenchmark implements Benchmark {
    private static final int STIMULUS_COUNT = 92;
    private static final int SUBJECT_COUNT = 15;
    private static final int LAYER_COUNT = 8;

    @Override
    public String name() {
        return "rsa";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        float[][] signals = PlsBenchmark.createGaussianMatrix(STIMULUS_COUNT, 40, random);
        float[][] features = new float[LAYER_COUNT * STIMULUS_COUNT][];
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            float[][] patterns = PlsBenchmark.mixSignals(signals, 50 * (layer + 1), true, random);
            System.arraycopy(patterns, 0, features, layer * STIMULUS_COUNT, STIMULUS_COUNT);
        }
        Arrays.setAll(features, row -> Arrays.copyOf(features[row], 50 * LAYER_COUNT));
        float[][] rdms = createRdmRows(signals, random);
        Table activations = context.createTable(
                TableSpec.of(Columns.MODEL, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION), rows -> {
                    for (int row = 0; row < features.length; row++) {
                        rows.addRow("model", "layer" + row / STIMULUS_COUNT, "" + row % STIMULUS_COUNT, features[row]);
                    }
                });
        Table subjects = context.createTable(TableSpec.of(RdmSchemas.RDMS), rows -> {
            for (int row = 0; row < rdms.length; row++) {
                rows.addRow(
                        "IT", "" + row / STIMULUS_COUNT, "" + row % STIMULUS_COUNT, row % STIMULUS_COUNT, rdms[row]);
            }
        });
        Path featureFile = PlsBenchmark.writeMatrix(context, features);
        Path rdmFile = PlsBenchmark.writeMatrix(context, rdms);
        int sampleCount = context.isSmokeTest() ? 20 : 1000;
        for (String metric : new String[] {"spearman", "tau_a", "whitened_cosine"}) {
            BenchmarkContext.TimedResult result = context.runNode(
                    new RdmComparison(), Map.of("metric", metric, "bootstrap", sampleCount), activations, subjects);
            JsonObject peer =
                    context.runPeer("rsa.py", featureFile, rdmFile, LAYER_COUNT, STIMULUS_COUNT, metric, sampleCount);
            checkFirstScore(
                    result.get(RdmComparison.SIMILARITY), peer.get("rsa").getAsDouble());
            context.printComparison(
                    String.format(
                            Locale.ROOT,
                            "RSA bootstrap, %s: %d stimuli, %d subjects, %d layers, %,d samples",
                            metric,
                            STIMULUS_COUNT,
                            SUBJECT_COUNT,
                            LAYER_COUNT,
                            sampleCount),
                    "s",
                    result.seconds(),
                    "rsatoolbox",
                    peer.get("seconds").getAsDouble());
        }
    }

    /** The rows of each subject's square matrix of squared Euclidean distances. */
    private static float[][] createRdmRows(float[][] signals, SplittableRandom random) {
        float[][] rows = new float[SUBJECT_COUNT * STIMULUS_COUNT][STIMULUS_COUNT];
        for (int subject = 0; subject < SUBJECT_COUNT; subject++) {
            float[][] patterns = PlsBenchmark.mixSignals(signals, 20, false, random);
            for (int i = 0; i < STIMULUS_COUNT; i++) {
                for (int j = 0; j < STIMULUS_COUNT; j++) {
                    for (int k = 0; k < patterns[i].length; k++) {
                        float difference = patterns[i][k] - patterns[j][k];
                        rows[subject * STIMULUS_COUNT + i][j] += difference * difference;
                    }
                }
            }
        }
        return rows;
    }

    private static void checkFirstScore(Table similarity, double expected) {
        try (Table.RowCursor rows = similarity.openCursor()) {
            double actual =
                    rows.next().getDouble(similarity.spec().findColumn("rsa").orElseThrow());
            if (Math.abs(actual - expected) > 1e-6) {
                throw new IllegalStateException("The scores differ: " + actual + " and " + expected);
            }
        }
    }
}
