package org.ventral.formats.array;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ventral.formats.NameStrings;

/** The role of an array axis. */
public enum AxisRole {
    STIMULUS("stimulus", "stimuli", "image", "images", "presentation", "stimulus_id", "image_id", "stimulus_path"),

    /** Also the feature axis of a model's activations. */
    NEUROID("neuroid", "neuroids", "neuron", "neurons", "unit", "units", "voxel", "voxels", "feature", "features"),

    REPETITION("repetition", "repetitions", "repeat", "repeats", "trial", "trials"),
    TIME("time", "time_bin"),

    /** An unnamed axis of length 1. */
    SINGLE;

    private final List<String> names;

    AxisRole(String... names) {
        this.names = List.of(names);
    }

    static Optional<AxisRole> parse(String name) {
        return Arrays.stream(values())
                .filter(axis -> axis.names.contains(NameStrings.toKey(name)))
                .findFirst();
    }
}
