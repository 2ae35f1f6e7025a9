package org.ventral.core.table;

/** The tables of the RDM Reader and of RDM Comparison. */
public final class RdmSchemas {
    public static final RdmsSchema RDMS = new RdmsSchema();
    public static final RdmSimilaritySchema RDM_SIMILARITY = new RdmSimilaritySchema();
    public static final SimilarityTestsSchema SIMILARITY_TESTS = new SimilarityTestsSchema();
    public static final SubjectSimilaritySchema SUBJECT_SIMILARITY = new SubjectSimilaritySchema();

    private RdmSchemas() {}

    /** One row per region, subject and stimulus: a row of that subject's square matrix. */
    public static final class RdmsSchema extends TableSchema {
        public final Column region = addColumn(Columns.REGION);
        public final Column subject = addColumn(Column.ofText("subject"));
        public final Column stimulusId = addColumn(Columns.STIMULUS_ID);

        /** The stimulus's index in the vectors, so that the rows can be filtered and sorted. */
        public final Column stimulusIndex = addColumn(Column.ofInt("stimulus_index"));

        public final Column dissimilarities = addColumn(new Column("dissimilarities", Column.Type.VECTOR));

        private RdmsSchema() {
            super("rdms");
        }
    }

    /** One row per model, layer and region. It has the name and the key columns of {@link BrainSchemas#SIMILARITY}. */
    public static final class RdmSimilaritySchema extends BrainSchemas.LayerSchema {
        public final Column rsa = addColumn(BrainSchemas.SIMILARITY.rsa);
        public final Column error = addColumn(Columns.ERROR);
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column ceilingLow = addColumn(Column.ofDouble("ceiling_low"));
        public final Column ceilingHigh = addColumn(Column.ofDouble("ceiling_high"));
        public final Column p = addColumn(Column.ofDouble("p"));
        public final Column pCeiling = addColumn(Column.ofDouble("p_ceiling"));
        public final Column metric = addColumn(Column.ofText("metric"));
        public final Column distance = addColumn(Column.ofText("distance"));
        public final Column flags = addColumn(BrainSchemas.SIMILARITY.flags);
        public final Column stimuli = addColumn(BrainSchemas.SIMILARITY.stimuli);
        public final Column subjects = addColumn(Column.ofInt("subjects"));
        public final Column features = addColumn(BrainSchemas.SIMILARITY.features);
        public final Column simulated = addColumn(Columns.SIMULATED);
        public final Column modelHash = addColumn(Columns.MODEL_HASH);

        private RdmSimilaritySchema() {
            super(BrainSchemas.SIMILARITY.getName());
        }
    }

    /** One row per region and pair of layers, with the better layer first. */
    public static final class SimilarityTestsSchema extends BrainSchemas.LayerSchema {
        public final Column otherModel = addColumn(Column.ofText("other_model"));
        public final Column otherSeed = addColumn(Column.ofInt("other_seed"));
        public final Column otherStep = addColumn(Column.ofInt("other_step"));
        public final Column otherLayer = addColumn(Column.ofText("other_layer"));
        public final Column rsa = addColumn(BrainSchemas.SIMILARITY.rsa);
        public final Column difference = addColumn(Column.ofDouble("difference"));
        public final Column error = addColumn(Columns.ERROR);
        public final Column low = addColumn(Column.ofDouble("low"));
        public final Column high = addColumn(Column.ofDouble("high"));
        public final Column p = addColumn(Column.ofDouble("p"));
        public final Column pAdjusted = addColumn(Column.ofDouble("p_adjusted"));
        public final Column significant = addColumn(Column.ofBoolean("significant"));
        public final Column simulated = addColumn(Columns.SIMULATED);

        private SimilarityTestsSchema() {
            super("similarity_tests");
        }
    }

    /** One row per model, layer, region and subject. */
    public static final class SubjectSimilaritySchema extends BrainSchemas.LayerSchema {
        public final Column subject = addColumn(RDMS.subject);
        public final Column rsa = addColumn(BrainSchemas.SIMILARITY.rsa);
        public final Column simulated = addColumn(Columns.SIMULATED);

        private SubjectSimilaritySchema() {
            super("subject_similarity");
        }
    }
}
