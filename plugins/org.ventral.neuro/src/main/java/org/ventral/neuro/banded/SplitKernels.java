package org.ventral.neuro.banded;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;

/**
 * The kernels of all feature spaces in one split. Each is centred on the training stimuli, and has the training stimuli
 * as columns, and the training and then the test stimuli as rows.
 */
final class SplitKernels {
    /** A centred trace below this fraction of the uncentred one is rounding error. */
    private static final double RELATIVE_TOLERANCE = 1e-12;

    /** Matrices are combined in blocks of this many values. */
    private static final int BLOCK_VALUE_COUNT = 1 << 16;

    private final int trainingCount;
    private final List<MatrixHandle> kernels = new ArrayList<>();

    /** The factors that give each kernel a mean eigenvalue of 1, whatever its features' unit; 0 if they are constant. */
    private final double[] scales;

    SplitKernels(List<MatrixHandle> grams, int[] train, int[] test, MatrixScope scope) {
        trainingCount = train.length;
        scales = new double[grams.size()];
        int[] rows = ArrayUtils.addAll(train, test);
        MatrixHandle meanWeights = scope.createConstant(trainingCount, 1, FLOAT64, 1.0 / trainingCount);
        MatrixHandle ones = scope.createConstant(1, trainingCount, FLOAT64, 1);
        for (MatrixHandle gram : grams) {
            MatrixHandle kernel = scope.gather(gram, rows, train);
            double uncenteredTrace = computeTrace(kernel);
            scope.addToRows(kernel, -1, scope.computeMeanRow(kernel.sliceRows(0, trainingCount)));
            kernel.multiply(-1, scope.multiply(kernel, false, meanWeights, false), false, ones, false, 1);
            double trace = computeTrace(kernel);
            scales[kernels.size()] = trace > RELATIVE_TOLERANCE * uncenteredTrace ? trainingCount / trace : 0;
            kernels.add(kernel);
        }
    }

    int getTrainingCount() {
        return trainingCount;
    }

    int getTestCount() {
        return kernels.get(0).getRowCount() - trainingCount;
    }

    /** Training x training: {@code offset} plus the weighted sum of the scaled kernels. */
    MatrixHandle combineTrainingKernels(double[] weights, double offset, MatrixScope scope) {
        MatrixHandle sum = scope.allocate(trainingCount, trainingCount, FLOAT64);
        int blockSize = Math.max(1, BLOCK_VALUE_COUNT / trainingCount);
        for (int from = 0; from < trainingCount; from += blockSize) {
            int to = Math.min(trainingCount, from + blockSize);
            double[] values = new double[(to - from) * trainingCount];
            Arrays.fill(values, offset);
            for (int space = 0; space < weights.length; space++) {
                if (weights[space] > 0) {
                    addScaled(
                            weights[space] * scales[space],
                            kernels.get(space).sliceRows(from, to).download(),
                            values);
                }
            }
            sum.sliceRows(from, to).upload(values);
        }
        return sum;
    }

    /** Overwrites {@code product}, test x directions, with one weighted kernel's test rows times {@code basis}'. */
    void projectTestKernel(int space, double weight, MatrixHandle basis, MatrixHandle product) {
        MatrixHandle testRows = kernels.get(space).sliceRows(trainingCount, trainingCount + getTestCount());
        product.multiply(weight * scales[space], testRows, false, basis, true, 0);
    }

    private double computeTrace(MatrixHandle kernel) {
        return IntStream.range(0, trainingCount)
                .mapToDouble(
                        i -> kernel.sliceRows(i, i + 1).sliceColumns(i, i + 1).download()[0])
                .sum();
    }

    private static void addScaled(double factor, double[] values, double[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }
}
