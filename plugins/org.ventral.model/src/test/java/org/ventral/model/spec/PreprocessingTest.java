package org.ventral.model.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.core.RgbImage;

class PreprocessingTest {
    private static final Preprocessing STACKED =
            Preprocessing.createByteRange(2, 1, 3).withFrameCount(2);
    private static final RgbImage OLDER = new RgbImage(2, 1, new byte[] {1, 2, 3, 4, 5, 6});
    private static final RgbImage NEWER = new RgbImage(2, 1, new byte[] {11, 12, 13, 14, 15, 16});

    @Test
    void stackedChannelsAreOrderedByFrameThenColor() {
        assertThat(STACKED.apply(List.of(OLDER, NEWER), false))
                .containsExactly(1, 4, 2, 5, 3, 6, 11, 14, 12, 15, 13, 16);
        assertThat(STACKED.apply(List.of(OLDER, NEWER), true))
                .containsExactly(1, 2, 3, 11, 12, 13, 4, 5, 6, 14, 15, 16);
    }

    @Test
    void stillImageIsRepeatedThroughStack() {
        assertThat(STACKED.apply(OLDER, false)).containsExactly(1, 4, 2, 5, 3, 6, 1, 4, 2, 5, 3, 6);
    }
}
