package org.ventral.learn.extraction;

import java.util.Arrays;
import java.util.Optional;
import org.ventral.core.RgbImage;
import org.ventral.model.operation.Convolution;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Weights;

/** Renders the first convolution's filters as colour patches. Grey is zero, and all filters share one scale. */
public final class FilterRenderer {
    private static final int PIXELS_PER_WEIGHT = 16;
    private static final int GAP_PIXELS = 8;

    private static final int COLUMN_COUNT = 8;
    private static final int MAX_FILTER_COUNT = 64;

    private FilterRenderer() {}

    /** Empty unless the first layer is a convolution of RGB. */
    public static Optional<RgbImage> render(Weights weights) {
        Layer first = weights.spec().getLayers().get(0);
        if (first.operation() instanceof Convolution convolution
                && weights.spec().getShape(ModelSpec.INPUT).channels() == RgbImage.CHANNEL_COUNT) {
            return Optional.of(render(weights.get(first, ParameterSpec.WEIGHT), convolution));
        }
        return Optional.empty();
    }

    private static RgbImage render(float[] kernel, Convolution convolution) {
        int filterCount = Math.min(MAX_FILTER_COUNT, convolution.filterCount());
        int kernelHeight = convolution.window().vertical().size();
        int kernelWidth = convolution.window().horizontal().size();
        int cellSize = Math.max(kernelHeight, kernelWidth) * PIXELS_PER_WEIGHT + GAP_PIXELS;
        float maxMagnitude = Float.MIN_NORMAL;
        for (float weight : kernel) {
            maxMagnitude = Math.max(maxMagnitude, Math.abs(weight));
        }
        RgbImage image = RgbImage.createBlack(
                GAP_PIXELS + cellSize * Math.min(COLUMN_COUNT, filterCount),
                GAP_PIXELS + cellSize * ((filterCount + COLUMN_COUNT - 1) / COLUMN_COUNT));
        Arrays.fill(image.rgb(), (byte) 255);
        for (int filter = 0; filter < filterCount; filter++) {
            for (int y = 0; y < kernelHeight * PIXELS_PER_WEIGHT; y++) {
                for (int x = 0; x < kernelWidth * PIXELS_PER_WEIGHT; x++) {
                    int pixel = (GAP_PIXELS + filter / COLUMN_COUNT * cellSize + y) * image.width()
                            + GAP_PIXELS
                            + filter % COLUMN_COUNT * cellSize
                            + x;
                    for (int channel = 0; channel < RgbImage.CHANNEL_COUNT; channel++) {
                        float weight = kernel[
                                ((filter * RgbImage.CHANNEL_COUNT + channel) * kernelHeight + y / PIXELS_PER_WEIGHT)
                                                * kernelWidth
                                        + x / PIXELS_PER_WEIGHT];
                        image.rgb()[RgbImage.CHANNEL_COUNT * pixel + channel] =
                                (byte) Math.round(128 + 127 * weight / maxMagnitude);
                    }
                }
            }
        }
        return image;
    }
}
