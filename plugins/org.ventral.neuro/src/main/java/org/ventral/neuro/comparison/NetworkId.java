package org.ventral.neuro.comparison;

import org.jspecify.annotations.Nullable;

/** One seed of a model, at one step of its training. */
public record NetworkId(
        String model, @Nullable Integer seed, @Nullable Integer step) {
    @Override
    public String toString() {
        return "'" + model + "'" + (seed == null ? "" : " with seed " + seed)
                + (step == null ? "" : " at step " + step);
    }

    int getStepOrMinValue() {
        return step == null ? Integer.MIN_VALUE : step;
    }
}
