package org.ventral.nodes.brain;

import java.util.List;
import java.util.Objects;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.LayerScoreChart;
import org.ventral.report.figure.TimeCourseChart;

/** Adapts the scores of Neural Predictivity to a chart by layer, or by time if there are several windows. */
final class ScoreChart {
    private ScoreChart() {}

    /** A group's score stands for those of its subjects. */
    static Chart of(List<ScoreRow.WithPeak> scores) {
        List<ScoreRow.WithPeak> plotted = scores.stream()
                .filter(score -> score.row().key().subject().isEmpty())
                .toList();
        List<ScoreRow> rows = plotted.stream().map(ScoreRow.WithPeak::row).toList();
        List<LayerId.ModelId> models =
                rows.stream().map(ScoreRow::model).distinct().toList();
        boolean simulated = rows.stream().anyMatch(ScoreRow::simulated);
        if (rows.stream().map(row -> row.key().time()).distinct().count() > 1) {
            return TimeCourseChart.of(
                    plotted.stream().map(score -> toTimePoint(score, models)).toList(), simulated);
        }
        return LayerScoreChart.of(
                rows.stream()
                        .map(row -> new LayerScoreChart.LayerScore(
                                row.model().name(),
                                row.model().formatLabel(models),
                                row.getModalLayer(),
                                row.key().region(),
                                row.score().raw(),
                                row.score().low(),
                                row.score().high(),
                                row.score().ceiling()))
                        .toList(),
                simulated);
    }

    private static TimeCourseChart.Point toTimePoint(ScoreRow.WithPeak score, List<LayerId.ModelId> models) {
        ScoreRow row = score.row();
        return new TimeCourseChart.Point(
                row.model().formatLabel(models),
                row.getModalLayer(),
                row.key().region(),
                Objects.requireNonNull(row.key().time()).getCenter(),
                row.score().raw(),
                row.score().low(),
                row.score().high(),
                score.peak().time());
    }
}
