package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.spec.Shape;

/**
 * Transforms only down the image. The result has a plane for each point, which is one long row of pixels: the rows of
 * all bands and images, with {@code gap} zero pixels before and after each.
 */
final class BandTransform implements ImageTransform {
    private final Shape shape;
    private final AxisTransform vertical;
    private final int gap;
    private final float[] zeros;

    BandTransform(Shape shape, AxisTransform vertical, int gap) {
        this.shape = shape;
        this.vertical = vertical;
        this.gap = gap;
        zeros = new float[gap * shape.channels()];
    }

    /** The length of a point's plane, without its last gap. */
    int countPixels(int point, int imageCount) {
        return vertical.countTilesWith(point) * imageCount * (gap + shape.width());
    }

    /** A matrix of {@code count} windows of {@code width} pixels, which start at every third pixel from {@code first}. */
    MatrixView getWindows(NativeFloats transform, int point, int imageCount, int first, int count, int width) {
        int depth = shape.channels();
        return transform.asMatrix(
                point * getPlaneStride(imageCount) + first * depth, count, width * depth, ToomCook.TAP_COUNT * depth);
    }

    @Override
    public long getSize(int imageCount) {
        return (long) vertical.getPointCount() * getPlaneStride(imageCount);
    }

    @Override
    public void apply(
            WorkerBuffers buffers, NativeFloats images, int imageCount, NativeFloats transform, NativeFloats scratch) {
        for (int point = 0; gap > 0 && point < vertical.getPointCount(); point++) {
            for (int pixel = countPixels(point, imageCount); pixel >= 0; pixel -= gap + shape.width()) {
                transform.write(point * getPlaneStride(imageCount) + pixel * shape.channels(), zeros, zeros.length);
            }
        }
        for (int image = 0; image < imageCount; image++) {
            vertical.apply(images, image * shape.getSize(), getRowSize(), getLayout(transform, image, imageCount));
        }
    }

    @Override
    public void applyTransposed(
            WorkerBuffers buffers,
            NativeFloats transform,
            NativeFloats scratch,
            NativeFloats images,
            int imageCount,
            boolean accumulates) {
        for (int image = 0; image < imageCount; image++) {
            vertical.applyTransposed(
                    getLayout(transform, image, imageCount),
                    images,
                    image * shape.getSize(),
                    getRowSize(),
                    accumulates);
        }
    }

    private int getRowSize() {
        return shape.width() * shape.channels();
    }

    private int getPlaneStride(int imageCount) {
        return NativeFloats.padStride((countPixels(0, imageCount) + gap) * shape.channels());
    }

    private AxisTransform.Layout getLayout(NativeFloats transform, int image, int imageCount) {
        int rowStride = zeros.length + getRowSize();
        return new AxisTransform.Layout(
                transform, zeros.length + image * rowStride, imageCount * rowStride, getPlaneStride(imageCount));
    }
}
