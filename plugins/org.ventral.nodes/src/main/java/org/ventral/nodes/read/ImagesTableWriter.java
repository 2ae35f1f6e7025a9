package org.ventral.nodes.read;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;

/** Writes a set of stimuli as an images table. */
final class ImagesTableWriter {
    private final List<MetadataField> fields;
    private final Execution execution;
    private final TableWriter rows;

    ImagesTableWriter(Port<Table> port, List<MetadataField> fields, Execution execution) throws IOException {
        this.fields = fields;
        this.execution = execution;
        rows = execution.createTableWriter(port, createSpec(fields));
    }

    static TableSpec createSpec(List<MetadataField> fields) {
        return TableSpec.of(Columns.STIMULUS_ID, Columns.IMAGE)
                .withColumns(fields.stream().map(ReaderMetadata::toColumn).toArray(Column[]::new));
    }

    /** Records the images' hash as the fact {@code factKey}. */
    void writeImages(StimulusSet images, String factKey, Progress progress) {
        images.warnings().forEach(execution::warn);
        IdenticalImages identical = new IdenticalImages();
        String hash = images.load(progress, loaded -> {
            identical.addImage(loaded.stimulus().id(), loaded.bytes());
            @Nullable Object[] cells = new Object[2 + fields.size()];
            cells[0] = loaded.stimulus().id();
            RgbImage pixels = loaded.pixels();
            cells[1] = pixels != null ? Picture.of(pixels) : Picture.ofEncoded(loaded.bytes());
            ReaderMetadata.fillCells(cells, 2, fields, loaded.stimulus().metadata());
            rows.addRow(cells);
        });
        identical.recordFact(execution);
        String layouts = images.describeLayouts();
        if (!layouts.isEmpty()) {
            execution.printResult(layouts);
            execution.recordMethod(layouts);
        }
        String scales = images.describeScales();
        if (!scales.isEmpty()) {
            execution.printResult(scales);
            execution.recordMethod(scales);
            execution.recordFact("image_scale", scales);
        }
        if (!images.stimuli().isEmpty()) {
            execution.recordFact(factKey, hash);
        }
    }
}
