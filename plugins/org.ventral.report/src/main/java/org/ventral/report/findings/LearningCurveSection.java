package org.ventral.report.findings;

import java.util.List;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.ClassifierSchemas;
import org.ventral.core.table.Columns;

/** Plots the learning curves of agents and classifiers, which may be stacked in one table. */
final class LearningCurveSection implements ReportSection {
    static final TableKind CURVE_KIND = new TableKind(
            List.of(AgentSchemas.CURVE, AgentSchemas.PPO_CURVE, ClassifierSchemas.CURVE),
            List.of(Columns.UPDATES, AgentSchemas.CURVE.steps),
            List.of(Columns.UPDATES, Columns.LOSS));

    @Override
    public List<TableKind> getTableKinds() {
        return List.of(CURVE_KIND);
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        tables.stream()
                .map(LearningCurveChart::of)
                .filter(chart -> !chart.isEmpty())
                .forEach(content::addChart);
    }
}
