package org.ventral.model.spec;

import com.google.gson.annotations.SerializedName;
import org.jspecify.annotations.Nullable;
import org.ventral.core.ImageResizer;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * How an image gets a model's input size, byte for byte as with Pillow.
 *
 * @param crop null to resize the whole image to the input size
 */
public record Resampling(
        @SerializedName("bicubic") boolean isBicubic,
        @SerializedName("center_crop") @Nullable CenterCrop crop) {
    public static final Resampling BILINEAR = new Resampling(false, null);

    /** Limits the memory that an extremely elongated image needs. */
    private static final int MAX_RESIZED_LENGTH = 16 * Preprocessing.MAX_INPUT_SIZE;

    /**
     * Resizes the image to {@code size}, and then takes its centre.
     *
     * @param keepsAspectRatio whether {@code size} is that of the shorter side, as opposed to both
     * @param roundsOffset whether an odd margin is halved to the nearest even number (torchvision), as opposed to
     *     downwards (Transformers)
     */
    public record CenterCrop(
            @SerializedName("size") int size,
            @SerializedName("keep_aspect_ratio") boolean keepsAspectRatio,
            @SerializedName("round_offset") boolean roundsOffset) {
        private int getResizedLength(int length, int otherLength) {
            long resized = keepsAspectRatio ? (long) size * length / Math.min(length, otherLength) : size;
            if (resized > MAX_RESIZED_LENGTH) {
                throw new InputException("An image of " + length + " by " + otherLength
                        + " pixels is too elongated for the centre crop. Set center_crop to false.");
            }
            return (int) resized;
        }

        private int getOffset(int margin) {
            return roundsOffset ? (int) Math.rint(margin / 2.0) : margin / 2;
        }
    }

    public Resampling withoutCrop() {
        return new Resampling(isBicubic, null);
    }

    RgbImage apply(RgbImage image, int width, int height) {
        if (crop == null) {
            return resize(image, width, height);
        }
        RgbImage resized = resize(
                image,
                crop.getResizedLength(image.width(), image.height()),
                crop.getResizedLength(image.height(), image.width()));
        int left = crop.getOffset(resized.width() - width);
        int top = crop.getOffset(resized.height() - height);
        RgbImage cropped = RgbImage.createBlack(width, height);
        int rowLength = RgbImage.CHANNEL_COUNT * width;
        for (int row = 0; row < height; row++) {
            int offset = RgbImage.CHANNEL_COUNT * ((top + row) * resized.width() + left);
            System.arraycopy(resized.rgb(), offset, cropped.rgb(), row * rowLength, rowLength);
        }
        return cropped;
    }

    private RgbImage resize(RgbImage image, int width, int height) {
        return image.resize(width, height, isBicubic ? ImageResizer.Filter.BICUBIC : ImageResizer.Filter.BILINEAR);
    }
}
