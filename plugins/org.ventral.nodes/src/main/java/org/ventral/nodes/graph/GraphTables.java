package org.ventral.nodes.graph;

import java.util.List;
import java.util.stream.Collectors;
import org.ventral.core.table.GraphSchemas;
import org.ventral.neuro.graph.GraphComparison;
import org.ventral.neuro.graph.GraphEpisodeMetrics;
import org.ventral.neuro.graph.LearnedGraph;
import org.ventral.neuro.graph.RegionDataset;
import org.ventral.neuro.graph.UndirectedGraph;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;

/** The node's three tables. */
record GraphTables(RegionDataset regions, LearnedGraph learned, GraphComparison comparison, boolean simulated) {
    static final TableSpec EDGES = TableSpec.of(GraphSchemas.EDGES);
    static final TableSpec METHODS = TableSpec.of(GraphSchemas.METHODS);
    static final TableSpec HISTORY = TableSpec.of(GraphSchemas.HISTORY);

    void writeEdges(TableWriter writer) {
        List<String> names = regions.getNames();
        List<UndirectedGraph.Pair> pairs = UndirectedGraph.listPairs(names.size());
        UndirectedGraph graph = learned.getGraph();
        for (int pair = 0; pair < pairs.size(); pair++) {
            writer.addRow(
                    names.get(pairs.get(pair).source()),
                    names.get(pairs.get(pair).target()),
                    learned.getProbability(pair),
                    graph.hasEdge(pair),
                    learned.getStability(pair),
                    formatBaselinesWithEdge(pair),
                    simulated);
        }
    }

    void writeMethods(TableWriter writer) {
        for (GraphComparison.Result result : comparison.results()) {
            writer.addRow(
                    result.method().getKey(),
                    result.graph().getEdgeCount(),
                    result.correlation(),
                    result.error(),
                    result.gap(),
                    result.gapError(),
                    result.reward(),
                    result.accuracy(),
                    comparison.majorityAccuracy(),
                    comparison.rawAccuracy(),
                    regions.getStimuli().size() - regions.getTrainingCount(),
                    simulated);
        }
    }

    void writeHistory(TableWriter writer) {
        List<List<GraphEpisodeMetrics>> restarts = learned.getHistory();
        for (int restart = 0; restart < restarts.size(); restart++) {
            int episodeNumber = 0;
            for (GraphEpisodeMetrics episode : restarts.get(restart)) {
                writer.addRow(
                        restart + 1,
                        ++episodeNumber,
                        episode.reward(),
                        episode.correlation(),
                        episode.loss(),
                        episode.kl(),
                        episode.edgeCount(),
                        simulated);
            }
        }
    }

    private String formatBaselinesWithEdge(int pair) {
        return comparison.results().stream()
                .filter(result ->
                        result.method().isDataDrivenBaseline() && result.graph().hasEdge(pair))
                .map(result -> result.method().getKey())
                .collect(Collectors.joining(" "));
    }
}
