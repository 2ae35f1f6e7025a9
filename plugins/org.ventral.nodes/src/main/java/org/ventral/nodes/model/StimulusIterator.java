package org.ventral.nodes.model;

import java.util.Iterator;
import java.util.OptionalInt;
import org.ventral.core.InputException;
import org.ventral.core.table.Columns;
import org.ventral.learn.extraction.LazyStimulus;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** Iterates over the rows of an images table. */
final class StimulusIterator implements Iterator<LazyStimulus>, AutoCloseable {
    /** Brain-Score's default for the width of a model's field of view. */
    static final String DEFAULT_DEGREES = "8";

    static final String DEGREES_HELP =
            "The width of the model's field of view in degrees of visual angle. An image with fewer"
                    + " `degrees` is centred on grey, one with more is cropped, and one without fills the field of view.";

    private static final String TABLE_NAME = "images";

    private final Table.RowCursor rows;
    private final int imageColumn;
    private final OptionalInt idColumn;
    private final OptionalInt degreesColumn;
    private int rowNumber;

    StimulusIterator(Table table) {
        imageColumn = checkColumns(table.spec());
        if (table.size() == 0) {
            throw new InputException("The images table is empty. Set the stimuli in the upstream reader node.");
        }
        idColumn = table.spec().findColumn(Columns.STIMULUS_ID.name());
        degreesColumn = table.spec().findColumn(Columns.DEGREES.name());
        rows = table.openCursor();
    }

    /** Returns the index of the image column. */
    static int checkColumns(TableSpec spec) {
        if (spec.findColumn(Columns.DEGREES.name()).isPresent()) {
            spec.requireColumn(Columns.DEGREES, TABLE_NAME);
        }
        return spec.requireColumn(Columns.IMAGE, TABLE_NAME);
    }

    @Override
    public boolean hasNext() {
        return rows.hasNext();
    }

    @Override
    public LazyStimulus next() {
        Row row = rows.next();
        rowNumber++;
        return new LazyStimulus(
                idColumn.isPresent() ? row.getText(idColumn.getAsInt()) : "row " + rowNumber,
                row.getPicture(imageColumn)::toImage,
                degreesColumn.isPresent() ? row.getDouble(degreesColumn.getAsInt()) : Double.NaN);
    }

    @Override
    public void close() {
        rows.close();
    }
}
