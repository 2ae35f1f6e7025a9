package org.ventral.backend.dl4j;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.dl4j.InputLayout.SizeRange;
import org.ventral.core.InputException;
import org.ventral.model.InputSettings;
import org.ventral.model.spec.Preprocessing;

/** Combines what a saved network determines about its input with the user's settings, and guesses nothing. */
record InputResolver(ImportedGraph graph, InputLayout layout) {
    /**
     * Throws an {@link InputException} that names every missing setting.
     *
     * @param stored the preprocessing that Ventral saved with the model, if any
     */
    Preprocessing resolve(InputSettings settings, @Nullable Preprocessing stored) {
        SizeRange widths = layout.findSizeRange(graph, false);
        SizeRange heights = layout.findSizeRange(graph, true);
        boolean hasNormalizer = graph.getArchive().normalizer().isPresent();
        boolean hasScale = !settings.means().isEmpty() || !settings.deviations().isEmpty();
        if (hasNormalizer && hasScale) {
            throw new InputException("The model's file holds its normaliser. Leave means and deviations empty.");
        }
        if (stored == null) {
            checkComplete(settings, widths, heights, hasNormalizer || hasScale);
        }
        Preprocessing preprocessing = settings.applyTo(
                stored != null
                        ? stored
                        : Preprocessing.createUniform(
                                widths.minimum(), heights.minimum(), layout.channelCount(), 0, 1));
        if (preprocessing.mean().size() != layout.channelCount()) {
            throw new InputException("The model's input has " + layout.channelCount() + " channels, but there are "
                    + preprocessing.mean().size() + " means. Give one mean and one deviation per channel.");
        }
        if (!widths.contains(preprocessing.width()) || !heights.contains(preprocessing.height())) {
            throw new InputException("The model's input cannot be " + preprocessing.width() + " x "
                    + preprocessing.height() + " pixels. " + describeSizes(widths, heights));
        }
        return preprocessing;
    }

    private void checkComplete(InputSettings settings, SizeRange widths, SizeRange heights, boolean isScaleKnown) {
        List<String> problems = new ArrayList<>();
        if (isAmbiguous(settings.width(), widths) || isAmbiguous(settings.height(), heights)) {
            problems.add("The Deeplearning4j file does not record its input size. " + describeSizes(widths, heights));
        }
        if (!isScaleKnown) {
            problems.add(
                    "The Deeplearning4j file holds no normaliser that Ventral can read, so the scale of its input is"
                            + " unknown. Set the Model Reader's means and deviations: deviations="
                            + repeatPerChannel("1")
                            + " for pixels from 0 to 1, or deviations=" + repeatPerChannel("0.003922")
                            + " for 0 to 255.");
        }
        if (!problems.isEmpty()) {
            throw new InputException(String.join(" ", problems));
        }
    }

    private static boolean isAmbiguous(OptionalInt setting, SizeRange range) {
        return setting.isEmpty() && range.minimum() < range.maximum();
    }

    private static String describeSizes(SizeRange widths, SizeRange heights) {
        return "Set the Model Reader's input_size to the width that it was trained with (" + widths + ")"
                + (widths.equals(heights) ? "." : ", and input_height to the height (" + heights + ").");
    }

    private String repeatPerChannel(String value) {
        return String.join(",", Collections.nCopies(layout.channelCount(), value));
    }
}
