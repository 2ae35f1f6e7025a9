package org.ventral.report.figure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;

/** Plots the similarity of every layer's RDM to each region's, with one panel per region. */
public final class SimilarityChart {
    /** One bar, with an interval of {@code margin} on either side, and its region's noise ceiling. */
    public record LayerSimilarity(
            String model,
            String layer,
            String region,
            double value,
            double margin,
            double ceilingLow,
            double ceilingHigh) {}

    private SimilarityChart() {}

    public static Chart of(List<LayerSimilarity> bars, String valueLabel, boolean simulated) {
        Map<String, BarPanel> panels = new LinkedHashMap<>();
        for (LayerSimilarity bar : bars) {
            panels.computeIfAbsent(bar.region, region -> new BarPanel("Layer", valueLabel).title(region))
                    .add(bar.layer, bar.model, bar.value, bar.value - bar.margin, bar.value + bar.margin)
                    .ceilingRange(bar.ceilingLow, bar.ceilingHigh);
        }
        Chart chart = new Chart("similarity", "Representational similarity by layer")
                .caption("The similarity between each layer's RDM and the subjects' RDMs, with 95% bootstrap intervals."
                        + " The true model would score within the noise ceiling.")
                .simulated(simulated)
                .sharedScale();
        panels.values().forEach(chart::add);
        return chart;
    }
}
