package org.ventral.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.format.VentralZipFormat;

class PixelModelTest {
    @Test
    void modelStoredInFormat1Opens() throws Exception {
        Path file = Path.of(getClass().getResource("pixels-format1.zip").toURI());
        assertThat(new VentralZipFormat(List.of()).read(file)).isEqualTo(new PixelModel());
    }

    private static final BackendSelector BACKENDS = new BackendSelector(List.of(), BackendSelector.AUTO);
    /** Each checksum is that of Pillow's {@code image.resize((256, 256)).tobytes()}, which Brain-Score's baseline is. */
    @ParameterizedTest
    @CsvSource({"40, 30, 361035810", "256, 256, 3888237783", "611, 300, 131156535"})
    void valuesAndOrderEqualBrainScores(int width, int height, long expectedChecksum) throws IOException {
        RgbImage image = RgbImage.createBlack(width, height);
        for (int i = 0; i < image.rgb().length; i++) {
            image.rgb()[i] = (byte) ((long) i * i / 7);
        }
        Model model = new PixelModel();
        CRC32 checksum = new CRC32();
        try (InferenceSession session =
                model.getVersions().getFirst().sessionFactory().openSession(BACKENDS, model.getLayerNames())) {
            session.run(1, _ -> image, (_, _, activation) -> {
                for (float value : activation.values()) {
                    checksum.update((int) value);
                }
            });
        }
        assertThat(checksum.getValue()).isEqualTo(expectedChecksum);
    }
}
