package org.ventral.nodes.graph;

import java.util.List;
import java.util.stream.IntStream;
import org.ventral.neuro.graph.GraphComparison;
import org.ventral.neuro.graph.LearnedGraph;
import org.ventral.neuro.graph.RegionDataset;
import org.ventral.neuro.graph.UndirectedGraph;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.GraphTrainingChart;
import org.ventral.report.figure.LearnedGraphChart;

/** Adapts the node's results to {@link LearnedGraphChart} and {@link GraphTrainingChart}. */
record GraphCharts(RegionDataset regions, LearnedGraph learned, GraphComparison comparison, boolean simulated) {
    /** @param stimulus the index in {@code regions} of the stimulus to plot */
    Chart createGraphChart(int stimulus) {
        List<UndirectedGraph.Pair> pairs =
                UndirectedGraph.listPairs(regions.getNames().size());
        UndirectedGraph graph = learned.getGraph();
        List<LearnedGraphChart.Edge> edges = IntStream.range(0, pairs.size())
                .mapToObj(i -> new LearnedGraphChart.Edge(
                        pairs.get(i).source(), pairs.get(i).target(), learned.getProbability(i), graph.hasEdge(i)))
                .toList();
        return LearnedGraphChart.of(
                regions.getNames(),
                edges,
                regions.getStimuli().get(stimulus),
                regions.getMeanResponses(stimulus),
                simulated);
    }

    Chart createTrainingChart() {
        List<List<GraphTrainingChart.HistoryPoint>> restarts = learned.getHistory().stream()
                .map(restart -> restart.stream()
                        .map(episode ->
                                new GraphTrainingChart.HistoryPoint(episode.reward(), episode.loss(), episode.kl()))
                        .toList())
                .toList();
        List<GraphTrainingChart.MethodResult> results = comparison.results().stream()
                .map(result -> new GraphTrainingChart.MethodResult(
                        result.method().getKey(), result.error(), result.gap(), result.gapError(), result.accuracy()))
                .toList();
        return GraphTrainingChart.of(
                restarts, results, comparison.rawAccuracy(), comparison.majorityAccuracy(), simulated);
    }
}
