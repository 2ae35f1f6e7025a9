package org.ventral.learn.extraction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

class StimulusPlacementTest {
    @ParameterizedTest
    @CsvFileSource(resources = "screen_placement.csv", numLinesToSkip = 1)
    void equalsBrainScore(
            int width,
            int height,
            double degrees,
            double modelDegrees,
            int outWidth,
            int outHeight,
            int left,
            int top) {
        assertThat(StimulusPlacement.of(width, height, degrees, modelDegrees))
                .isEqualTo(new StimulusPlacement(outWidth, outHeight, left, top));
    }

    @Test
    void padsSmallStimulusAndCropsLargeStimulus() {
        RgbImage dot = new RgbImage(1, 1, new byte[] {1, 2, 3});
        RgbImage padded = StimulusPlacement.placeInView(dot, 1, 3);
        assertThat(padded.rgb())
                .hasSize(27)
                .containsSequence(-128, 1, 2, 3, -128)
                .startsWith(new int[] {-128, -128});
        assertThat(StimulusPlacement.placeInView(padded, 3, 1).rgb()).isEqualTo(dot.rgb());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -4, 1e-4, 1e6})
    void rejectsOutOfRangeDegrees(double degrees) {
        assertThatThrownBy(() -> StimulusPlacement.placeInView(RgbImage.createBlack(64, 64), degrees, 8))
                .isInstanceOf(InputException.class);
    }
}
