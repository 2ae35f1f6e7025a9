package org.ventral.nodes.train;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.learn.classifier.ImageDataset;
import org.ventral.model.spec.Preprocessing;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** An images table with a label column, whose labels have been checked but whose images are not yet decoded. */
record LabelledImages(Table table, int labelColumn, int imageColumn, List<String> classes, boolean simulated) {
    private static final int MAX_CLASS_COUNT = 2000;

    static void checkColumns(TableSpec spec, String label, String tableName) {
        spec.requireColumn(Columns.IMAGE, tableName);
        spec.requireColumn(Column.ofText(label), tableName);
    }

    static LabelledImages of(Table table, String label, String tableName) {
        int labelColumn = table.spec().requireColumn(Column.ofText(label), tableName);
        OptionalInt simulatedColumn = table.spec().findColumn(Columns.SIMULATED.name());
        SortedSet<String> classes = new TreeSet<>();
        boolean simulated = false;
        try (Table.RowCursor rows = table.openCursor()) {
            for (long rowNumber = 1; rows.hasNext(); rowNumber++) {
                Row row = rows.next();
                if (row.get(labelColumn) == null || row.getText(labelColumn).isBlank()) {
                    throw new InputException("Row " + rowNumber + " of the " + tableName + " has no '" + label
                            + "'. Put each image in the directory of its class, or remove the rows without a label.");
                }
                classes.add(row.getText(labelColumn));
                simulated |= row.getBoolean(simulatedColumn);
            }
        }
        return new LabelledImages(
                table,
                labelColumn,
                table.spec().requireColumn(Columns.IMAGE, tableName),
                List.copyOf(classes),
                simulated);
    }

    void requireTrainable() {
        String column = table.spec().columns().get(labelColumn).name();
        if (classes.size() < 2) {
            throw new InputException("A classifier needs at least two classes, and column '" + column + "' of the "
                    + table.size() + " images holds " + classes.size() + ". Add images, or choose another column.");
        }
        if (classes.size() > MAX_CLASS_COUNT) {
            throw new InputException("Column '" + column + "' holds " + classes.size() + " classes, and the limit is "
                    + MAX_CLASS_COUNT + ". Check that it is the label column.");
        }
    }

    void requireClassesOf(LabelledImages training) {
        List<String> unknown = classes.stream()
                .filter(label -> !training.classes.contains(label))
                .toList();
        if (!unknown.isEmpty()) {
            throw new InputException("The test images have " + unknown.size() + " labels that no training image has,"
                    + " such as '" + unknown.get(0) + "'. Correct those labels, or remove their rows.");
        }
    }

    /** The caller closes the dataset. */
    ImageDataset loadDataset(Preprocessing preprocessing, Path temporaryDirectory, Progress progress)
            throws IOException {
        ImageDataset images = new ImageDataset(temporaryDirectory, table.size(), preprocessing);
        try (Table.RowCursor rows = table.openCursor()) {
            for (long completedCount = 0; rows.hasNext(); completedCount++) {
                progress.report((double) completedCount / table.size(), "loading images");
                Row row = rows.next();
                images.add(row.getText(labelColumn), row.getPicture(imageColumn)::toImage);
            }
            return images;
        } catch (IOException | RuntimeException e) {
            images.close();
            throw e;
        }
    }
}
