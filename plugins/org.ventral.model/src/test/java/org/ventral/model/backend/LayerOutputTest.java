package org.ventral.model.backend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LayerOutputTest {
    @Test
    void poolingCellsOverlapAsPyTorchsDo() {
        float[] twoMaps = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 4, 0, 0, 0, 0};
        assertThat(new LayerOutput(twoMaps, 3, 3).averagePool(2).values()).containsExactly(3, 4, 6, 7, 1, 1, 1, 1);
        assertThat(new LayerOutput(twoMaps, 1, 1).averagePool(2).values()).isEqualTo(twoMaps);
    }

    @Test
    void onlyInfinitiesAndNanAreNotFinite() {
        assertThat(new LayerOutput(new float[] {Float.MAX_VALUE, -Float.MAX_VALUE, -0f}, 1, 1).isFinite())
                .isTrue();
        for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
            assertThat(new LayerOutput(new float[] {1, bad, 1}, 1, 1).isFinite())
                    .isFalse();
        }
    }

    @Test
    void averagesPatchTokensAndKeepsPrefixTokens() {
        float[] tokens = {-1, -2, 1, 10, 2, 20, 3, 30, 6, 60};

        assertThat(LayerOutput.ofTokens(tokens, 1, 2, 2, 2).averagePool(1).values())
                .containsExactly(-1, -2, 3, 30);
    }
}
