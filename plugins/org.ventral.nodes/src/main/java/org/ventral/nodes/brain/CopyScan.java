package org.ventral.nodes.brain;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.ventral.core.Progress;
import org.ventral.core.table.Columns;
import org.ventral.neuro.split.CopyDetector;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.nodes.model.ActivationExtractor;

/**
 * Finds the stimuli of an activations table that are copies of each other. Image hashes decide if every stimulus has
 * one, so that the result does not depend on the model. Otherwise the vectors of all layers do.
 */
final class CopyScan {
    private CopyScan() {}

    /**
     * Reads {@code table} only as far as needed, which is usually its first layer.
     *
     * @param getIndex a row's stimulus index, below {@code stimulusCount}; negative for a row to skip
     */
    static CopyGroups findCopies(
            Table table,
            int stimulusCount,
            ToIntFunction<Row> getIndex,
            Function<Row, LayerId> getLayer,
            Progress progress) {
        OptionalInt hashColumn = table.spec().findColumn(Columns.IMAGE_HASH.name());
        int activationColumn = table.spec().requireColumn(Columns.ACTIVATION, "activations");
        String[] imageHashes = new String[stimulusCount];
        int hashCount = 0;
        String extractorName = new ActivationExtractor().getDeclaration().name();
        boolean isExtracted =
                table.provenance().steps().stream().anyMatch(step -> step.node().equals(extractorName));
        CopyDetector detector = new CopyDetector(
                stimulusCount,
                isExtracted ? CopyDetector.MIN_DISTINCTIVE_ACTIVATIONS : CopyDetector.MIN_DISTINCTIVE_FEATURES);
        try (Table.RowCursor rows = table.openCursor()) {
            while (rows.hasNext()
                    && hashCount < stimulusCount
                    && (hashColumn.isPresent() || !detector.areAllDistinct())) {
                progress.checkCancelled();
                Row row = rows.next();
                int index = getIndex.applyAsInt(row);
                if (index < 0) {
                    continue;
                }
                if (hashColumn.isEmpty() || row.get(hashColumn.getAsInt()) == null) {
                    detector.addVector(getLayer.apply(row), index, row.getVector(activationColumn));
                } else if (imageHashes[index] == null) {
                    imageHashes[index] = row.getText(hashColumn.getAsInt());
                    hashCount++;
                }
            }
        }
        return hashCount == stimulusCount ? CopyGroups.of(Arrays.asList(imageHashes)) : detector.findCopies();
    }
}
