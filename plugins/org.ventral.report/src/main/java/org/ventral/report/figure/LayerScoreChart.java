package org.ventral.report.figure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;

/** Plots the predictivity of every layer, with one panel per region: as bars, or for many models as profiles. */
public final class LayerScoreChart {
    /**
     * One bar, with the interval from {@code low} to {@code high}.
     *
     * @param seriesLabel {@code model}, with its seed or step if several networks have that name
     */
    public record LayerScore(
            String model,
            String seriesLabel,
            String layer,
            String region,
            double raw,
            double low,
            double high,
            double ceiling) {
        private DepthProfileChart.Point toDepthPoint() {
            return new DepthProfileChart.Point(seriesLabel, region, layer, raw, ceiling);
        }
    }

    private LayerScoreChart() {}

    public static Chart of(List<LayerScore> scores, boolean simulated) {
        Map<String, BarPanel> panels = new LinkedHashMap<>();
        for (LayerScore score : scores) {
            panels.computeIfAbsent(score.region(), region -> new BarPanel("Layer", "Predictivity (r)").title(region))
                    .add(score.layer(), score.seriesLabel(), score.raw(), score.low(), score.high())
                    .ceiling(score.layer(), CorrelationCeiling.fromReliability(score.ceiling()));
        }
        List<String> models = scores.stream().map(LayerScore::model).distinct().toList();
        boolean isSingleModel = models.size() == 1;
        if (!isSingleModel && scores.size() > DepthProfileChart.MAX_LAYER_BAR_COUNT * panels.size()) {
            return DepthProfileChart.of(
                    scores.stream().map(LayerScore::toDepthPoint).toList(), simulated);
        }
        Chart chart = new Chart(
                        isSingleModel ? "scores_" + models.get(0) : "scores",
                        "Neural predictivity" + (isSingleModel ? " of " + models.get(0) : "") + " by layer")
                .caption("The median correlation between predicted and recorded responses to held-out stimuli, with 95%"
                        + " bootstrap intervals over stimuli (stimulus groups, if the splits were grouped)."
                        + CorrelationCeiling.CAPTION)
                .simulated(simulated)
                .sharedScale();
        panels.values().forEach(chart::add);
        return chart;
    }
}
