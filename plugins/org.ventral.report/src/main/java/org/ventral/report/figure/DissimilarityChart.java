package org.ventral.report.figure;

import java.util.List;
import java.util.stream.Stream;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.HeatMapPanel;

/** Plots representational dissimilarity matrices. */
public final class DissimilarityChart {
    /** The dissimilarities between the plotted stimuli in the region or layer {@code title}. */
    public record TitledMatrix(String title, double[][] dissimilarities) {}

    /** What the matrices hold: the label of the color scale, and the start of the caption. */
    public record Quantity(String label, String description) {
        public static final Quantity CORRELATION =
                new Quantity("1 - r", "One minus the correlation between the patterns that two stimuli evoke,");
    }

    private DissimilarityChart() {}

    /**
     * @param layers the matrices of the first layers of {@code totalLayerCount}
     * @param sortKey the column by which the stimuli are sorted
     * @param totalStimulusCount the largest stimulus count of a region before subsampling
     */
    public static Chart of(
            Quantity quantity,
            List<TitledMatrix> regions,
            List<TitledMatrix> layers,
            int totalLayerCount,
            String sortKey,
            int totalStimulusCount,
            boolean simulated) {
        int plottedCount = regions.stream()
                .mapToInt(region -> region.dissimilarities().length)
                .max()
                .orElse(0);
        Chart chart = new Chart("dissimilarities", "Dissimilarities between stimuli")
                .caption(quantity.description + " in each region and in "
                        + (totalLayerCount > layers.size() ? "the first " + layers.size() + " layers" : "each layer")
                        + ". The stimuli are sorted by " + sortKey
                        + (totalStimulusCount > plottedCount ? ", and " + plottedCount + " of them are drawn." : "."))
                .simulated(simulated);
        Stream.concat(regions.stream(), layers.stream())
                .forEach(matrix ->
                        chart.add(HeatMapPanel.ofSquareMatrix(quantity.label, "Stimulus", matrix.dissimilarities())
                                .title(matrix.title())));
        return chart;
    }
}
