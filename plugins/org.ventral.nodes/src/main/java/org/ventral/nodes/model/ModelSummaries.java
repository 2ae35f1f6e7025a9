package org.ventral.nodes.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ventral.core.ModelSummary;
import org.ventral.model.ImportedModel;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.PixelModel;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;

/** Describes models for the report's table. */
final class ModelSummaries {
    private ModelSummaries() {}

    static ModelSummary createSummary(Model model, List<String> layers) {
        Preprocessing preprocessing = model.preprocessing();
        // The pixels baseline resizes by itself.
        String input = describeInput(
                        model instanceof PixelModel
                                ? preprocessing.withResampling(new Resampling(true, null))
                                : preprocessing)
                + (model instanceof ImportedModel imported ? imported.describeInputConversion() : "");
        return new ModelSummary(
                model.description().name(),
                model.description().seed(),
                describeSource(model),
                input,
                preprocessing.mean(),
                preprocessing.deviation(),
                layers);
    }

    private static String describeInput(Preprocessing preprocessing) {
        Resampling resampling = preprocessing.getResampling();
        Resampling.CenterCrop crop = resampling.crop();
        return preprocessing.width() + " x " + preprocessing.height()
                + (preprocessing.mean().size() == 1 ? " grey" : "")
                + (resampling.isBicubic() ? ", bicubic" : ", bilinear")
                + (crop == null ? "" : ", centre crop of " + crop.size())
                + (preprocessing.getFrameCount() > 1
                        ? ", repeated as " + preprocessing.getFrameCount() + " frames."
                        : ".");
    }

    private static String describeSource(Model model) {
        List<String> parts = new ArrayList<>();
        if (model instanceof ImportedModel imported) {
            parts.add(imported.getRuntimeName());
        } else if (model instanceof NetworkModel network
                && network.getLatestSnapshot().step() > 0) {
            parts.add(String.format(
                    Locale.ROOT, "%,d updates", network.getLatestSnapshot().step()));
        }
        model.description().facts().forEach((key, value) -> parts.add(key.replace('_', ' ') + " " + value));
        return parts.isEmpty() ? "built in" : String.join("; ", parts);
    }
}
