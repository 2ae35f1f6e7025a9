package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OneDnnPrimitive;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.spec.Shape;

/** Copies a step's output to the heap, by channel, row and column. */
final class OutputReader {
    private final Shape shape;
    private final WorkerBuffers.PrimitiveFactory toBlocks;
    private final WorkerBuffers.PrimitiveFactory toChannelsFirst;

    OutputReader(Shape shape, OneDnnEngine oneDnn) {
        this.shape = shape;
        toBlocks = imageCount ->
                oneDnn.createReorder(oneDnn.describeImages(shape, 1), oneDnn.describeBlockedImage(shape), false);
        toChannelsFirst = imageCount -> oneDnn.createReorder(
                oneDnn.describeBlockedImage(shape), oneDnn.describeChannelsFirstImage(shape), false);
    }

    /** oneDNN transposes feature maps of odd sizes several times faster through its blocked format than directly. */
    LayerOutput read(WorkerBuffers buffers, NativeFloats output) {
        OneDnnPrimitive reorder = buffers.getPrimitive(toBlocks, 1);
        NativeFloats blocks = buffers.getBuffer(
                WorkerBuffers.Role.TEMPORARY, 0, reorder.getOperandDescriptor(1).getFloatCount());
        NativeFloats transposed = buffers.getBuffer(WorkerBuffers.Role.TEMPORARY, 1, shape.getSize());
        reorder.run(output, blocks);
        buffers.getPrimitive(toChannelsFirst, 1).run(blocks, transposed);
        return new LayerOutput(transposed.slice(0, shape.getSize()).toArray(), shape.height(), shape.width());
    }
}
