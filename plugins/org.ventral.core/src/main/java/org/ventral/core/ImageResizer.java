package org.ventral.core;

import java.util.Arrays;

/**
 * Antialiased resizing between two fixed sizes, byte-identical to Pillow, which Brain-Score uses. The horizontal pass
 * runs first and is rounded to bytes. An instance is not thread-safe, and allocates nothing per image.
 */
public final class ImageResizer {
    /** Pillow's resampling filters. */
    public enum Filter {
        BILINEAR(1),
        /** Keys' cubic convolution with a = -0.5. */
        BICUBIC(2);

        private final int radius;

        Filter(int radius) {
            this.radius = radius;
        }

        private double computeWeight(double distance) {
            if (distance >= radius) {
                return 0;
            }
            if (this == BILINEAR) {
                return 1 - distance;
            }
            return distance < 1
                    ? (1.5 * distance - 2.5) * distance * distance + 1
                    : (((distance - 5) * distance + 8) * distance - 4) * -0.5;
        }
    }

    private static final int FRACTION_BITS = 22;
    private static final int HALF = 1 << (FRACTION_BITS - 1);
    /** Rows per band of the horizontal pass: enough to fill SIMD vectors, and few enough to stay in the CPU cache. */
    private static final int BAND_HEIGHT = 128;

    private final Filter filter;
    private final Taps horizontalTaps;
    private final Taps verticalTaps;
    // One int per pixel. Both passes sum whole lines element-wise, which the JIT compiler vectorises.
    private final int[][] bandColumns;
    private final int[][] intermediateRows;
    private final int[] red;
    private final int[] green;
    private final int[] blue;
    private final int[] outputLine;

    /** Uses {@link Filter#BILINEAR}. */
    public ImageResizer(int sourceWidth, int sourceHeight, int targetWidth, int targetHeight) {
        this(sourceWidth, sourceHeight, targetWidth, targetHeight, Filter.BILINEAR);
    }

    public ImageResizer(int sourceWidth, int sourceHeight, int targetWidth, int targetHeight, Filter filter) {
        this.filter = filter;
        horizontalTaps = Taps.create(sourceWidth, targetWidth, filter);
        verticalTaps = Taps.create(sourceHeight, targetHeight, filter);
        bandColumns = new int[sourceWidth][Math.min(BAND_HEIGHT, sourceHeight)];
        intermediateRows = new int[sourceHeight][targetWidth];
        outputLine = new int[Math.max(BAND_HEIGHT, targetWidth)];
        red = outputLine.clone();
        green = outputLine.clone();
        blue = outputLine.clone();
    }

    public void resize(RgbImage source, RgbImage target) {
        for (int top = 0; top < source.height(); top += BAND_HEIGHT) {
            int height = Math.min(BAND_HEIGHT, source.height() - top);
            readBand(source, top, height);
            for (int x = 0; x < target.width(); x++) {
                convolveLines(bandColumns, horizontalTaps, x);
                for (int y = 0; y < height; y++) {
                    intermediateRows[top + y][x] = outputLine[y];
                }
            }
        }
        for (int y = 0; y < target.height(); y++) {
            convolveLines(intermediateRows, verticalTaps, y);
            writeRow(target, y);
        }
    }

    private void readBand(RgbImage source, int top, int height) {
        byte[] rgb = source.rgb();
        int stride = 3 * source.width();
        for (int x = 0; x < bandColumns.length; x++) {
            int[] column = bandColumns[x];
            for (int y = 0, offset = top * stride + 3 * x; y < height; y++, offset += stride) {
                column[y] = (rgb[offset] & 0xFF) | (rgb[offset + 1] & 0xFF) << 8 | rgb[offset + 2] << 16;
            }
        }
    }

    private void writeRow(RgbImage target, int y) {
        byte[] rgb = target.rgb();
        for (int x = 0, offset = 3 * y * target.width(); x < target.width(); x++, offset += 3) {
            int pixel = outputLine[x];
            rgb[offset] = (byte) pixel;
            rgb[offset + 1] = (byte) (pixel >> 8);
            rgb[offset + 2] = (byte) (pixel >> 16);
        }
    }

    private void convolveLines(int[][] lines, Taps taps, int index) {
        Arrays.fill(red, HALF);
        Arrays.fill(green, HALF);
        Arrays.fill(blue, HALF);
        int offset = taps.firstIndices[index];
        for (int weight : taps.weights[index]) {
            int[] line = lines[offset++];
            accumulateChannel(red, line, 0, weight);
            accumulateChannel(green, line, 8, weight);
            accumulateChannel(blue, line, 16, weight);
        }
        if (filter == Filter.BICUBIC) {
            clampSums(red);
            clampSums(green);
            clampSums(blue);
        }
        for (int i = 0; i < outputLine.length; i++) {
            outputLine[i] =
                    red[i] >> FRACTION_BITS | (green[i] >> FRACTION_BITS) << 8 | (blue[i] >> FRACTION_BITS) << 16;
        }
    }

    /** Negative weights can take a sum outside 0 to 255. */
    private static void clampSums(int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.max(0, Math.min(255 << FRACTION_BITS, sums[i]));
        }
    }

    private static void accumulateChannel(int[] sums, int[] line, int shift, int weight) {
        for (int i = 0; i < line.length; i++) {
            sums[i] += weight * (line[i] >> shift & 0xFF);
        }
    }

    /** For each output pixel along one axis, the index of its first input pixel and its fixed-point kernel. */
    private record Taps(int[] firstIndices, int[][] weights) {
        static Taps create(int source, int target, Filter filter) {
            double scale = (double) source / target;
            double filterScale = Math.max(1, scale);
            double support = filter.radius * filterScale;
            Taps taps = new Taps(new int[target], new int[target][]);
            for (int i = 0; i < target; i++) {
                double centre = (i + 0.5) * scale;
                int start = Math.max(0, (int) (centre - support + 0.5));
                double[] kernel = new double[Math.min(source, (int) (centre + support + 0.5)) - start];
                double total = 0;
                for (int k = 0; k < kernel.length; k++) {
                    kernel[k] = filter.computeWeight(Math.abs(start + k + 0.5 - centre) / filterScale);
                    total += kernel[k];
                }
                taps.firstIndices[i] = start;
                taps.weights[i] = new int[kernel.length];
                for (int k = 0; k < kernel.length; k++) {
                    taps.weights[i][k] =
                            (int) (kernel[k] / total * (1 << FRACTION_BITS) + Math.copySign(0.5, kernel[k]));
                }
            }
            return taps;
        }
    }
}
