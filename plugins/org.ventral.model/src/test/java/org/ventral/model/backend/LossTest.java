package org.ventral.model.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

/** The expected values are from PyTorch 2.13's losses and autograd, in float64. */
class LossTest {
    private static final float[][] OUTPUTS = {{1, -0.5f, 0.25f}, {0, 2, -1}, {0.5f, 0.5f, 3}, {-1, 1, 0}, {0.25f, 0, -2}
    };
    private static final int[] ACTIONS = {0, 1, 1, 0, 1};

    @Test
    void crossEntropyMatchesPyTorch() {
        assertEvaluation(new Loss.CrossEntropy(new int[] {0, 2, 2, 1, 1}), 1.0281879, new double[][] {
            {-0.0820405, 0.0263203, 0.0557201},
            {0.022839, 0.1687589, -0.191598},
            {0.0141019, 0.0141019, -0.0282038},
            {0.0180061, -0.0669518, 0.0489457},
            {0.1061458, -0.1173335, 0.0111877}
        });
    }

    @Test
    void huberMatchesPyTorch() {
        assertEvaluation(new Loss.Huber(ACTIONS, new float[] {0.5f, -1, 3, -1, 0.25f}), 0.93125, new double[][] {
            {0.1, 0, 0}, {0, 0.2, 0}, {0, -0.2, 0}, {0, 0, 0}, {0, -0.05, 0}
        });
    }

    /** The ratios are 1.73, 1.45, 0.64, 0.32 and 0.93: either side of the clip range with either sign, and inside it. */
    @Test
    void clippedSurrogateMatchesPyTorch() {
        Loss loss = new Loss.ClippedSurrogate(
                ACTIONS,
                new float[] {-0.75f, -0.5f, -0.25f, -1, -0.75f},
                new float[] {1, -2, 0.5f, -1, 1.5f},
                new float[] {0, 1, 2, -1, 0.5f},
                0.2f,
                0.5f,
                0.1f);

        assertEvaluation(loss, 1.3381773, new double[][] {
            {0.0044744, -0.0044744, 0.05},
            {-0.0734418, 0.0734418, -0.4},
            {0.0321006, -0.0321006, 0.2},
            {-0.0041997, 0.0041997, 0.2},
            {0.1575504, -0.1575504, -0.5}
        });
    }

    private static void assertEvaluation(Loss loss, double expectedValue, double[][] expectedGradients) {
        Loss.Evaluation actual = loss.evaluate(OUTPUTS);
        assertThat(actual.value()).isCloseTo(expectedValue, within(1e-6));
        for (int sample = 0; sample < OUTPUTS.length; sample++) {
            for (int output = 0; output < OUTPUTS[sample].length; output++) {
                assertThat((double) actual.outputGradients()[sample][output])
                        .isCloseTo(expectedGradients[sample][output], within(1e-6));
            }
        }
    }
}
