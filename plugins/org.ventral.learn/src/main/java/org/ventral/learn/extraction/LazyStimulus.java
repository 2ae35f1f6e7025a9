package org.ventral.learn.extraction;

import java.util.function.Supplier;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * A stimulus whose image is decoded on demand.
 *
 * @param degrees its width in degrees of visual angle; NaN if it fills the field of view
 */
public record LazyStimulus(String id, Supplier<RgbImage> image, double degrees) {
    /** Decodes the image, and pads or crops it to {@code modelDegrees}. Does not resize it. */
    public RgbImage decodeInView(double modelDegrees) {
        try {
            return StimulusPlacement.placeInView(image.get(), degrees, modelDegrees);
        } catch (InputException e) {
            throw new InputException("Image '" + id + "': " + e.getMessage(), e);
        }
    }
}
