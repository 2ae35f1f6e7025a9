package org.ventral.core.table;

import java.util.ArrayList;
import java.util.List;

/** The output tables of Neural Predictivity, Representational Similarity and Model Comparison. */
public final class BrainSchemas {
    /** The number of subjects that a score covers; missing if the recordings name none. */
    public static final Column SUBJECT_COUNT = Column.ofInt("subjects");

    /** The centre of the time window in which a layer's score is highest, and the ends of its 95% interval. */
    public static final Column PEAK_LATENCY = Column.ofDouble("peak_latency");

    public static final Column PEAK_LOW = Column.ofDouble("peak_low");
    public static final Column PEAK_HIGH = Column.ofDouble("peak_high");

    public static final ScoresSchema SCORES = new ScoresSchema();
    public static final BestLayersSchema BEST_LAYERS = new BestLayersSchema();
    public static final NeuroidScoresSchema NEUROID_SCORES = new NeuroidScoresSchema();
    public static final PredictionsSchema PREDICTIONS = new PredictionsSchema();
    public static final SimilaritySchema SIMILARITY = new SimilaritySchema();
    public static final SummarySchema SUMMARY = new SummarySchema();
    public static final ComparisonSchema COMPARISON = new ComparisonSchema();

    /** Appended to the names of {@link #SUMMARY} and {@link #COMPARISON} when they pool the seeds of a sweep. */
    public static final String OVER_SEEDS_SUFFIX = "_over_seeds";

    private BrainSchemas() {}

    /** The leading columns of a table that relates a layer to a region. */
    public abstract static class LayerSchema extends TableSchema {
        public final Column model = addColumn(Columns.MODEL);
        public final Column seed = addColumn(Columns.SEED);
        public final Column step = addColumn(Columns.STEP);
        public final Column layer = addColumn(Columns.LAYER);
        public final Column region = addColumn(Columns.REGION);

        LayerSchema(String name) {
            super(name);
        }

        /** Each is missing unless subjects or time windows are scored separately. */
        final void addSubjectAndTime() {
            List.of(Columns.SUBJECT, Columns.TIME_START, Columns.TIME_END).forEach(this::addColumn);
        }
    }

    /** The leading columns of a table with one predictivity score per row. */
    public abstract static class PredictivitySchema extends LayerSchema {
        public final Column method = addColumn(Columns.METHOD);
        public final Column raw = addColumn(Columns.RAW);
        public final Column error = addColumn(Columns.ERROR);
        public final Column ceiling = addColumn(Columns.CEILING);
        public final Column ceiled = addColumn(Columns.CEILED);
        public final Column ceiledBefore2026 = addColumn(Column.ofDouble("ceiled_before_2026"));
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column shuffled = addColumn(Column.ofDouble("shuffled"));
        public final Column flags = addColumn(Column.ofText("flags"));
        public final Column stimuli = addColumn(Column.ofInt("stimuli"));
        public final Column neuroids = addColumn(Column.ofInt("neuroids"));

        PredictivitySchema(String name) {
            super(name);
        }

        final void addTrailingColumns() {
            addSubjectAndTime();
            List.of(SUBJECT_COUNT, PEAK_LATENCY, PEAK_LOW, PEAK_HIGH).forEach(this::addColumn);
        }
    }

    /** One row per model, layer and region. */
    public static final class ScoresSchema extends PredictivitySchema {
        public final Column features = addColumn(Column.ofInt("features"));
        public final Column components = addColumn(Column.ofInt("components"));
        public final Column alpha = addColumn(Column.ofDouble("alpha"));
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column modelHash = addColumn(Columns.MODEL_HASH);

        private ScoresSchema() {
            super("scores");
            addTrailingColumns();
        }
    }

    /** One row per model and region, for the layer that was selected on the training data. */
    public static final class BestLayersSchema extends PredictivitySchema {
        public final Column timesChosen = addColumn(Column.ofInt("times_chosen"));
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column modelHash = addColumn(Columns.MODEL_HASH);

        private BestLayersSchema() {
            super("best_layers");
            addTrailingColumns();
        }
    }

    /** One row per model, layer and neuroid. */
    public static final class NeuroidScoresSchema extends LayerSchema {
        public final Column method = addColumn(Columns.METHOD);
        public final Column neuroid = addColumn(Column.ofText("neuroid"));
        public final Column raw = addColumn(Columns.RAW);
        public final Column ceiling = addColumn(Columns.CEILING);
        public final Column ceiled = addColumn(Columns.CEILED);
        public final Column ceiledBefore2026 = addColumn(Column.ofDouble("ceiled_before_2026"));
        public final Column alpha = addColumn(Column.ofDouble("alpha"));
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column p;
        public final Column q;
        public final Column significant;

        private NeuroidScoresSchema() {
            super("neuroid_scores");
            addSubjectAndTime();
            p = addColumn(Column.ofDouble("p"));
            q = addColumn(Column.ofDouble("q"));
            significant = addColumn(Column.ofBoolean("significant"));
        }
    }

    /** One row per model, layer, region, split and held-out stimulus. */
    public static final class PredictionsSchema extends LayerSchema {
        public final Column method = addColumn(Columns.METHOD);
        public final Column split = addColumn(Column.ofInt("split"));
        public final Column stimulusId = addColumn(Columns.STIMULUS_ID);
        public final Column predicted = addColumn(new Column("predicted", Column.Type.VECTOR));
        public final Column measured = addColumn(new Column("measured", Column.Type.VECTOR));
        public final Column ceiling = addColumn(Columns.CEILING);
        public final Column chosen = addColumn(Column.ofBoolean("chosen"));
        public final Column group = addColumn(Columns.GROUP);
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column modelHash = addColumn(Columns.MODEL_HASH);

        private PredictionsSchema() {
            super("predictions");
            addSubjectAndTime();
        }
    }

    /** One row per model, layer and region. Only the metrics that the report reads are declared here. */
    public static final class SimilaritySchema extends LayerSchema {
        public final Column rsa = addColumn(Column.ofDouble("rsa"));
        public final Column flags = addColumn(Column.ofText("flags"));
        public final Column stimuli = addColumn(Column.ofInt("stimuli"));
        public final Column neuroids = addColumn(Column.ofInt("neuroids"));
        public final Column features = addColumn(Column.ofInt("features"));
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column modelHash = addColumn(Columns.MODEL_HASH);

        private SimilaritySchema() {
            super("similarity");
        }

        /** All columns, with one for each of {@code metricNames} at the position of {@link #rsa}, which is among them. */
        public List<Column> getColumnsForMetrics(List<String> metricNames) {
            List<Column> columns = new ArrayList<>(getColumns());
            columns.remove(rsa);
            columns.addAll(
                    columns.indexOf(flags),
                    metricNames.stream().map(Column::ofDouble).toList());
            return columns;
        }
    }

    /** One row per model, region and method, averaged over seeds. */
    public static final class SummarySchema extends TableSchema {
        public final Column model = addColumn(Columns.MODEL);
        public final Column layer = addColumn(Columns.LAYER);
        public final Column region = addColumn(Columns.REGION);
        public final Column method = addColumn(Columns.METHOD);
        public final Column raw = addColumn(Columns.RAW);
        public final Column error = addColumn(Columns.ERROR);
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column ceiling = addColumn(Columns.CEILING);
        public final Column ceiled = addColumn(Columns.CEILED);
        public final Column seeds = addColumn(Column.ofInt("seeds"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private SummarySchema() {
            super("summary");
        }
    }

    /** One row per paired difference between a model and the baseline. */
    public static final class ComparisonSchema extends TableSchema {
        public final Column model = addColumn(Columns.MODEL);
        public final Column baseline = addColumn(Column.ofText("baseline"));
        public final Column region = addColumn(Columns.REGION);
        public final Column method = addColumn(Columns.METHOD);
        public final Column difference = addColumn(Column.ofDouble("difference"));
        public final Column error = addColumn(Columns.ERROR);
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column p = addColumn(Column.ofDouble("p"));
        public final Column significant = addColumn(Column.ofBoolean("significant"));
        public final Column comparisons = addColumn(Column.ofInt("comparisons"));
        public final Column seeds = addColumn(Column.ofInt("seeds"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private ComparisonSchema() {
            super("comparison");
        }
    }
}
