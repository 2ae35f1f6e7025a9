package org.ventral.formats.stimuli;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.NumericArray;

/**
 * How the rows or columns of a matrix are folded into images.
 *
 * @param shape such as {@code 28x28}, {@code 32x32x3} or {@code 3x32x32}; empty for square grey images
 */
public record ImageLayout(String shape, PixelOrder order) {
    public static final ImageLayout AUTO = new ImageLayout("", PixelOrder.AUTO);

    /** A shorter side is not inferred, so that the 100 of {@code 100 x 784} is a count and not 10 x 10 pixels. */
    private static final int MIN_INFERRED_SIDE = 16;

    /** {@code AUTO} is column-major in a MATLAB file, and row-major in others. */
    public enum PixelOrder {
        AUTO,
        ROW_MAJOR,
        COLUMN_MAJOR
    }

    /**
     * The layout of one matrix.
     *
     * @param imageAxis the matrix's axis that runs over the images
     * @param sampleIndices for each sample of an image, by row, column and channel, its index in the flattened image
     */
    record Folding(int imageAxis, int height, int width, int channelCount, int[] sampleIndices, String description) {}

    /** Whether {@code array} is a matrix with an axis of a length that this layout can fold. */
    boolean fitsMatrix(NumericArray array) {
        return array.shape().length == 2 && findPixelAxes(array).length > 0;
    }

    Folding resolveFolding(NumericArray matrix, String fileName) {
        int[] pixelAxes = findPixelAxes(matrix);
        if (pixelAxes.length != 1) {
            String problem = pixelAxes.length == 0
                    ? shape.isEmpty()
                            ? " is not a stack of images, and no axis has the length of a square image"
                            : " has no axis with the length of a " + shape + " image"
                    : " could hold flattened images in its rows or in its columns";
            throw new InputException(
                    matrix.describe() + " in " + fileName + problem + ". Set image_shape to the shape of"
                            + " one image, such as 28x28 or 32x32x3, or save the array as image x row x column.");
        }
        int size = matrix.shape()[pixelAxes[0]];
        int[] lengths = shape.isEmpty() ? new int[] {(int) Math.sqrt(size), (int) Math.sqrt(size), 1} : parseShape();
        boolean isColumnMajor = order == PixelOrder.AUTO
                ? NameStrings.getExtension(fileName).equals("mat")
                : order == PixelOrder.COLUMN_MAJOR;
        int[] strides = isColumnMajor
                ? new int[] {1, lengths[0], lengths[0] * lengths[1]}
                : new int[] {lengths[1] * lengths[2], lengths[2], 1};
        // The axes of the rows, the columns and the channels.
        int[] axes = ImageArray.isChannelCount(lengths[2]) ? new int[] {0, 1, 2} : new int[] {1, 2, 0};
        int width = lengths[axes[1]];
        int channelCount = lengths[axes[2]];
        int[] sampleIndices = IntStream.range(0, size)
                .map(i -> i / channelCount / width * strides[axes[0]]
                        + i / channelCount % width * strides[axes[1]]
                        + i % channelCount * strides[axes[2]])
                .toArray();
        String description = "Each " + (pixelAxes[0] == 1 ? "row" : "column") + " of " + matrix.describe()
                + " was read as a " + lengths[axes[0]] + " x " + width + " image in "
                + (isColumnMajor ? "column" : "row") + "-major order.";
        return new Folding(1 - pixelAxes[0], lengths[axes[0]], width, channelCount, sampleIndices, description);
    }

    private int[] findPixelAxes(NumericArray matrix) {
        return IntStream.range(0, 2)
                .filter(axis -> {
                    int length = matrix.shape()[axis];
                    int side = (int) Math.sqrt(length);
                    return shape.isEmpty()
                            ? side >= MIN_INFERRED_SIDE && side * side == length
                            : Arrays.stream(parseShape()).asLongStream().reduce(1, (a, b) -> a * b) == length;
                })
                .toArray();
    }

    /** Three lengths, of which the first or the last is the channel count. */
    private int[] parseShape() {
        String[] parts = shape.strip().split("\\s*[xX×,]\\s*", -1);
        if (parts.length >= 2
                && parts.length <= 3
                && Stream.of(parts).allMatch(part -> part.matches("[1-9]\\d{0,4}"))) {
            int[] lengths = IntStream.range(0, 3)
                    .map(i -> i < parts.length ? Integer.parseInt(parts[i]) : 1)
                    .toArray();
            if (ImageArray.isChannelCount(lengths[0]) || ImageArray.isChannelCount(lengths[2])) {
                return lengths;
            }
        }
        throw new InputException(
                "image_shape is '" + NameStrings.abbreviate(shape) + "'. Set it to height and width, with"
                        + " any channel count first or last: 28x28, 32x32x3 or 3x32x32.");
    }
}
