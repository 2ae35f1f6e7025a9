package org.ventral.neuro.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;

class SimulatedRecordingsTest {
    private static double[][][] simulateResponses(int seed) {
        return SimulatedRecordings.simulate(
                        seed, 8, i -> GeneratedImage.of(1, i).image(), Progress.NONE)
                .responses();
    }

    @Test
    void seedDeterminesImagesAndResponses() {
        assertThat(simulateResponses(1)).isDeepEqualTo(simulateResponses(1)).isNotEqualTo(simulateResponses(2));
        assertThat(GeneratedImage.of(1, 0).image().rgb())
                .isNotEqualTo(GeneratedImage.of(2, 0).image().rgb());
    }

    @Test
    void categoriesCycleWithTheIndex() {
        assertThat(IntStream.range(8, 16).mapToObj(i -> GeneratedImage.of(1, i).category()))
                .isEqualTo(GeneratedImage.CATEGORIES);
    }

    @Test
    void blankImagesOfAnySizeGiveCounts() {
        double[][][] responses = SimulatedRecordings.simulate(
                        1, 2, i -> RgbImage.createBlack(1 + 200 * i, 3), Progress.NONE)
                .responses();

        assertThat(responses[1][0]).hasSize(SimulatedRecordings.NEUROIDS.size());
        assertThat(Arrays.stream(responses[1][0])).allMatch(count -> count >= 0 && count < 40);
    }
}
