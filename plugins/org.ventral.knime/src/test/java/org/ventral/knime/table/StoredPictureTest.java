package org.ventral.knime.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.ventral.node.api.Picture;

class StoredPictureTest {
    /** One pixel, as a PNG. */
    private static final String SAVED_BY_FORMAT_1 =
            "01" + "00000045" + "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
                    + "0000000c49444154780163e2129103000070003f9446a4c60000000049454e44ae426082";

    @Test
    void readsFormatVersion1() throws IOException {
        assertThat(readPicture(HexFormat.of().parseHex(SAVED_BY_FORMAT_1))
                        .toImage()
                        .rgb())
                .containsExactly(10, 20, 30);
    }

    @Test
    void jpegKeepsPixelsAndDropsExif() throws IOException {
        BufferedImage pixels = new BufferedImage(8, 8, BufferedImage.TYPE_3BYTE_BGR);
        pixels.setRGB(2, 3, 0xC04080);
        var jpeg = new ByteArrayOutputStream();
        ImageIO.write(pixels, "jpeg", jpeg);
        String exif = new String(HexFormat.of().parseHex("ffe1000a"), ISO_8859_1) + "by Alice";
        Picture photograph = Picture.ofEncoded(new StringBuilder(jpeg.toString(ISO_8859_1))
                .insert(2, exif)
                .toString()
                .getBytes(ISO_8859_1));

        var saved = new ByteArrayOutputStream();
        StoredPicture.write(photograph.toBytesWithoutMetadata(), new DataOutputStream(saved));

        assertThat(saved.toString(ISO_8859_1)).doesNotContain("Alice");
        assertThat(readPicture(saved.toByteArray()).toImage().rgb())
                .isEqualTo(photograph.toImage().rgb());
    }

    @Test
    void rejectsNewerFormatVersion() {
        assertThatIOException()
                .isThrownBy(() -> readPicture(new byte[] {2, 0, 0, 0, 0}))
                .withMessageContaining("newer Ventral");
    }

    private static Picture readPicture(byte[] saved) throws IOException {
        return StoredPicture.read(new DataInputStream(new ByteArrayInputStream(saved)));
    }
}
