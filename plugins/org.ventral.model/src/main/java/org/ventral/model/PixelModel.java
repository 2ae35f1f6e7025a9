package org.ventral.model;

import java.util.List;
import java.util.Map;
import org.ventral.core.ImageResizer;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.backend.PerImageSession;
import org.ventral.model.spec.Preprocessing;

/** Brain-Score's baseline: the image's own RGB values from 0 to 255, bicubically resized to 256 x 256, channels last. */
public record PixelModel(ModelDescription description) implements Model {
    public static final String NAME = "pixels";

    private static final int INPUT_SIZE = 256;

    public PixelModel() {
        this(new ModelDescription(NAME, null, Map.of()));
    }

    @Override
    public PixelModel withDescription(ModelDescription newDescription) {
        return new PixelModel(newDescription);
    }

    @Override
    public List<String> getLayerNames() {
        return List.of(NAME);
    }

    @Override
    public Preprocessing preprocessing() {
        return Preprocessing.createByteRange(INPUT_SIZE, INPUT_SIZE, 3);
    }

    @Override
    public List<Version> getVersions() {
        return List.of(
                new Version(null, (backends, layerNames) -> new PerImageSession(this::computeOutputs, () -> {})));
    }

    private List<LayerOutput> computeOutputs(RgbImage image) {
        RgbImage resized = RgbImage.createBlack(INPUT_SIZE, INPUT_SIZE);
        new ImageResizer(image.width(), image.height(), INPUT_SIZE, INPUT_SIZE, ImageResizer.Filter.BICUBIC)
                .resize(image, resized);
        return List.of(new LayerOutput(preprocessing().apply(resized, true), INPUT_SIZE, INPUT_SIZE, 3));
    }
}
