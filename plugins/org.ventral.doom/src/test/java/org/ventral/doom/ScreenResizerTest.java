package org.ventral.doom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.RgbImage;

class ScreenResizerTest {
    private final ScreenResizer resizer = new ScreenResizer();
    private final RgbImage screen = RgbImage.createBlack(DoomEngine.SCREEN_WIDTH, DoomEngine.SCREEN_HEIGHT);

    /** 50 screens give each two-tap kernel each pair of bytes about nine times on average, rounding ties included. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noiseMatchesGeneralResizer(boolean isSaturated) {
        Random random = new Random(1);
        for (int screenIndex = 0; screenIndex < 50; screenIndex++) {
            random.nextBytes(screen.rgb());
            for (int i = 0; isSaturated && i < screen.rgb().length; i++) {
                screen.rgb()[i] = (byte) (screen.rgb()[i] < 0 ? 255 : 0);
            }

            resizer.resize(screen);

            assertThat(resizer.getFrame().rgb())
                    .isEqualTo(screen.resize(DoomGame.FRAME_SIZE, DoomGame.FRAME_SIZE)
                            .rgb());
        }
    }
}
