package org.ventral.formats.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A column of metadata about stimuli or trials. */
public record MetadataField(String name, Kind kind) {
    public static final MetadataField REPETITION = new MetadataField("repetition", Kind.INT);
    public static final MetadataField LABEL = new MetadataField("label", Kind.TEXT);
    public static final MetadataField DEGREES = new MetadataField("degrees", Kind.DOUBLE);
    public static final MetadataField SIMULATED = new MetadataField("simulated", Kind.BOOLEAN);

    /** The split to which a dataset's authors assigned a stimulus, such as {@code train}. */
    public static final MetadataField SPLIT = new MetadataField("split", Kind.TEXT);

    /** A stimulus's index in the order over which Brain-Score draws its splits. */
    public static final MetadataField STIMULUS_ORDER = new MetadataField("stimulus_order", Kind.INT);

    /** What a public dataset's splits are stratified by. */
    public static final MetadataField STRATUM = new MetadataField("stratum", Kind.TEXT);

    /** The edges of a trial's time bin, in milliseconds after the onset; in bins if the file gives no times. */
    public static final MetadataField TIME_START = new MetadataField("time_start", Kind.DOUBLE);

    public static final MetadataField TIME_END = new MetadataField("time_end", Kind.DOUBLE);

    /** Cells are {@code String}, {@code Integer}, {@code Double} or {@code Boolean}. */
    public enum Kind {
        TEXT,
        INT,
        DOUBLE,
        BOOLEAN
    }

    /** The standard field {@code name}, or else a new field of {@code defaultKind}. */
    public static MetadataField forName(String name, Kind defaultKind) {
        return Stream.of(REPETITION, LABEL, DEGREES, SIMULATED, SPLIT, STIMULUS_ORDER, STRATUM)
                .filter(field -> field.name.equals(name))
                .findFirst()
                .orElse(new MetadataField(name, defaultKind));
    }

    /** Each name once, in order. Fields that differ in kind become text. */
    public static List<MetadataField> union(Stream<MetadataField> fields) {
        Map<String, MetadataField> byName = new LinkedHashMap<>();
        fields.forEachOrdered(field ->
                byName.merge(field.name, field, (a, b) -> a.kind == b.kind ? a : new MetadataField(a.name, Kind.TEXT)));
        return List.copyOf(byName.values());
    }

    public boolean isNumber() {
        return kind == Kind.INT || kind == Kind.DOUBLE;
    }
}
