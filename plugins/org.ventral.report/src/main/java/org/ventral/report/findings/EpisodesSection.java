package org.ventral.report.findings;

import static org.ventral.core.table.AgentSchemas.EVALUATION_EPISODES;
import static org.ventral.core.table.AgentSchemas.TRAINING_EPISODES;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.ventral.core.table.AgentSchemas.EpisodesSchema;
import org.ventral.core.table.Column;
import org.ventral.report.findings.ReportTable.Row;

/** Reports the mean return of evaluation episodes, and the change of the return over training episodes. */
final class EpisodesSection implements ReportSection {
    private static final TableKind EVALUATION_KIND = createKind(EVALUATION_EPISODES);
    private static final TableKind TRAINING_KIND = createKind(TRAINING_EPISODES);

    @Override
    public List<TableKind> getTableKinds() {
        return List.of(EVALUATION_KIND, TRAINING_KIND);
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        for (ReportTable table : tables) {
            if (table.getKind().equals(EVALUATION_KIND)) {
                SeedIntervals.addFindings(
                        table, "return", rows -> computeMean(rows, EVALUATION_EPISODES.episodeReturn), content);
            }
            content.addFindingPerRun(
                    table,
                    table.getKind().equals(TRAINING_KIND)
                            ? EpisodesSection::describeTraining
                            : EpisodesSection::describeEvaluation);
        }
    }

    private static TableKind createKind(EpisodesSchema schema) {
        return new TableKind(schema, List.of(schema.episode), List.of(schema.episode, schema.episodeReturn));
    }

    private static String describeTraining(List<Row> episodes) {
        double[] returns = getReturns(episodes, TRAINING_EPISODES);
        int windowSize = returns.length / 10;
        if (windowSize < 2) {
            return "";
        }
        return ProseFormat.format(
                "in training, while still exploring, the mean return went from %.1f in the first %,d of %,d"
                        + " episodes to %.1f in the last %2$,d.",
                computeMean(Arrays.copyOf(returns, windowSize)),
                windowSize,
                returns.length,
                computeMean(Arrays.copyOfRange(returns, returns.length - windowSize, returns.length)));
    }

    private static String describeEvaluation(List<Row> episodes) {
        double[] returns = getReturns(episodes, EVALUATION_EPISODES);
        if (returns.length < 2) {
            return returns.length == 0 ? "" : ProseFormat.format("the return of one episode was %.1f.", returns[0]);
        }
        double mean = computeMean(returns);
        double variance = computeMean(
                Arrays.stream(returns).map(r -> (r - mean) * (r - mean)).toArray());
        double standardError = Math.sqrt(variance / (returns.length - 1));
        String scenario = episodes.get(0).getText(EVALUATION_EPISODES.scenario);
        // Some scenarios have returns of at most 1, which need two decimals.
        String numberFormat = standardError > 0 && standardError < 1 ? "%.2f" : "%.1f";
        double randomReturn = computeMean(episodes, EVALUATION_EPISODES.randomReturn);
        return ProseFormat.format(
                "the mean return over %,d episodes of %s was " + numberFormat + " ± " + numberFormat
                        + " (standard error)%s.",
                returns.length,
                scenario.isEmpty() ? "play" : scenario,
                mean,
                standardError,
                Double.isNaN(randomReturn)
                        ? ""
                        : ProseFormat.format(", against " + numberFormat + " for random play", randomReturn));
    }

    /** NaN if a cell is missing. */
    private static double computeMean(List<Row> episodes, Column column) {
        return computeMean(ReportTable.getNumbers(episodes, column));
    }

    private static double[] getReturns(List<Row> episodes, EpisodesSchema schema) {
        return episodes.stream()
                .sorted(Comparator.comparingDouble(row -> row.getNumber(schema.episode)))
                .mapToDouble(row -> row.getNumber(schema.episodeReturn))
                .filter(Double::isFinite)
                .toArray();
    }

    private static double computeMean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
