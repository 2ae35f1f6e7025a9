package org.ventral.report.figure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.VarianceSchemas.VarianceComponent;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;

/** Plots the shares and the partition of each region's explained variance. */
public final class VarianceChart {
    private static final String VALUE_LABEL = "Held-out R²";

    /** One row of the table {@code variance}, with an interval of {@code margin} on either side. */
    public record ComponentBar(
            String region,
            VarianceComponent kind,
            @Nullable String model,
            @Nullable String layer,
            double value,
            double margin) {}

    private VarianceChart() {}

    public static Chart of(List<ComponentBar> bars, boolean simulated) {
        Map<String, BarPanel> shares = new LinkedHashMap<>();
        Map<String, BarPanel> partitions = new LinkedHashMap<>();
        for (ComponentBar bar : bars) {
            String model = Objects.toString(bar.model, "total");
            String label = Objects.toString(bar.layer, model);
            double low = bar.value - bar.margin;
            double high = bar.value + bar.margin;
            if (bar.kind == VarianceComponent.TOTAL || bar.kind == VarianceComponent.SHARE) {
                shares.computeIfAbsent(bar.region, region -> new BarPanel("", VALUE_LABEL).title(region + ": shares"))
                        .add(label, model, bar.value, low, high);
            } else if (bar.kind != VarianceComponent.ALONE) {
                String group = bar.kind == VarianceComponent.UNIQUE ? label + " only" : label;
                partitions
                        .computeIfAbsent(
                                bar.region, region -> new BarPanel("", VALUE_LABEL).title(region + ": partition"))
                        .add(group, bar.kind == VarianceComponent.UNIQUE ? "unique" : "shared", bar.value, low, high);
            }
        }
        Chart chart = new Chart("variance", "Explained variance")
                .caption("The mean over neuroids, with 95% bootstrap intervals over stimuli. The layers' shares sum to"
                        + " the total of the joint fit"
                        + (partitions.isEmpty() ? "." : ", and so do the unique and shared parts."))
                .simulated(simulated)
                .sharedScale();
        shares.values().forEach(chart::add);
        partitions.values().forEach(chart::add);
        return chart;
    }
}
