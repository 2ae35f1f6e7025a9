package org.ventral.core.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The output tables of the Image Classifier Trainer. */
public final class ClassifierSchemas {
    public static final MetricsSchema METRICS = new MetricsSchema();
    public static final ConfusionSchema CONFUSION = new ConfusionSchema();
    public static final ClassifierCurveSchema CURVE = new ClassifierCurveSchema();

    /** The value of the column {@code label} in a row of {@link #METRICS} that aggregates all classes. */
    public static final String ALL_CLASSES = "all classes";

    private ClassifierSchemas() {}

    /** The leading columns of a table with one row per split and class. */
    public abstract static class ClassSchema extends TableSchema {
        public final Column model = addColumn(Columns.MODEL);
        public final Column split = addColumn(Column.ofText("split"));
        public final Column label = addColumn(Columns.LABEL);

        ClassSchema(String name) {
            super(name);
        }
    }

    /** The accuracy per split, for all classes and for each. */
    public static final class MetricsSchema extends ClassSchema {
        public final Column images = addColumn(Column.ofInt("images"));
        public final Column correct = addColumn(Column.ofInt("correct"));
        public final Column accuracy = addColumn(Column.ofDouble("accuracy"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private MetricsSchema() {
            super("metrics");
        }
    }

    /** A confusion matrix per split. Its count columns depend on the classes; see {@link #getColumnsForClasses}. */
    public static final class ConfusionSchema extends ClassSchema {
        private static final String COUNT_PREFIX = "predicted_";

        public final Column simulated = addColumn(Columns.SIMULATED);

        private ConfusionSchema() {
            super("confusion");
        }

        /** All columns, with one count column per class before {@link #simulated}. */
        public List<Column> getColumnsForClasses(List<String> classes) {
            List<Column> columns = new ArrayList<>(getColumns());
            columns.addAll(
                    columns.indexOf(simulated),
                    classes.stream().map(this::getCountColumn).toList());
            return columns;
        }

        public Column getCountColumn(String predictedClass) {
            return Column.ofInt(COUNT_PREFIX + predictedClass);
        }

        /** The class whose predictions the column {@code columnName} counts; empty for any other column. */
        public Optional<String> findPredictedClass(String columnName) {
            return columnName.startsWith(COUNT_PREFIX)
                    ? Optional.of(columnName.substring(COUNT_PREFIX.length()))
                    : Optional.empty();
        }
    }

    /** A classifier's learning curve, with one row per epoch. */
    public static final class ClassifierCurveSchema extends TableSchema {
        public final Column updates = addColumn(Columns.UPDATES);
        public final Column imagesSeen = addColumn(new Column("images_seen", Column.Type.LONG));
        public final Column loss = addColumn(Columns.LOSS);
        public final Column epoch = addColumn(Column.ofInt("epoch"));
        public final Column accuracy = addColumn(Column.ofDouble("accuracy"));
        public final Column validationLoss = addColumn(Column.ofDouble("validation_loss"));
        public final Column validationAccuracy = addColumn(Column.ofDouble("validation_accuracy"));
        public final Column liveUnits = addColumn(Column.ofInt("live_units"));
        public final Column kept = addColumn(Column.ofBoolean("kept"));
        public final Column model = addColumn(Columns.MODEL);
        public final Column simulated = addColumn(Columns.SIMULATED);

        private ClassifierCurveSchema() {
            super("curve");
        }
    }
}
