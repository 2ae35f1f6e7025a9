package org.ventral.core.table;

/** The columns that several nodes share. Workflows and scripts depend on these names. */
public final class Columns {
    public static final Column STIMULUS_ID = Column.ofText("stimulus_id");
    public static final Column IMAGE = new Column("image", Column.Type.IMAGE);
    public static final Column LABEL = Column.ofText("label");

    /** An image's width in degrees of visual angle. Where it is missing, the image fills the model's input. */
    public static final Column DEGREES = Column.ofDouble("degrees");

    public static final Column REPETITION = Column.ofInt("repetition");

    /**
     * The start of a time bin, in milliseconds from stimulus onset, or in bins if the data give no times. Recordings
     * with this column and {@link #TIME_END} have a row for each trial and bin.
     */
    public static final Column TIME_START = Column.ofDouble("time_start");

    /** The end of a time bin, exclusive. */
    public static final Column TIME_END = Column.ofDouble("time_end");

    public static final Column SUBJECT = Column.ofText("subject");

    /** True in every row that comes from simulated recordings or generated images. */
    public static final Column SIMULATED = Column.ofBoolean("simulated");

    public static final Column MODEL = Column.ofText("model");

    /** The seed with which the model was initialised and trained; missing where it has none. */
    public static final Column SEED = Column.ofInt("seed");

    /** The model's training step count; missing where it is unknown. */
    public static final Column STEP = Column.ofInt("step");

    /** Identifies a model with all its snapshots, independently of its name; missing for features from a file. */
    public static final Column MODEL_HASH = Column.ofText("model_hash");

    /** Identifies an image by its pixels and its size in degrees, independently of its id. */
    public static final Column IMAGE_HASH = Column.ofText("image_hash");

    public static final Column LAYER = Column.ofText("layer");
    public static final Column ACTIVATION = new Column("activation", Column.Type.VECTOR);
    public static final Column REGION = Column.ofText("region");
    /** In predictions, the group with which a stimulus was held out; missing without groups or copies. */
    public static final Column GROUP = Column.ofText("group");

    public static final Column METHOD = Column.ofText("method");

    /** The predictivity score: a correlation that is not normalized by the ceiling. */
    public static final Column RAW = Column.ofDouble("raw");

    /** The standard error of the row's score or difference. */
    public static final Column ERROR = Column.ofDouble("error");

    public static final Column CEILING = Column.ofDouble("ceiling");
    public static final Column CEILED = Column.ofDouble("ceiled");
    public static final Column UPDATES = Column.ofInt("updates");
    public static final Column LOSS = Column.ofDouble("loss");

    /** Prefixes the column of a sweep variable whose name is already that of a table column. */
    public static final String SWEEP_PREFIX = "sweep_";

    private static final String ROLE_PROPERTY = "ventral.role";
    private static final String NEUROID_ROLE = "neuroid";

    private Columns() {}

    /** Creates a response column, with a role property so that downstream nodes need not classify it by name. */
    public static Column createNeuroid(String name) {
        return Column.ofDouble(name).withProperty(ROLE_PROPERTY, NEUROID_ROLE);
    }

    public static boolean isNeuroid(Column column) {
        return NEUROID_ROLE.equals(column.properties().get(ROLE_PROPERTY));
    }
}
