package org.ventral.core.table;

/** The output tables of Adversarial Graph PG. */
public final class GraphSchemas {
    public static final EdgesSchema EDGES = new EdgesSchema();
    public static final MethodsSchema METHODS = new MethodsSchema();
    public static final HistorySchema HISTORY = new HistorySchema();

    /** The value of the column {@code method} in the row of the learned graph. */
    public static final String LEARNED_METHOD = "learned";

    private GraphSchemas() {}

    /** One row per pair of regions. */
    public static final class EdgesSchema extends TableSchema {
        public final Column source = addColumn(Column.ofText("source"));
        public final Column target = addColumn(Column.ofText("target"));
        public final Column probability = addColumn(Column.ofDouble("probability"));
        public final Column selected = addColumn(Column.ofBoolean("selected"));
        public final Column stability = addColumn(Column.ofDouble("stability"));
        public final Column alsoFoundBy = addColumn(Column.ofText("also_found_by"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private EdgesSchema() {
            super("edges");
        }
    }

    /** One row for the learned graph, and one per baseline method. */
    public static final class MethodsSchema extends TableSchema {
        public final Column method = addColumn(Columns.METHOD);
        public final Column edges = addColumn(Column.ofInt("edges"));
        public final Column testR = addColumn(Column.ofDouble("test_r"));
        public final Column testMse = addColumn(Column.ofDouble("test_mse"));
        public final Column mseGap = addColumn(Column.ofDouble("mse_gap"));
        public final Column mseGapError = addColumn(Column.ofDouble("mse_gap_error"));
        public final Column reward = addColumn(Column.ofDouble("reward"));
        public final Column accuracy = addColumn(Column.ofDouble("accuracy"));
        public final Column majorityAccuracy = addColumn(Column.ofDouble("majority_accuracy"));
        public final Column rawAccuracy = addColumn(Column.ofDouble("raw_accuracy"));
        public final Column testStimuli = addColumn(Column.ofInt("test_stimuli"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private MethodsSchema() {
            super("methods");
        }
    }

    /** One row per restart and training episode. */
    public static final class HistorySchema extends TableSchema {
        public final Column restart = addColumn(Column.ofInt("restart"));
        public final Column episode = addColumn(Column.ofInt("episode"));
        public final Column reward = addColumn(Column.ofDouble("reward"));
        public final Column correlation = addColumn(Column.ofDouble("correlation"));
        public final Column loss = addColumn(Column.ofDouble("loss"));
        public final Column kl = addColumn(Column.ofDouble("kl"));
        public final Column edges = addColumn(Column.ofDouble("edges"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private HistorySchema() {
            super("history");
        }
    }
}
