package org.ventral.core.table;

/** The output tables of Banded Ridge. */
public final class VarianceSchemas {
    public static final VarianceSchema VARIANCE = new VarianceSchema();
    public static final NeuroidVarianceSchema NEUROID_VARIANCE = new NeuroidVarianceSchema();

    private VarianceSchemas() {}

    /** The values of the column {@code component}, in lower case. */
    public enum VarianceComponent {
        /** The R² of all feature spaces together. */
        TOTAL,
        /** One feature space's share of the total. */
        SHARE,
        /** The R² of one model, fitted without the others. */
        ALONE,
        /** What one model explains and no other does. */
        UNIQUE,
        /** What each of the named models explains and no other does. */
        SHARED
    }

    /** The leading columns of both tables. {@code model} and {@code layer} are missing where a row covers all. */
    public abstract static class ComponentSchema extends TableSchema {
        public final Column region = addColumn(Columns.REGION);
        public final Column subject = addColumn(RdmSchemas.RDMS.subject);
        public final Column component = addColumn(Column.ofText("component"));
        public final Column model = addColumn(Columns.MODEL);
        public final Column layer = addColumn(Columns.LAYER);

        ComponentSchema(String name) {
            super(name);
        }
    }

    /** One row per region, subject and component. */
    public static final class VarianceSchema extends ComponentSchema {
        public final Column r2 = addColumn(Column.ofDouble("r2"));
        public final Column error = addColumn(Columns.ERROR);
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column ceiling = addColumn(Columns.CEILING);
        public final Column stimuli = addColumn(BrainSchemas.SCORES.stimuli);
        public final Column neuroids = addColumn(BrainSchemas.SCORES.neuroids);
        public final Column simulated = addColumn(Columns.SIMULATED);

        private VarianceSchema() {
            super("variance");
        }
    }

    /** One row per component and neuroid. */
    public static final class NeuroidVarianceSchema extends ComponentSchema {
        public final Column neuroid = addColumn(BrainSchemas.NEUROID_SCORES.neuroid);
        public final Column r2 = addColumn(VARIANCE.r2);
        public final Column simulated = addColumn(Columns.SIMULATED);

        private NeuroidVarianceSchema() {
            super("neuroid_variance");
        }
    }
}
