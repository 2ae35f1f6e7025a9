package org.ventral.backend.onednn;

import java.util.List;
import java.util.function.BiConsumer;
import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;

/**
 * Winograd's algorithm down the image, and a direct convolution across it. With few channels, transforming the second
 * axis would cost more than it saves.
 *
 * <p>In a point's plane, the three pixels under the filter are adjacent in memory, so the windows that start at every
 * third pixel form an ordinary matrix. Windows that wrap round a row's end fall in the output's gaps, which the forward
 * pass ignores and the backward pass sets to zero.
 */
final class BandedConvolution extends WinogradConvolution<BandTransform> {
    private static final int TAP_COUNT = ToomCook.TAP_COUNT;
    private static final int OUTPUT_GAP = TAP_COUNT - 1;

    private final int padding;
    private final int channelCount;
    private final int filterCount;
    /** Each filter mirrored, with its channels and maps exchanged. Evaluation leaves it untouched. */
    private final NativeFloats backwardFilters;

    BandedConvolution(Problem problem, List<Integer> bandHeights, NativeArena arena, OneDnnEngine oneDnn) {
        super(
                problem,
                new BandTransform(
                        problem.input(),
                        AxisTransform.ofInput(
                                bandHeights,
                                problem.input().height(),
                                problem.window().vertical().padding(),
                                arena),
                        2 * problem.window().horizontal().padding()),
                new BandTransform(
                        problem.output(),
                        AxisTransform.ofOutput(bandHeights, problem.output().height(), arena),
                        OUTPUT_GAP),
                new KernelTransform(
                        ToomCook.createVandermondeMatrix(ToomCook.countPoints(bandHeights.get(0)), TAP_COUNT),
                        TAP_COUNT,
                        TAP_COUNT
                                * problem.input().channels()
                                * problem.output().channels(),
                        arena),
                arena,
                oneDnn);
        padding = problem.window().horizontal().padding();
        channelCount = problem.input().channels();
        filterCount = problem.output().channels();
        backwardFilters = arena.allocateFloats(kernelTransform.getSize());
    }

    @Override
    public void loadKernel(WorkerBuffers buffers, NativeFloats kernel) {
        super.loadKernel(buffers, kernel);
        if (problem.epilogue() == null) {
            NativeFloats mirrored = buffers.getBuffer(WorkerBuffers.Role.TEMPORARY, 0, kernel.getLength());
            mirrored.set(mirrorKernel(kernel));
            kernelTransform.apply(mirrored, backwardFilters);
        }
    }

    @Override
    void filterPoint(int point, Operands operands) {
        int imageCount = operands.imageCount();
        int windowCount = inputTransform.countPixels(point, imageCount) - OUTPUT_GAP;
        forEachPhase(
                windowCount,
                (phase, count) -> outputTransform
                        .getWindows(operands.outputs(), point, imageCount, OUTPUT_GAP + phase, count, 1)
                        .setProduct(
                                inputTransform.getWindows(
                                        operands.inputs(), point, imageCount, padding + phase, count, TAP_COUNT),
                                getFilter(filters, point, filterCount)));
    }

    @Override
    void addKernelGradient(WorkerBuffers buffers, Operands operands, Lane lane) {
        NativeFloats filterGradients = buffers.getBuffer(WorkerBuffers.Role.KERNEL_GRADIENT, 0, filters.getLength());
        int imageCount = operands.imageCount();
        for (int index = 0; index < kernelTransform.getPointCount(); index++) {
            int point = index;
            forEachPhase(
                    inputTransform.countPixels(point, imageCount) - OUTPUT_GAP,
                    (phase, count) -> getFilter(filterGradients, point, filterCount)
                            .storeProduct(
                                    inputTransform
                                            .getWindows(
                                                    operands.inputs(),
                                                    point,
                                                    imageCount,
                                                    padding + phase,
                                                    count,
                                                    TAP_COUNT)
                                            .transpose(),
                                    outputTransform.getWindows(
                                            operands.outputs(), point, imageCount, OUTPUT_GAP + phase, count, 1),
                                    phase > 0 || !lane.isFirstGroup()));
        }
        if (lane.isLastGroup()) {
            kernelTransform.applyTransposed(
                    filterGradients, TAP_COUNT * channelCount * filterCount, lane.gradient(), 0, false);
        }
    }

    @Override
    void backpropagatePoint(int point, Operands operands) {
        int imageCount = operands.imageCount();
        forEachPhase(
                inputTransform.countPixels(point, imageCount),
                (phase, count) -> inputTransform
                        .getWindows(operands.inputs(), point, imageCount, padding + phase, count, 1)
                        .setProduct(
                                outputTransform.getWindows(
                                        operands.outputs(), point, imageCount, phase, count, TAP_COUNT),
                                getFilter(backwardFilters, point, channelCount)));
    }

    /** Passes each remainder modulo 3, with the number of window indices that have it. */
    private static void forEachPhase(int windowCount, BiConsumer<Integer, Integer> action) {
        for (int phase = 0; phase < Math.min(TAP_COUNT, windowCount); phase++) {
            action.accept(phase, (windowCount - phase + TAP_COUNT - 1) / TAP_COUNT);
        }
    }

    private MatrixView getFilter(NativeFloats values, int point, int columnCount) {
        return values.asMatrix(
                point * kernelTransform.getFilterStride(),
                TAP_COUNT * channelCount * filterCount / columnCount,
                columnCount);
    }

    private float[] mirrorKernel(NativeFloats kernel) {
        int tapSize = channelCount * filterCount;
        float[] values = new float[TAP_COUNT * TAP_COUNT * tapSize];
        kernel.read(0, values, values.length);
        float[] mirrored = new float[values.length];
        int sourceIndex = 0;
        for (int row = 0; row < TAP_COUNT; row++) {
            for (int column = TAP_COUNT - 1; column >= 0; column--) {
                int offset = (row * TAP_COUNT + column) * tapSize;
                for (int channel = 0; channel < channelCount; channel++) {
                    for (int filter = 0; filter < filterCount; filter++) {
                        mirrored[offset + filter * channelCount + channel] = values[sourceIndex++];
                    }
                }
            }
        }
        return mirrored;
    }
}
