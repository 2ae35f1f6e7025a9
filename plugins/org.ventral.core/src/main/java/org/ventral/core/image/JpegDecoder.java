package org.ventral.core.image;

import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.RgbImage;

/**
 * Decodes JPEG with the JDK's reader, after stripping the metadata segments: the reader would apply a colour profile,
 * and it rejects many valid files because of their metadata.
 */
final class JpegDecoder {
    static final String EXIF_PREFIX = "Exif\0\0";

    private static final int START_OF_SCAN = 0xDA;
    private static final int JFIF = 0xE0;
    private static final int EXIF = 0xE1;
    private static final int ADOBE = 0xEE;
    private static final int ADOBE_TRANSFORM_OFFSET = 15;
    private static final int ADOBE_YCCK = 2;
    private static final int EXIF_SEGMENT_BYTES = 36;

    /** By start-of-frame marker. */
    private static final Map<Integer, String> UNSUPPORTED_CODINGS =
            Map.of(0xC3, "lossless coding", 0xC9, "arithmetic coding", 0xCA, "arithmetic coding", 0xF7, "JPEG-LS");

    private final ByteArrayOutputStream stripped;
    private int componentCount;
    private int transform;
    private ExifOrientation orientation = ExifOrientation.IDENTITY;

    private JpegDecoder(byte[] file) {
        stripped = new ByteArrayOutputStream(file.length);
        stripped.write(file, 0, 2);
        int offset = 2;
        while (file[offset] != (byte) 0xFF || (file[offset + 1] & 0xFF) != START_OF_SCAN) {
            int marker = file[offset + 1] & 0xFF;
            if (file[offset] != (byte) 0xFF || marker == 0xFF || marker == 0) {
                offset++; // Padding between segments.
                continue;
            }
            int length = 2 + ((file[offset + 2] & 0xFF) << 8 | file[offset + 3] & 0xFF);
            if (marker == ADOBE && length > ADOBE_TRANSFORM_OFFSET) {
                transform = file[offset + ADOBE_TRANSFORM_OFFSET];
            } else if (marker >= 0xC0 && marker <= 0xC2) {
                componentCount = file[offset + 9];
                if (file[offset + 4] != Byte.SIZE) {
                    throw ImageCodec.createUnsupportedError("JPEG", file[offset + 4] + "-bit samples");
                }
            } else if (UNSUPPORTED_CODINGS.containsKey(marker)) {
                throw ImageCodec.createUnsupportedError("JPEG", UNSUPPORTED_CODINGS.get(marker));
            } else if (marker == EXIF && orientation == ExifOrientation.IDENTITY) {
                ByteBuffer segment =
                        ByteBuffer.wrap(file, offset + 4, length - 4).slice();
                orientation = hasExifPrefix(segment) ? ExifOrientation.parseExif(segment) : orientation;
            }
            if (marker <= JFIF || marker == ADOBE) {
                stripped.write(file, offset, length);
            }
            offset += length;
        }
        stripped.write(file, offset, file.length - offset);
    }

    static boolean hasSignature(byte[] file) {
        return file.length > 2 && file[0] == (byte) 0xFF && file[1] == (byte) 0xD8;
    }

    static boolean hasExifPrefix(ByteBuffer segment) {
        ByteBuffer prefix = StandardCharsets.US_ASCII.encode(EXIF_PREFIX);
        return segment.limit() >= prefix.limit()
                && segment.slice(0, prefix.limit()).equals(prefix);
    }

    /** Of the metadata only the orientation is kept, in a new EXIF segment. */
    static byte[] stripMetadata(byte[] file) {
        JpegDecoder jpeg = new JpegDecoder(file);
        byte[] strippedBytes = jpeg.stripped.toByteArray();
        if (jpeg.orientation == ExifOrientation.IDENTITY) {
            return strippedBytes;
        }
        ByteBuffer segment = ByteBuffer.allocate(EXIF_SEGMENT_BYTES);
        segment.put((byte) 0xFF).put((byte) EXIF).putShort((short) (EXIF_SEGMENT_BYTES - 2));
        // A big-endian TIFF header, the offset of its directory, and the directory's entry count.
        segment.put((EXIF_PREFIX + "MM\0*").getBytes(StandardCharsets.US_ASCII))
                .putInt(8)
                .putShort((short) 1);
        segment.putShort((short) ExifOrientation.TAG);
        TiffDirectory.readFirst(segment.slice(4 + EXIF_PREFIX.length(), EXIF_SEGMENT_BYTES - 4 - EXIF_PREFIX.length()))
                .setValue(ExifOrientation.TAG, jpeg.orientation.getTagValue());
        // A JFIF segment must remain the first.
        int index = strippedBytes[3] == (byte) JFIF
                ? 4 + ByteBuffer.wrap(strippedBytes).getChar(4)
                : 2;
        return ArrayUtils.insert(index, strippedBytes, segment.array());
    }

    static RgbImage decode(byte[] file) throws IOException {
        JpegDecoder jpeg = new JpegDecoder(file);
        return JdkImageReaders.read(jpeg.stripped.toByteArray(), reader -> {
            // On missing data the reader only warns, and fills the rest of the image with grey.
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
            RgbImage image = jpeg.componentCount == 4
                    ? jpeg.convertCmyk(reader.readRaster(0, null))
                    : DecodedRaster.of(reader.read(0)).toImage();
            for (String warning : warnings) {
                if (warning.contains("Truncated") || (warning.contains("Corrupt") && !warning.contains("extraneous"))) {
                    throw new IOException(warning);
                }
            }
            return jpeg.orientation.applyTo(image);
        });
    }

    /** CMYK is stored inverted, by Photoshop's convention. YCCK encodes the C, M and Y channels as if they were RGB. */
    private RgbImage convertCmyk(Raster raster) {
        RgbImage image = RgbImage.createBlack(raster.getWidth(), raster.getHeight());
        int[] row = new int[4 * image.width()];
        int out = 0;
        for (int y = 0; y < image.height(); y++) {
            raster.getPixels(0, y, image.width(), 1, row);
            for (int offset = 0; offset < row.length; offset += 4) {
                if (transform == ADOBE_YCCK) {
                    int luma = row[offset];
                    int blue = row[offset + 1] - 128;
                    int red = row[offset + 2] - 128;
                    row[offset] = invertLevel(luma + 1.402 * red);
                    row[offset + 1] = invertLevel(luma - 0.344136 * blue - 0.714136 * red);
                    row[offset + 2] = invertLevel(luma + 1.772 * blue);
                }
                for (int channel = 0; channel < 3; channel++) {
                    image.rgb()[out++] = DecodedRaster.multiplyTransmittances(row[offset + channel], row[offset + 3]);
                }
            }
        }
        return image;
    }

    private static int invertLevel(double level) {
        return 255 - (int) Math.max(0, Math.min(255, Math.round(level)));
    }
}
