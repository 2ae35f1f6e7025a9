package org.ventral.model;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.ventral.model.spec.Preprocessing;

/** What the user states about an {@link ImportedModel}'s input. An empty value leaves the choice to the model. */
public record InputSettings(
        OptionalInt width, OptionalInt height, List<Double> means, List<Double> deviations, ChannelOrder channelOrder) {
    public static final InputSettings EMPTY =
            new InputSettings(OptionalInt.empty(), OptionalInt.empty(), List.of(), List.of(), ChannelOrder.AUTO);

    /** The values of the setting {@code channel_order}. */
    public enum ChannelOrder {
        AUTO,
        RGB,
        BGR
    }

    public Preprocessing applyTo(Preprocessing defaults) {
        return new Preprocessing(
                width.orElse(defaults.width()),
                height.orElse(defaults.height()),
                expandChannels(means, defaults.mean()),
                expandChannels(deviations, defaults.deviation()),
                defaults.resampling());
    }

    /** A single value applies to every channel. */
    private static List<Double> expandChannels(List<Double> values, List<Double> defaults) {
        if (values.isEmpty()) {
            return defaults;
        }
        return values.size() == 1 ? Collections.nCopies(defaults.size(), values.get(0)) : values;
    }
}
