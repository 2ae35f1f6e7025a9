package org.ventral.neuro.banded;

import static org.ventral.core.matrix.Precision.FLOAT32;

import java.util.Arrays;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.FeatureSource;

/**
 * Adjacent targets of one region in one split, standardised by their training mean and standard deviation.
 *
 * @param offset the index of the first target in the region
 * @param training distinct training stimuli x targets
 * @param test test stimuli x targets
 * @param scales each target's standard deviation; 1 if it is constant
 */
record StandardizedBlock(int region, int offset, MatrixHandle training, float[][] test, double[] scales) {
    /** @param copies for each distinct training stimulus, the indices of its copies, whose responses are averaged */
    static StandardizedBlock read(
            FeatureSource responses, int region, int from, int to, int[][] copies, int[] test, MatrixScope scope) {
        int width = to - from;
        double[] values = new double[copies.length * width];
        double[] means = new double[width];
        for (int row = 0; row < copies.length; row++) {
            for (double[] response : responses.readBlock(copies[row], from, to)) {
                for (int j = 0; j < width; j++) {
                    values[row * width + j] += response[j] / copies[row].length;
                }
            }
            for (int j = 0; j < width; j++) {
                means[j] += values[row * width + j] / copies.length;
            }
        }
        double[] scales = new double[width];
        for (int start = 0; start < values.length; start += width) {
            for (int j = 0; j < width; j++) {
                values[start + j] -= means[j];
                scales[j] += values[start + j] * values[start + j] / copies.length;
            }
        }
        Arrays.setAll(scales, j -> scales[j] > 1e-24 * means[j] * means[j] ? Math.sqrt(scales[j]) : 1);
        for (int start = 0; start < values.length; start += width) {
            for (int j = 0; j < width; j++) {
                values[start + j] /= scales[j];
            }
        }
        float[][] testValues = new float[test.length][width];
        for (int row = 0; row < test.length; row++) {
            double[] response = responses.readRange(test[row], from, to);
            for (int j = 0; j < width; j++) {
                testValues[row][j] = (float) ((response[j] - means[j]) / scales[j]);
            }
        }
        return new StandardizedBlock(
                region, from, scope.upload(copies.length, width, FLOAT32, values), testValues, scales);
    }
}
