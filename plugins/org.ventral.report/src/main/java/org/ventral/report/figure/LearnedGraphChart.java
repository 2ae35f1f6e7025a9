package org.ventral.report.figure;

import java.util.Arrays;
import java.util.List;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.HeatMapPanel;
import org.ventral.report.chart.RegionGraphPanel;

/** Plots a learned graph of regions: its edges, its adjacency matrix, and the responses to one stimulus. */
public final class LearnedGraphChart {
    /** A candidate edge between the regions with the indices {@code source} and {@code target}. */
    public record Edge(int source, int target, double probability, boolean selected) {}

    private LearnedGraphChart() {}

    /** @param responses each region's mean standardized response to {@code stimulusId} */
    public static Chart of(
            List<String> regions, List<Edge> edges, String stimulusId, double[] responses, boolean simulated) {
        RegionGraphPanel edgePanel = new RegionGraphPanel(regions).title("Edges");
        RegionGraphPanel responsePanel = new RegionGraphPanel(regions)
                .title("Responses to " + stimulusId)
                .values("Mean response (SD)", responses);
        double[][] matrix = new double[regions.size()][regions.size()];
        Arrays.stream(matrix).forEach(row -> Arrays.fill(row, Double.NaN));
        for (Edge edge : edges) {
            matrix[edge.source()][edge.target()] = edge.probability();
            matrix[edge.target()][edge.source()] = edge.probability();
            edgePanel.edge(edge.source(), edge.target(), edge.probability(), edge.selected());
            if (edge.selected()) {
                responsePanel.edge(edge.source(), edge.target(), edge.probability(), true);
            }
        }
        return new Chart("graph", "The learned graph of regions")
                .caption("The probability of each edge, averaged over restarts, and the selected edges with each"
                        + " region's mean standardised response to one image. An edge means that one region helps to"
                        + " predict the other; it does not imply an anatomical connection.")
                .simulated(simulated)
                .add(edgePanel)
                .add(HeatMapPanel.ofLabelledMatrix("Probability", regions, regions, matrix)
                        .title("Adjacency matrix")
                        .range(0, 1))
                .add(responsePanel);
    }
}
