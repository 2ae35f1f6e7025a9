package org.ventral.benchmarks;

import java.io.IOException;
import java.util.BitSet;
import java.util.Locale;
import java.util.Map;
import org.ventral.neuro.graph.PlantedGraphData;
import org.ventral.neuro.graph.UndirectedGraph;
import org.ventral.node.api.Table;
import org.ventral.nodes.graph.AdversarialGraph;

/** The whole Adversarial Graph PG node on a planted graph of 100 regions. It has no peer, only a time limit. */
final class AtlasGraphBenchmark implements Benchmark {
    private static final double TIME_LIMIT_SECONDS = 60;

    @Override
    public String name() {
        return "graph-atlas";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int regionCount = context.isSmokeTest() ? 30 : 100;
        PlantedGraphData data =
                PlantedGraphData.of(PlantedGraphData.CouplingModel.MARKOV, regionCount, regionCount * 6 / 5, 1750, 100);
        BenchmarkContext.TimedResult result = context.runNode(
                new AdversarialGraph(),
                Map.of("episodes", context.isSmokeTest() ? 5 : 100),
                GraphBenchmark.createTable(context, data.recordings()));
        Table edges = result.get(AdversarialGraph.EDGES);
        BitSet selected = new BitSet();
        try (Table.RowCursor rows = edges.openCursor()) {
            for (int pair = 0; rows.hasNext(); pair++) {
                selected.set(pair, rows.next().getBoolean(edges.spec().findColumn("selected")));
            }
        }
        double f1 = new UndirectedGraph(regionCount, selected).computeF1(data.graph());
        context.printComparison(
                String.format(Locale.ROOT, "graph of %d regions, whole node (edge F1 %.2f)", regionCount, f1),
                "s",
                result.seconds(),
                "time limit",
                TIME_LIMIT_SECONDS);
    }
}
