package org.ventral.core.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DataFormatException;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * Decodes image files to RGB, and encodes RGB as PNG. Safe on any thread.
 *
 * <p>The pixels are those that an image viewer displays: the EXIF or TIFF orientation is applied, and alpha is
 * composited over {@link RgbImage#BACKGROUND_GREY}. Colour profiles and gamma are not applied, as in Pillow. Files with 16
 * or more bits per sample that belong to a set are decoded by {@link SharedScale}.
 */
public final class ImageCodec {
    /** A larger image is refused before any memory is allocated for it. */
    public static final long MAX_PIXEL_COUNT = 64_000_000;

    private ImageCodec() {}

    private interface Decoder<T> {
        T decode() throws IOException, DataFormatException;
    }

    public static RgbImage decode(byte[] file) {
        return translateErrors(() -> {
            if (JpegDecoder.hasSignature(file)) {
                return JpegDecoder.decode(file);
            } else if (PngFile.hasSignature(file)) {
                return PngFile.parse(file).decode();
            } else if (TiffDecoder.hasSignature(file)) {
                return new TiffDecoder(file).readPixels().toImage();
            } else if (GifDecoder.hasSignature(file)) {
                return GifDecoder.readPixels(file).toImage();
            }
            return JdkImageReaders.read(
                    file, reader -> DecodedRaster.of(reader.read(0)).toImage());
        });
    }

    /**
     * Throws as {@link #decode} would, and also on an animated PNG, which saved tables may contain. A PNG is verified
     * by its checksums, without decoding.
     */
    public static void checkDecodable(byte[] file) {
        if (PngFile.hasSignature(file)) {
            checkFrameCount(translateErrors(() -> PngFile.parse(file)).frameCount());
        } else {
            decode(file);
        }
    }

    /** Empty unless {@code file} has 16 or more bits per sample. */
    static Optional<DecodedRaster> readIfHighDepth(byte[] file) {
        return translateErrors(() -> {
            if (PngFile.hasSignature(file)) {
                PngFile png = PngFile.parse(file);
                checkFrameCount(png.frameCount());
                return png.isHighDepth() ? Optional.of(png.readPixels()) : Optional.empty();
            } else if (TiffDecoder.hasSignature(file)) {
                TiffDecoder tiff = new TiffDecoder(file);
                return tiff.isHighDepth() ? Optional.of(tiff.readPixels()) : Optional.empty();
            }
            return Optional.empty();
        });
    }

    public static byte[] encodePng(RgbImage image) {
        return PngEncoder.encodeImage(image);
    }

    /**
     * Encodes a figure at 300 dpi.
     *
     * @param image of type {@code TYPE_INT_RGB}
     * @param chunks additional chunks, by their four-letter type
     */
    public static byte[] encodeFigurePng(BufferedImage image, Map<String, byte[]> chunks) {
        return PngEncoder.encodeFigure(image, chunks);
    }

    /** The data of a PNG's first chunk of {@code type}. ImageIO would inflate untrusted text chunks without a limit. */
    public static Optional<byte[]> findPngChunk(byte[] file, String type) {
        return PngFile.findChunk(file, type);
    }

    /** Returns the JPEG {@code file} without any metadata except its orientation. Empty for any other format. */
    public static Optional<byte[]> stripJpegMetadata(byte[] file) {
        return JpegDecoder.hasSignature(file) ? Optional.of(JpegDecoder.stripMetadata(file)) : Optional.empty();
    }

    public static void checkSize(long width, long height) {
        if (width * height > MAX_PIXEL_COUNT) {
            throw new InputException("The image has " + width + " x " + height + " pixels, and the limit is "
                    + MAX_PIXEL_COUNT / 1_000_000 + " million. Scale it down.");
        }
    }

    static void checkFrameCount(int frameCount) {
        if (frameCount > 1) {
            throw new InputException(
                    "The file has " + frameCount + " pages or frames. Save each stimulus as a file of its own.");
        }
    }

    static InputException createUnsupportedError(String format, String feature) {
        return new InputException(
                "The image uses an unsupported " + format + " feature: " + feature + ". Convert it to PNG.");
    }

    private static <T> T translateErrors(Decoder<T> decoder) {
        try {
            return decoder.decode();
        } catch (InputException e) {
            throw e;
        } catch (IOException | DataFormatException | RuntimeException e) {
            // The JDK's readers throw various unchecked exceptions on corrupt files.
            throw new InputException("The image is damaged or truncated. Replace or remove it.", e);
        }
    }
}
