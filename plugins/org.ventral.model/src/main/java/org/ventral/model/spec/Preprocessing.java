package org.ventral.model.spec;

import com.google.gson.annotations.SerializedName;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * How an image becomes a model's input: it is resized, divided by 255, and each channel has its mean subtracted and is
 * divided by its deviation. With one mean, the input is grey. With 3k means, it is a stack of k RGB frames, oldest
 * first.
 *
 * @param resampling null for {@link Resampling#BILINEAR}, which files do not store
 */
public record Preprocessing(
        @SerializedName("width") int width,
        @SerializedName("height") int height,
        @SerializedName("mean") List<Double> mean,
        @SerializedName("deviation") List<Double> deviation,
        @SerializedName("resampling") @Nullable Resampling resampling) {
    public static final int MAX_INPUT_SIZE = 4096;

    public Preprocessing {
        mean = List.copyOf(mean);
        deviation = List.copyOf(deviation);
        resampling = Resampling.BILINEAR.equals(resampling) ? null : resampling;
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_INPUT_SIZE) {
            throw new InputException("A model's input must have from 1 to " + MAX_INPUT_SIZE + " pixels a side.");
        }
        if (mean.size() != deviation.size()
                || !mean.stream().allMatch(Double::isFinite)
                || !deviation.stream().allMatch(value -> value > 0 && Double.isFinite(value))) {
            throw new InputException("The means " + mean + " and deviations " + deviation
                    + " cannot be used. Give one of each per channel, and deviations above 0.");
        }
        Resampling.CenterCrop crop = resampling == null ? null : resampling.crop();
        if (crop != null && crop.size() < Math.max(width, height)) {
            throw new InputException("A centre crop of " + width + " x " + height
                    + " pixels exceeds the resized image of " + crop.size() + ".");
        }
    }

    public Preprocessing(int width, int height, List<Double> mean, List<Double> deviation) {
        this(width, height, mean, deviation, null);
    }

    public Resampling getResampling() {
        return Objects.requireNonNullElse(resampling, Resampling.BILINEAR);
    }

    public Preprocessing withResampling(Resampling newResampling) {
        return new Preprocessing(width, height, mean, deviation, newResampling);
    }

    /** The first step of {@link #apply}. Returns {@code image} itself if that step does not change it. */
    public RgbImage resize(RgbImage image) {
        return getResampling().apply(image, width, height);
    }

    /** RGB divided by 255, at {@code size} x {@code size}. */
    public static Preprocessing createPlain(int size) {
        return createUniform(size, size, 3, 0, 1);
    }

    /** The same {@code mean} and {@code deviation} for every channel. */
    public static Preprocessing createUniform(int width, int height, int channelCount, double mean, double deviation) {
        return new Preprocessing(
                width, height, Collections.nCopies(channelCount, mean), Collections.nCopies(channelCount, deviation));
    }

    /** The number of frames in the input's stack. */
    public int getFrameCount() {
        return Math.max(1, mean.size() / RgbImage.CHANNEL_COUNT);
    }

    /** The same preprocessing of each of {@code frameCount} RGB frames. */
    public Preprocessing withFrameCount(int frameCount) {
        if (frameCount == getFrameCount()) {
            return this;
        }
        return new Preprocessing(
                width, height, repeatPerFrame(mean, frameCount), repeatPerFrame(deviation, frameCount), resampling);
    }

    /**
     * The resized frames as bytes, by row, column, frame and colour. It may be the array of an image in {@code frames}.
     *
     * @param frames {@link #getFrameCount()} frames, or one that is repeated
     */
    public byte[] stackFrames(List<RgbImage> frames) {
        int frameCount = getFrameCount();
        if (frames.size() != 1 && frames.size() != frameCount) {
            throw new IllegalArgumentException("Got " + frames.size() + " frames for a stack of " + frameCount);
        }
        byte[] rgb = resize(frames.get(0)).rgb();
        if (frameCount == 1) {
            return rgb;
        }
        byte[] stack = new byte[frameCount * rgb.length];
        for (int frame = 0; frame < frameCount; frame++) {
            if (frame > 0 && frame < frames.size()) {
                rgb = resize(frames.get(frame)).rgb();
            }
            for (int source = 0, target = 3 * frame; source < rgb.length; source += 3, target += 3 * frameCount) {
                stack[target] = rgb[source];
                stack[target + 1] = rgb[source + 1];
                stack[target + 2] = rgb[source + 2];
            }
        }
        return stack;
    }

    /** The input for a still image. */
    public float[] apply(RgbImage image, boolean channelsLast) {
        return apply(List.of(image), channelsLast);
    }

    /** By channel, row and column, or with {@code channelsLast} by row, column and channel. See {@link #stackFrames}. */
    public float[] apply(List<RgbImage> frames, boolean channelsLast) {
        byte[] rgb = stackFrames(frames);
        int channelCount = mean.size();
        int pixelCount = width * height;
        float[] values = new float[channelCount * pixelCount];
        float[] lookupTable = new float[256];
        for (int channel = 0; channel < channelCount; channel++) {
            for (int level = 0; level < lookupTable.length; level++) {
                lookupTable[level] = (float) ((level / 255.0 - mean.get(channel)) / deviation.get(channel));
            }
            for (int pixel = 0; pixel < pixelCount; pixel++) {
                int level =
                        channelCount == 1 ? computeLuma(rgb, 3 * pixel) : rgb[channelCount * pixel + channel] & 0xFF;
                values[channelsLast ? pixel * channelCount + channel : channel * pixelCount + pixel] =
                        lookupTable[level];
            }
        }
        return values;
    }

    /** For a model whose input is from 0 to 255. */
    public static Preprocessing createByteRange(int width, int height, int channelCount) {
        return createUniform(width, height, channelCount, 0, 1 / 255.0);
    }

    /** Whether the input is RGB divided by 255, and no more. */
    public boolean isPlain() {
        return equals(createUniform(width, height, 3 * getFrameCount(), 0, 1));
    }

    private static List<Double> repeatPerFrame(List<Double> values, int frameCount) {
        return Collections.nCopies(frameCount, values.subList(0, RgbImage.CHANNEL_COUNT)).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** ITU-R 601, in Pillow's fixed point. */
    private static int computeLuma(byte[] rgb, int offset) {
        return (19595 * (rgb[offset] & 0xFF)
                        + 38470 * (rgb[offset + 1] & 0xFF)
                        + 7471 * (rgb[offset + 2] & 0xFF)
                        + 0x8000)
                >> 16;
    }
}
