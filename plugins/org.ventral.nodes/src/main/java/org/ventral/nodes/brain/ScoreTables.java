package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.BrainSchemas;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.score.PeakLatency;
import org.ventral.neuro.score.PredictivityScore;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.score.ScoreSummary;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;

/** The columns and rows of Neural Predictivity's tables. Each row starts with what was scored, and how. */
record ScoreTables(String method) {
    static final TableSpec SCORES = TableSpec.of(BrainSchemas.SCORES);
    static final TableSpec BEST_LAYERS = TableSpec.of(BrainSchemas.BEST_LAYERS);
    static final TableSpec NEUROID_SCORES = TableSpec.of(BrainSchemas.NEUROID_SCORES);
    static final TableSpec PREDICTIONS = TableSpec.of(BrainSchemas.PREDICTIONS);

    void addScore(TableWriter writer, ScoreRow.WithPeak score) {
        ScoreRow row = score.row();
        addSummaryRow(
                writer,
                score,
                row.featureCount(),
                Double.isNaN(row.alpha()) ? row.componentCount() : null,
                row.alpha());
    }

    void addBestLayer(TableWriter writer, ScoreRow.WithPeak score) {
        addSummaryRow(writer, score, score.row().getSelectionCount());
    }

    void addNeuroids(TableWriter writer, PredictivityScorer.Entry entry, double falseDiscoveryRate) {
        RegionResponses region = entry.getRegion();
        for (int neuroid = 0; neuroid < region.neuroids().size(); neuroid++) {
            double raw = entry.score().getRaw(neuroid);
            double ceiling = region.ceiling().getReliability(neuroid);
            double q = entry.significance().getQ(neuroid);
            List<@Nullable Object> cells =
                    startRow(entry.layer().model(), entry.layer().name(), region.key());
            append(
                    cells,
                    region.neuroids().get(neuroid),
                    raw,
                    ceiling,
                    PredictivityScore.computeCeiled(raw, ceiling),
                    PredictivityScore.computeCeiledBefore2026(raw, ceiling),
                    entry.score().getAlpha(neuroid),
                    entry.simulated());
            appendSubjectAndTime(cells, region.key());
            append(cells, entry.significance().getP(neuroid), q, Double.isNaN(q) ? null : q <= falseDiscoveryRate);
            writer.addRow(cells.toArray());
        }
    }

    /** Takes the id of each of the region's stimuli, and its group if stimuli were held out in groups. */
    void addPredictions(
            TableWriter writer, PredictivityScorer.LayerSelection selection, List<String> ids, List<String> groups) {
        RegionResponses region = selection.entries().get(0).getRegion();
        for (PredictivityScorer.Entry entry : selection.entries()) {
            for (int split = 0; split < entry.predicted().size(); split++) {
                int[] test =
                        entry.benchmark().getPlan().design().splits().get(split).test();
                boolean chosen = selection
                        .best()
                        .layers()
                        .get(split)
                        .equals(entry.layer().name());
                for (int i = 0; i < test.length; i++) {
                    List<@Nullable Object> cells =
                            startRow(entry.layer().model(), entry.layer().name(), region.key());
                    append(
                            cells,
                            split,
                            ids.get(test[i]),
                            entry.predicted().get(split).readVector(i),
                            region.means().readVector(test[i]),
                            entry.score().ceiling(),
                            chosen,
                            groups.isEmpty() ? null : groups.get(test[i]),
                            entry.simulated(),
                            entry.layer().model().hash());
                    appendSubjectAndTime(cells, region.key());
                    writer.addRow(cells.toArray());
                }
            }
        }
    }

    /** @param ownCells those that only this table has */
    private void addSummaryRow(TableWriter writer, ScoreRow.WithPeak scored, @Nullable Object... ownCells) {
        ScoreRow row = scored.row();
        ScoreSummary score = row.score();
        List<@Nullable Object> cells = startRow(row.model(), row.getModalLayer(), row.key());
        append(
                cells,
                score.raw(),
                score.error(),
                score.ceiling(),
                score.ceiled(),
                score.ceiledBefore2026(),
                score.low(),
                score.high(),
                score.shuffled(),
                String.join("; ", score.flags()),
                row.stimulusCount(),
                row.neuroidCount());
        append(cells, ownCells);
        append(cells, row.simulated(), row.model().hash());
        appendSubjectAndTime(cells, row.key());
        PeakLatency peak = scored.peak();
        append(cells, row.subjectCount() == 0 ? null : row.subjectCount(), peak.time(), peak.low(), peak.high());
        writer.addRow(cells.toArray());
    }

    private List<@Nullable Object> startRow(LayerId.ModelId model, String layer, RegionKey key) {
        List<@Nullable Object> cells = new ArrayList<>();
        append(cells, model.name(), model.seed(), model.step(), layer, key.region(), method);
        return cells;
    }

    private static void appendSubjectAndTime(List<@Nullable Object> cells, RegionKey key) {
        TimeSpan time = key.time();
        append(
                cells,
                key.subject().isEmpty() ? null : key.subject(),
                time == null ? null : time.start(),
                time == null ? null : time.end());
    }

    private static void append(List<@Nullable Object> cells, @Nullable Object... values) {
        cells.addAll(Arrays.asList(values));
    }
}
