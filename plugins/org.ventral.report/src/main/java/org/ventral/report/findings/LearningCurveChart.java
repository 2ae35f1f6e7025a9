package org.ventral.report.findings;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.ClassifierSchemas;
import org.ventral.core.table.Column;
import org.ventral.core.table.TableSchema;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.LinePanel;

/** Plots a {@code curve} table, for the report and for the trainers' live views. */
public final class LearningCurveChart {
    /** The axes of one panel, which plots the runs that have values in both columns. */
    private record PanelAxes(Column x, String xLabel, Column y, String yLabel) {}

    private static final List<PanelAxes> PANELS = List.of(
            createAgentAxes(AgentSchemas.CURVE.meanReturn, "Mean return in training"),
            createAgentAxes(AgentSchemas.CURVE.loss, "Loss"),
            createAgentAxes(AgentSchemas.PPO_CURVE.entropy, "Policy entropy (nats)"),
            createAgentAxes(AgentSchemas.CURVE.liveUnits, "Live dense units"),
            createClassifierAxes(ClassifierSchemas.CURVE.accuracy, "Training accuracy"),
            createClassifierAxes(ClassifierSchemas.CURVE.validationAccuracy, "Validation accuracy"),
            createClassifierAxes(ClassifierSchemas.CURVE.loss, "Training loss"),
            createClassifierAxes(ClassifierSchemas.CURVE.validationLoss, "Validation loss"));

    private LearningCurveChart() {}

    /**
     * @param schema that of an agent's or a classifier's curve
     * @param toRow converts one of the {@code points} to one cell per column of {@code schema}
     */
    public static <P> Chart of(TableSchema schema, List<P> points, Function<P, @Nullable Object[]> toRow) {
        ReportTable table = new ReportTable(
                schema.getName(),
                LearningCurveSection.CURVE_KIND,
                schema.getColumns().stream().map(Column::name).toList());
        points.forEach(point -> table.addRow(Arrays.<@Nullable Object>asList(toRow.apply(point))));
        return of(table);
    }

    static Chart of(ReportTable table) {
        List<RunRows> runs = RunRows.groupByRun(table);
        Chart chart = new Chart(table.getName(), "Learning curves")
                .caption("Training progress, from " + table.getName() + ".csv."
                        + ReportContent.describeOmittedRuns(runs))
                .simulated(table.isSimulated());
        for (PanelAxes axes : PANELS) {
            List<RunRows> plottedRuns = ReportContent.limitRuns(runs).stream()
                    .filter(run -> run.rows().stream()
                            .anyMatch(row -> Double.isFinite(row.getNumber(axes.x()) + row.getNumber(axes.y()))))
                    .toList();
            // Returns are not comparable across scenarios, so each model gets its own panel.
            boolean panelPerModel = axes.y().equals(AgentSchemas.CURVE.meanReturn);
            Collection<List<RunRows>> groups = ReportTable.groupBy(plottedRuns, run -> panelPerModel ? run.model() : "")
                    .values();
            for (List<RunRows> panelRuns : groups) {
                boolean hasTitle = panelPerModel && runs.size() > panelRuns.size();
                chart.add(createPanel(axes, panelRuns)
                        .title(hasTitle ? panelRuns.get(0).model() : ""));
            }
        }
        return chart;
    }

    private static LinePanel createPanel(PanelAxes axes, List<RunRows> runs) {
        LinePanel panel = new LinePanel(axes.xLabel(), axes.yLabel());
        runs.forEach(run -> panel.line(
                run.getLabel(),
                ReportTable.getNumbers(run.rows(), axes.x()),
                ReportTable.getNumbers(run.rows(), axes.y())));
        return panel;
    }

    private static PanelAxes createAgentAxes(Column y, String yLabel) {
        return new PanelAxes(AgentSchemas.CURVE.steps, "Steps", y, yLabel);
    }

    private static PanelAxes createClassifierAxes(Column y, String yLabel) {
        return new PanelAxes(ClassifierSchemas.CURVE.imagesSeen, "Images seen", y, yLabel);
    }
}
