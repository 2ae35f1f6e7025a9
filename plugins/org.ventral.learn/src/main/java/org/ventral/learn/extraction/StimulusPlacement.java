package org.ventral.learn.extraction;

import java.util.Arrays;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * The position of a stimulus in a model's field of view, by Brain-Score's rule. The pixels are not rescaled: a small
 * stimulus is centred on grey, and a large one is cropped.
 *
 * @param left the stimulus's offset on the canvas of {@code width} x {@code height}; negative if it is cropped
 */
public record StimulusPlacement(int width, int height, int left, int top) {
    private static final long MAX_PIXEL_COUNT = 64_000_000;

    public static StimulusPlacement of(int width, int height, double stimulusDegrees, double modelDegrees) {
        double ratio = modelDegrees / stimulusDegrees;
        // Python rounds halves to even.
        double canvasWidth = Math.rint(ratio * width);
        double canvasHeight = Math.rint(ratio * height);
        if (!(canvasWidth >= 1 && canvasHeight >= 1 && canvasWidth * canvasHeight <= MAX_PIXEL_COUNT)) {
            throw new InputException("An image of " + width + " x " + height + " pixels and " + stimulusDegrees
                    + " degrees cannot be placed in a field of view of " + modelDegrees
                    + " degrees. Check its value in the column 'degrees'.");
        }
        return new StimulusPlacement(
                (int) canvasWidth, (int) canvasHeight, (int) Math.rint((canvasWidth - width) / 2), (int)
                        Math.rint((canvasHeight - height) / 2));
    }

    /**
     * Pads or crops {@code stimulus} to {@code modelDegrees}. Returns it unchanged if {@code stimulusDegrees} is NaN.
     */
    public static RgbImage placeInView(RgbImage stimulus, double stimulusDegrees, double modelDegrees) {
        if (Double.isNaN(stimulusDegrees) || stimulusDegrees == modelDegrees) {
            return stimulus;
        }
        return of(stimulus.width(), stimulus.height(), stimulusDegrees, modelDegrees)
                .drawOnCanvas(stimulus);
    }

    private RgbImage drawOnCanvas(RgbImage stimulus) {
        RgbImage canvas = RgbImage.createBlack(width, height);
        Arrays.fill(canvas.rgb(), (byte) RgbImage.BACKGROUND_GREY);
        int firstColumn = Math.max(0, left);
        int columnCount = Math.min(width, left + stimulus.width()) - firstColumn;
        for (int y = Math.max(0, top); y < Math.min(height, top + stimulus.height()); y++) {
            int source = (y - top) * stimulus.width() + firstColumn - left;
            System.arraycopy(stimulus.rgb(), 3 * source, canvas.rgb(), 3 * (y * width + firstColumn), 3 * columnCount);
        }
        return canvas;
    }
}
