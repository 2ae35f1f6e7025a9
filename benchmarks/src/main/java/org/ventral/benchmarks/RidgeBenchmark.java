package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ventral.node.api.Table;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.read.FeatureReader;
import org.ventral.nodes.read.NeuralDataReader;

/**
 * Ridge with a penalty for each voxel on one split, from NumPy files to scores, beside himalaya. The mean r over voxels
 * must be no lower than himalaya's.
 *
 * @param peerBackends himalaya's back ends to try; a job for which none is available is timed alone
 */
record RidgeBenchmark(String name, int stimulusCount, int featureCount, int voxelCount, List<String> peerBackends)
        implements Benchmark {
    private static final double TRAINING_SHARE = 0.91;
    private static final double SCORE_TOLERANCE = 1e-3;

    @Override
    public void run(BenchmarkContext context) throws IOException {
        RidgeBenchmark size = context.isSmokeTest()
                ? new RidgeBenchmark(name, stimulusCount / 20, featureCount / 20, voxelCount / 20, peerBackends)
                : this;
        size.measure(context);
    }

    private void measure(BenchmarkContext context) throws IOException {
        Path directory = Files.createDirectory(context.directory().resolve(name));
        context.runPeer("ridge.py", "prepare", directory, stimulusCount, featureCount, voxelCount);
        BenchmarkContext.TimedResult features = context.runNode(
                new FeatureReader(), Map.of("features", directory.resolve("features.npy"), "axes", "stimulus,feature"));
        BenchmarkContext.TimedResult recordings = context.runNode(
                new NeuralDataReader(),
                Map.of("recordings", directory.resolve("responses.npy"), "axes", "stimulus,neuroid"));
        BenchmarkContext.TimedResult scoring = context.runNode(
                new NeuralPredictivity(),
                Map.of("method", "ridgecv", "penalty", "per_neuroid", "splits", 1, "training_share", TRAINING_SHARE),
                features.get(FeatureReader.ACTIVATIONS),
                recordings.get(NeuralDataReader.RECORDINGS));
        double seconds = features.seconds() + recordings.seconds() + scoring.seconds();
        Table scores = scoring.get(NeuralPredictivity.NEUROID_SCORES);
        int rawColumn = scores.spec().findColumn("raw").orElseThrow();
        double[] sum = {0};
        scores.forEach(row -> sum[0] += row.getDouble(rawColumn));
        double meanR = sum[0] / scores.size();

        String job = String.format(
                Locale.ROOT,
                "Ridge, %,d stimuli x %,d features x %,d voxels (mean r %.4f)",
                stimulusCount,
                featureCount,
                voxelCount,
                meanR);
        JsonObject peer = context.runPeer(
                "ridge.py",
                Stream.concat(Stream.of("score", directory, TRAINING_SHARE), peerBackends.stream())
                        .toArray());
        if (!peer.has("seconds")) {
            System.out.printf(Locale.ROOT, "| %s | %.1f s | | |%n", job, seconds);
            return;
        }
        double peerR = peer.get("mean_r").getAsDouble();
        if (meanR < peerR - SCORE_TOLERANCE && !context.isSmokeTest()) {
            throw new IllegalStateException("The mean r is " + meanR + ", and himalaya's " + peerR);
        }
        context.printComparison(
                job,
                "s",
                seconds,
                String.format(
                        Locale.ROOT,
                        "himalaya (%s, mean r %.4f)",
                        peer.get("backend").getAsString(),
                        peerR),
                peer.get("seconds").getAsDouble());
    }
}
