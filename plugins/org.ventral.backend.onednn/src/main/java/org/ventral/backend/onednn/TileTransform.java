package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.MemoryDescriptor;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.spec.Shape;

/**
 * Transforms both axes: down the image, then a transpose, then across it. The result is by
 * column point, tile column, image, tile row, row point and channel, so each pair of points has a matrix of tiles by
 * channels.
 */
final class TileTransform implements ImageTransform {
    private final Shape shape;
    private final AxisTransform vertical;
    private final AxisTransform horizontal;
    private final WorkerBuffers.PrimitiveFactory toColumns;
    private final WorkerBuffers.PrimitiveFactory toRows;

    TileTransform(Shape shape, AxisTransform vertical, AxisTransform horizontal, OneDnnEngine oneDnn) {
        this.shape = shape;
        this.vertical = vertical;
        this.horizontal = horizontal;
        toColumns = imageCount ->
                oneDnn.createReorder(describeRows(imageCount, oneDnn), describeColumns(imageCount, oneDnn), false);
        toRows = imageCount ->
                oneDnn.createReorder(describeColumns(imageCount, oneDnn), describeRows(imageCount, oneDnn), false);
    }

    int getPointCount() {
        return vertical.getPointCount() * horizontal.getPointCount();
    }

    @Override
    public long getSize(int imageCount) {
        return (long) horizontal.getPointCount() * horizontal.getTileCount() * getColumnSize(imageCount);
    }

    /** {@code point} is by column point and row point. */
    MatrixView getMatrix(NativeFloats transform, int point, int imageCount) {
        return getMatrix(transform, point, imageCount, 0, shape.channels());
    }

    MatrixView getMatrix(NativeFloats transform, int point, int imageCount, int firstChannel, int channelCount) {
        int rowCount = horizontal.getTileCount() * imageCount * vertical.getTileCount();
        int stride = getTileStride();
        int offset = point / vertical.getPointCount() * rowCount * stride
                + point % vertical.getPointCount() * shape.channels();
        return transform.asMatrix(offset + firstChannel, rowCount, channelCount, stride);
    }

    @Override
    public void apply(
            WorkerBuffers buffers, NativeFloats images, int imageCount, NativeFloats transform, NativeFloats scratch) {
        for (int image = 0; image < imageCount; image++) {
            vertical.apply(images, image * shape.getSize(), getRowSize(), getRowLayout(transform, image));
        }
        buffers.getPrimitive(toColumns, imageCount).run(transform, scratch);
        horizontal.apply(scratch, 0, getColumnSize(imageCount), getColumnLayout(transform, imageCount));
    }

    @Override
    public void applyTransposed(
            WorkerBuffers buffers,
            NativeFloats transform,
            NativeFloats scratch,
            NativeFloats images,
            int imageCount,
            boolean accumulates) {
        horizontal.applyTransposed(
                getColumnLayout(transform, imageCount), scratch, 0, getColumnSize(imageCount), false);
        buffers.getPrimitive(toRows, imageCount).run(scratch, transform);
        for (int image = 0; image < imageCount; image++) {
            vertical.applyTransposed(
                    getRowLayout(transform, image), images, image * shape.getSize(), getRowSize(), accumulates);
        }
    }

    /** After the vertical transform. */
    private int countRows(int imageCount) {
        return imageCount * vertical.getTileCount() * vertical.getPointCount();
    }

    private int getRowSize() {
        return shape.width() * shape.channels();
    }

    private int getColumnSize(int imageCount) {
        return imageCount * vertical.getTileCount() * getTileStride();
    }

    private int getTileStride() {
        return NativeFloats.padStride(vertical.getPointCount() * shape.channels());
    }

    private MemoryDescriptor describeRows(int imageCount, OneDnnEngine oneDnn) {
        return oneDnn.describeTensor(
                getDimensions(imageCount),
                (long) vertical.getPointCount() * getRowSize(),
                getRowSize(),
                shape.channels(),
                1);
    }

    private MemoryDescriptor describeColumns(int imageCount, OneDnnEngine oneDnn) {
        return oneDnn.describeTensor(
                getDimensions(imageCount), getTileStride(), shape.channels(), getColumnSize(imageCount), 1);
    }

    private long[] getDimensions(int imageCount) {
        return new long[] {
            (long) imageCount * vertical.getTileCount(), vertical.getPointCount(), shape.width(), shape.channels()
        };
    }

    private AxisTransform.Layout getRowLayout(NativeFloats values, int image) {
        return new AxisTransform.Layout(
                values, countRows(image) * getRowSize(), vertical.getPointCount() * getRowSize(), getRowSize());
    }

    private AxisTransform.Layout getColumnLayout(NativeFloats values, int imageCount) {
        int columnSize = getColumnSize(imageCount);
        return new AxisTransform.Layout(values, 0, columnSize, horizontal.getTileCount() * columnSize);
    }
}
