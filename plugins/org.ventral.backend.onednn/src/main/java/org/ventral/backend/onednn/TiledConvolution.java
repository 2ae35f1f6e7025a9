package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;

/** Winograd's algorithm on both axes. A point takes one product: tiles by channels, times channels by filters. */
final class TiledConvolution extends WinogradConvolution<TileTransform> {
    /** The filters' gradient is computed for this many input channels at a time, so that it stays in the cache. */
    private static final int CHANNEL_BLOCK_SIZE = 32;

    TiledConvolution(Problem problem, WinogradTiling tiling, NativeArena arena, OneDnnEngine oneDnn) {
        super(
                problem,
                new TileTransform(
                        problem.input(),
                        AxisTransform.ofInput(
                                tiling.heights(),
                                problem.input().height(),
                                problem.window().vertical().padding(),
                                arena),
                        AxisTransform.ofInput(
                                tiling.widths(),
                                problem.input().width(),
                                problem.window().horizontal().padding(),
                                arena),
                        oneDnn),
                new TileTransform(
                        problem.output(),
                        AxisTransform.ofOutput(
                                tiling.heights(), problem.output().height(), arena),
                        AxisTransform.ofOutput(tiling.widths(), problem.output().width(), arena),
                        oneDnn),
                new KernelTransform(
                        createKernelMatrix(tiling),
                        ToomCook.TAP_COUNT * ToomCook.TAP_COUNT,
                        problem.input().channels() * problem.output().channels(),
                        arena),
                arena,
                oneDnn);
    }

    @Override
    void filterPoint(int point, Operands operands) {
        outputTransform
                .getMatrix(operands.outputs(), point, operands.imageCount())
                .setProduct(
                        inputTransform.getMatrix(operands.inputs(), point, operands.imageCount()), getFilter(point));
    }

    @Override
    void addKernelGradient(WorkerBuffers buffers, Operands operands, Lane lane) {
        int channelCount = problem.input().channels();
        int filterCount = problem.output().channels();
        for (int first = 0; first < channelCount; first += CHANNEL_BLOCK_SIZE) {
            int count = Math.min(CHANNEL_BLOCK_SIZE, channelCount - first);
            int stride = NativeFloats.padStride(count * filterCount);
            NativeFloats block = buffers.getBuffer(
                    WorkerBuffers.Role.KERNEL_GRADIENT, 0, (long) kernelTransform.getPointCount() * stride);
            for (int point = 0; point < kernelTransform.getPointCount(); point++) {
                block.asMatrix(point * stride, count, filterCount)
                        .setProduct(
                                inputTransform
                                        .getMatrix(operands.inputs(), point, operands.imageCount(), first, count)
                                        .transpose(),
                                outputTransform.getMatrix(operands.outputs(), point, operands.imageCount()));
            }
            kernelTransform.applyTransposed(
                    block, count * filterCount, lane.gradient(), first * filterCount, !lane.isFirstGroup());
        }
    }

    @Override
    void backpropagatePoint(int point, Operands operands) {
        inputTransform
                .getMatrix(operands.inputs(), point, operands.imageCount())
                .setProduct(
                        outputTransform.getMatrix(operands.outputs(), point, operands.imageCount()),
                        getFilter(point).transpose());
    }

    private MatrixView getFilter(int point) {
        return filters.asMatrix(
                point * kernelTransform.getFilterStride(),
                problem.input().channels(),
                problem.output().channels());
    }

    /** The Kronecker product of both axes' G, by column point, row point, kernel row and kernel column. */
    private static float[] createKernelMatrix(WinogradTiling tiling) {
        int size = ToomCook.TAP_COUNT;
        float[] vertical = ToomCook.createVandermondeMatrix(
                ToomCook.countPoints(tiling.heights().get(0)), size);
        float[] horizontal = ToomCook.createVandermondeMatrix(
                ToomCook.countPoints(tiling.widths().get(0)), size);
        float[] product = new float[vertical.length * horizontal.length];
        for (int i = 0; i < product.length; i++) {
            product[i] =
                    vertical[i / size % vertical.length] * horizontal[i / size / vertical.length * size + i % size];
        }
        return product;
    }
}
