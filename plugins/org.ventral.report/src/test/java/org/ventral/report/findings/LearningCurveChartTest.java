package org.ventral.report.findings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.core.table.AgentSchemas;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.Figure;

class LearningCurveChartTest {
    /** Plots an agent's mean return of {@code 700 * i} at step {@code 1000 * i}, before its first update. */
    private static String renderSvg(List<Integer> indices) {
        Chart chart = LearningCurveChart.of(AgentSchemas.CURVE, indices, i ->
                new Object[] {0, 1000 * i, Double.NaN, 700.0 * i, i, 1.0, Double.NaN, null, "agent"});
        return new String(Figure.unpack(chart.toPng()).content(), UTF_8);
    }

    @Test
    void axesCoverTheValuesAndColumnsWithoutValuesHaveNoPanel() {
        assertThat(renderSvg(List.of(0, 1, 2, 3, 4)))
                .containsSubsequence(">4,000<", ">Steps<", ">2,500<", ">Mean return in training<", ">agent<")
                .doesNotContain(">Loss<", ">Live dense units<");
    }

    @Test
    void emptyCurveHasOnlyTheTitle() {
        assertThat(renderSvg(List.of())).contains(">Learning curves<").doesNotContain(">Steps<");
    }
}
