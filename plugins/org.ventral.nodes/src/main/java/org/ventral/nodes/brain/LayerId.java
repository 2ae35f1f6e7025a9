package org.ventral.nodes.brain;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Identifies one layer of one model in an activations table. */
record LayerId(ModelId model, String name) {
    /** One set of weights: a trainer's seeds and snapshots share a name. {@code hash} is their model's. */
    record ModelId(
            String name,
            @Nullable Integer seed,
            @Nullable Integer step,
            @Nullable String hash) {
        /** The name, with the seed and step where they distinguish it from the other {@code models}. */
        String formatLabel(Iterable<ModelId> models) {
            boolean hasOtherSeeds = false;
            boolean hasOtherSteps = false;
            for (ModelId other : models) {
                hasOtherSeeds |= name.equals(other.name) && !Objects.equals(seed, other.seed);
                hasOtherSteps |= name.equals(other.name) && !Objects.equals(step, other.step);
            }
            return name
                    + (hasOtherSeeds && seed != null ? ", seed " + seed : "")
                    + (hasOtherSteps && step != null ? ", step " + step : "");
        }
    }

    @Override
    public String toString() {
        return "layer " + name + " of " + model.name;
    }
}
