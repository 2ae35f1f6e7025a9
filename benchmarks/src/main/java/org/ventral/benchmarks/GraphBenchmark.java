package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.graph.GraphTrainingConfig;
import org.ventral.neuro.graph.LearnedGraph;
import org.ventral.neuro.graph.PlantedGraphData;
import org.ventral.neuro.graph.RegionDataset;
import org.ventral.neuro.graph.UndirectedGraph;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.graph.AdversarialGraph;

/**
 * Planted graphs in the two shapes of Kay et al. (2008), against the same loop in PyTorch. The peer only learns the
 * graph from an array in memory, so one row times only that. The other times the whole node, which also reads its
 * table, runs the baseline methods, classifies and renders figures.
 */
final class GraphBenchmark implements Benchmark {
    private static final int[] NEUROMATCH = {1294, 2083, 1790, 484, 314, 1535, 928};
    private static final int[] TINY = {40, 40, 40, 40, 40};
    private static final int[] SUBJECT_1 = {17127, 1331, 2208, 1973, 484, 314, 1550, 928};

    @Override
    public String name() {
        return "graph";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        for (int[] voxelCounts : context.isSmokeTest() ? List.<int[]>of(TINY) : List.of(NEUROMATCH, SUBJECT_1)) {
            measure(context, voxelCounts);
        }
    }

    private static void measure(BenchmarkContext context, int[] voxelCounts) throws IOException {
        GraphTrainingConfig training =
                new GraphTrainingConfig(context.isSmokeTest() ? 20 : 100, 32, 0.01, 0.1, 0.014, 16, 5, 5, 0);
        PlantedGraphData world = PlantedGraphData.of(
                PlantedGraphData.CouplingModel.SHARED, voxelCounts, 8, context.isSmokeTest() ? 500 : 1750, 1);
        Recordings recordings = world.recordings();
        insertMissingValues(recordings);
        String job = String.format(
                Locale.ROOT, "graph of %,d voxels", recordings.neuroids().size());

        double nodeSeconds = context.runNode(
                        new AdversarialGraph(),
                        Map.of("episodes", training.episodeCount()),
                        createTable(context, recordings))
                .seconds();
        long start = System.nanoTime();
        UndirectedGraph graph = new LearnedGraph(
                        new RegionDataset(
                                recordings, CopyGroups.none(recordings.stimuli().size()), 10, 0, Progress.NONE),
                        training,
                        Progress.NONE)
                .getGraph();
        double learningSeconds = (System.nanoTime() - start) / 1e9;

        Path file = writeResponses(recordings, context.directory().resolve("responses.f32"));
        String sizes = IntStream.of(voxelCounts).mapToObj(Integer::toString).collect(Collectors.joining(","));
        JsonObject peer = context.runPeer("graph.py", file, sizes, training.episodeCount(), training.restartCount());
        BitSet edges = new BitSet();
        peer.getAsJsonArray("edges").forEach(pair -> edges.set(pair.getAsInt()));
        UndirectedGraph peerGraph = new UndirectedGraph(voxelCounts.length, edges);
        String f1Summary = String.format(
                Locale.ROOT,
                " (edge F1 %.2f, the peer's %.2f)",
                graph.computeF1(world.graph()),
                peerGraph.computeF1(world.graph()));
        double seconds = peer.get("seconds").getAsDouble();
        context.printComparison(job + ", learning" + f1Summary, "s", learningSeconds, "PyTorch", seconds);
        context.printComparison(job + ", whole node", "s", nodeSeconds, "PyTorch, learning only", seconds);
    }

    /** As in the real file, some voxels lack every response and some lack a session's. */
    private static void insertMissingValues(Recordings recordings) {
        int stimuli = recordings.stimuli().size();
        for (int voxel = 0; voxel < recordings.neuroids().size(); voxel += 50) {
            for (List<Trial> trials : recordings.trials().subList(0, voxel % 100 == 0 ? stimuli : stimuli / 5)) {
                trials.get(0).responses()[voxel] = Double.NaN;
            }
        }
    }

    static Table createTable(BenchmarkContext context, Recordings recordings) throws IOException {
        TableSpec spec = TableSpec.of(Columns.STIMULUS_ID, Columns.LABEL)
                .withColumns(
                        recordings.neuroids().stream().map(Column::ofDouble).toArray(Column[]::new));
        return context.createTable(spec, rows -> {
            for (int s = 0; s < recordings.stimuli().size(); s++) {
                List<Object> cells =
                        new ArrayList<>(List.of(recordings.stimuli().get(s), "class " + s % 8));
                Arrays.stream(recordings.trials().get(s).get(0).responses())
                        .forEach(value -> cells.add(Double.isNaN(value) ? null : value));
                rows.addRow(cells.toArray());
            }
        });
    }

    private static Path writeResponses(Recordings recordings, Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES
                        * recordings.stimuli().size()
                        * recordings.neuroids().size())
                .order(ByteOrder.nativeOrder());
        for (List<Trial> trials : recordings.trials()) {
            Arrays.stream(trials.get(0).responses()).forEach(value -> bytes.putFloat((float) value));
        }
        return Files.write(file, bytes.array());
    }
}
