package org.ventral.backend.onednn;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Shape;

/**
 * The numbers of output rows and columns in the tiles of a {@link WinogradConvolution}.
 *
 * @param widths empty if only the vertical axis is transformed. Otherwise all tiles are equal, and the last may overhang
 */
record WinogradTiling(List<Integer> heights, List<Integer> widths) {
    /** Reading one weight from memory takes about as long as this many multiply-adds. */
    private static final double WEIGHT_READ_COST = 14;
    /** A transform's multiply-adds are bound by the cache, and cost this many of a product's. */
    private static final double VERTICAL_TRANSFORM_COST = 2.2;
    /** Includes the transpose. */
    private static final double HORIZONTAL_TRANSFORM_COST = 4.4;

    /** The cheapest tiling, or empty if a direct convolution is cheaper. It does not depend on the machine or the batch. */
    static Optional<WinogradTiling> select(ConvolutionKernel.Problem problem) {
        Window window = problem.window();
        if (!window.getSizes().equals(List.of(ToomCook.TAP_COUNT, ToomCook.TAP_COUNT))
                || !window.getStrides().equals(List.of(1, 1))
                || Collections.max(window.getPaddings()) >= ToomCook.TAP_COUNT) {
            return Optional.empty();
        }
        WinogradTiling best = null;
        double bestCost = computeProductCost(
                problem,
                ToomCook.TAP_COUNT * ToomCook.TAP_COUNT,
                problem.output().getArea());
        for (int height = 2; height <= ToomCook.MAX_OUTPUT_COUNT; height++) {
            for (int width = 1; width <= ToomCook.MAX_OUTPUT_COUNT; width++) {
                WinogradTiling tiling = create(problem.output(), height, width);
                if (tiling.computeCost(problem) < bestCost) {
                    best = tiling;
                    bestCost = tiling.computeCost(problem);
                }
            }
        }
        return Optional.ofNullable(best);
    }

    ConvolutionKernel createConvolution(ConvolutionKernel.Problem problem, NativeArena arena, OneDnnEngine oneDnn) {
        return isBanded()
                ? new BandedConvolution(problem, heights, arena, oneDnn)
                : new TiledConvolution(problem, this, arena, oneDnn);
    }

    private boolean isBanded() {
        return widths.isEmpty();
    }

    /** A {@code width} of 1 gives bands, whose heights differ by at most one. */
    static WinogradTiling create(Shape output, int height, int width) {
        int bandCount = (output.height() + height - 1) / height;
        if (width > 1) {
            return new WinogradTiling(
                    Collections.nCopies(bandCount, height),
                    Collections.nCopies((output.width() + width - 1) / width, width));
        }
        return new WinogradTiling(
                IntStream.range(0, bandCount)
                        .mapToObj(band -> (output.height() + bandCount - 1 - band) / bandCount)
                        .toList(),
                List.of());
    }

    /** In multiply-adds per image. */
    private double computeCost(ConvolutionKernel.Problem problem) {
        int width = problem.output().width();
        int channelCount = problem.input().channels() + problem.output().channels();
        int rowPointCount = ToomCook.countPoints(heights.get(0));
        double rowCount = heights.stream().mapToInt(ToomCook::countPoints).sum();
        double cost = VERTICAL_TRANSFORM_COST * rowCount * rowPointCount * width * channelCount;
        if (isBanded()) {
            return cost
                    + computeProductCost(
                            problem,
                            rowPointCount * ToomCook.TAP_COUNT,
                            rowCount / rowPointCount * ToomCook.countPoints(width));
        }
        int columnPointCount = ToomCook.countPoints(widths.get(0));
        return cost
                + HORIZONTAL_TRANSFORM_COST
                        * rowCount
                        * widths.size()
                        * columnPointCount
                        * columnPointCount
                        * channelCount
                + computeProductCost(problem, rowPointCount * columnPointCount, heights.size() * widths.size());
    }

    private static double computeProductCost(ConvolutionKernel.Problem problem, int matrixCount, double rowCount) {
        return (rowCount + WEIGHT_READ_COST / problem.groupSize())
                * matrixCount
                * problem.input().channels()
                * problem.output().channels();
    }
}
