package org.ventral.core.image;

import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_DEFLATE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_LZW;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_NONE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_PACKBITS;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_ZLIB;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.EXTRA_SAMPLES_ASSOCIATED_ALPHA;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.EXTRA_SAMPLES_UNASSOCIATED_ALPHA;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.NEW_SUBFILE_TYPE_REDUCED_RESOLUTION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_CMYK;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_RGB;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_WHITE_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_Y_CB_CR;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PREDICTOR_HORIZONTAL_DIFFERENCING;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PREDICTOR_NONE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_UNDEFINED;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_COMPRESSION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_EXTRA_SAMPLES;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_NEW_SUBFILE_TYPE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_PREDICTOR;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_SAMPLE_FORMAT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_TILE_WIDTH;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ventral.core.InputException;

/** Decodes TIFF with the JDK's reader, after rejecting by name each feature that it would fail on or misread. */
final class TiffDecoder {
    private static final Set<Integer> SIGNATURES = Set.of(0x49492A00, 0x4D4D002A);
    private static final Set<Integer> BIG_TIFF_SIGNATURES = Set.of(0x49492B00, 0x4D4D002B);
    private static final Map<Integer, String> COMPRESSION_NAMES = Map.of(
            34712, "JPEG 2000", 34887, "LERC", 34925, "LZMA", 50000, "Zstandard", 50001, "WebP", 50002, "JPEG XL");
    private static final Map<Integer, String> PHOTOMETRIC_NAMES =
            Map.of(8, "CIELAB", 9, "ICCLAB", 32803, "colour filter array", 32845, "LogLuv", 34892, "linear raw");

    private final byte[] file;
    private final TiffDirectory directory;
    private final int bitDepth;
    private final int sampleCount;
    private final int sampleFormat;
    private final int photometric;

    /** Copies {@code original}, because {@link #readPixels} overwrites tags. */
    TiffDecoder(byte[] original) {
        if (BIG_TIFF_SIGNATURES.contains(ByteBuffer.wrap(original).getInt())) {
            throw createUnsupportedError("BigTIFF");
        }
        file = original.clone();
        directory = TiffDirectory.readFirst(ByteBuffer.wrap(file));
        bitDepth = directory.getValue(TAG_BITS_PER_SAMPLE, 1);
        sampleCount = directory.getValue(TAG_SAMPLES_PER_PIXEL, 1);
        sampleFormat = directory.getValue(TAG_SAMPLE_FORMAT, SAMPLE_FORMAT_UNSIGNED_INTEGER);
        photometric = directory.getValue(
                TAG_PHOTOMETRIC_INTERPRETATION,
                sampleCount < 3 ? PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO : PHOTOMETRIC_INTERPRETATION_RGB);
    }

    static boolean hasSignature(byte[] file) {
        int signature = file.length < Integer.BYTES ? 0 : ByteBuffer.wrap(file).getInt();
        return SIGNATURES.contains(signature) || BIG_TIFF_SIGNATURES.contains(signature);
    }

    boolean isHighDepth() {
        return bitDepth >= Short.SIZE && photometric != PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR;
    }

    DecodedRaster readPixels() throws IOException {
        ImageCodec.checkFrameCount(countPages());
        checkSampleFormat();
        DecodedRaster.Layout layout = readLayout();
        int predictor = readPredictor();
        // The JDK reverses differencing only in 8-bit samples.
        boolean isDifferenced = predictor == PREDICTOR_HORIZONTAL_DIFFERENCING && bitDepth != Byte.SIZE;
        if (isDifferenced) {
            directory.setValue(TAG_PREDICTOR, PREDICTOR_NONE);
        }
        // The JDK would invert alpha too, and would invert 10-bit samples as if they had 16 bits.
        if (layout.isInverted()) {
            directory.setValue(TAG_PHOTOMETRIC_INTERPRETATION, PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO);
        }
        BufferedImage image = JdkImageReaders.read(file, reader -> reader.read(0));
        if (isDifferenced) {
            reverseDifferencing(image.getRaster());
        }
        return new DecodedRaster(image, layout, new int[0], isHighDepth(), ExifOrientation.readFrom(directory));
    }

    /** Thumbnails and pyramid levels after the first image are not pages. */
    private int countPages() {
        Set<Integer> visitedOffsets = new HashSet<>(Set.of(directory.offset()));
        int pageCount = 1;
        Optional<TiffDirectory> next = directory.findNext();
        while (next.isPresent() && visitedOffsets.add(next.get().offset())) {
            if ((next.get().getValue(TAG_NEW_SUBFILE_TYPE, 0) & NEW_SUBFILE_TYPE_REDUCED_RESOLUTION) == 0) {
                pageCount++;
            }
            next = next.get().findNext();
        }
        return pageCount;
    }

    private void checkSampleFormat() {
        switch (sampleFormat) {
            case SAMPLE_FORMAT_UNSIGNED_INTEGER, SAMPLE_FORMAT_UNDEFINED ->
                requireSupported(bitDepth <= 16, "unsigned " + bitDepth + "-bit samples");
            case SAMPLE_FORMAT_SIGNED_INTEGER ->
                requireSupported(bitDepth == 16 || bitDepth == 32, "signed " + bitDepth + "-bit samples");
            case SAMPLE_FORMAT_FLOATING_POINT ->
                requireSupported(bitDepth == 32 || bitDepth == 64, bitDepth + "-bit floating-point samples");
            default -> throw createUnsupportedError("sample format " + sampleFormat);
        }
    }

    private DecodedRaster.Layout readLayout() {
        int colorCount = switch (photometric) {
            case PHOTOMETRIC_INTERPRETATION_WHITE_IS_ZERO,
                    PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO,
                    PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR -> 1;
            case PHOTOMETRIC_INTERPRETATION_RGB, PHOTOMETRIC_INTERPRETATION_Y_CB_CR -> 3;
            case PHOTOMETRIC_INTERPRETATION_CMYK -> 4;
            default ->
                throw createUnsupportedError(formatValue("photometric interpretation", photometric, PHOTOMETRIC_NAMES));
        };
        int extraSample = directory.getValue(TAG_EXTRA_SAMPLES, EXTRA_SAMPLES_UNASSOCIATED_ALPHA);
        boolean isPremultiplied = extraSample == EXTRA_SAMPLES_ASSOCIATED_ALPHA;
        boolean hasAlpha =
                sampleCount > colorCount && (isPremultiplied || extraSample == EXTRA_SAMPLES_UNASSOCIATED_ALPHA);
        // Further channels beside RGB are not displayed. Beside grey, any of them may be the image.
        requireSupported(
                colorCount == 3 ? sampleCount >= 3 : sampleCount == colorCount + (hasAlpha ? 1 : 0),
                sampleCount + " channels that are not RGB");
        requireSupported(colorCount != 4 || (bitDepth == Byte.SIZE && !hasAlpha), "CMYK with alpha or over 8 bits");
        requireSupported(photometric != PHOTOMETRIC_INTERPRETATION_PALETTE_COLOR || !hasAlpha, "palette with alpha");
        return new DecodedRaster.Layout(
                colorCount, hasAlpha, isPremultiplied, photometric == PHOTOMETRIC_INTERPRETATION_WHITE_IS_ZERO);
    }

    /** Also checks the compression. Only LZW and Deflate use a predictor. */
    private int readPredictor() {
        int compression = directory.getValue(TAG_COMPRESSION, COMPRESSION_NONE);
        if (compression != COMPRESSION_LZW && compression != COMPRESSION_ZLIB && compression != COMPRESSION_DEFLATE) {
            requireSupported(
                    compression < COMPRESSION_ZLIB || compression == COMPRESSION_PACKBITS,
                    formatValue("compression", compression, COMPRESSION_NAMES));
            return PREDICTOR_NONE;
        }
        int predictor = directory.getValue(TAG_PREDICTOR, PREDICTOR_NONE);
        boolean isWholeBytes = bitDepth % Byte.SIZE == 0 && sampleFormat != SAMPLE_FORMAT_FLOATING_POINT;
        requireSupported(
                predictor == PREDICTOR_NONE || (predictor == PREDICTOR_HORIZONTAL_DIFFERENCING && isWholeBytes),
                formatValue("predictor", predictor, Map.of(2, "horizontal", 3, "floating point")));
        return predictor;
    }

    /** Each row of a strip or tile stores its first pixel and then differences. Sums wrap at the sample size. */
    private void reverseDifferencing(WritableRaster raster) {
        int tileSamples = sampleCount * directory.getValue(TAG_TILE_WIDTH, raster.getWidth());
        int[] row = new int[sampleCount * raster.getWidth()];
        for (int y = 0; y < raster.getHeight(); y++) {
            raster.getPixels(0, y, raster.getWidth(), 1, row);
            for (int i = 0; i < row.length; i++) {
                row[i] += i % tileSamples < sampleCount ? 0 : row[i - sampleCount];
            }
            raster.setPixels(0, y, raster.getWidth(), 1, row);
        }
    }

    private static String formatValue(String tag, int value, Map<Integer, String> names) {
        return tag + " " + value + (names.containsKey(value) ? " (" + names.get(value) + ")" : "");
    }

    private static void requireSupported(boolean isSupported, String feature) {
        if (!isSupported) {
            throw createUnsupportedError(feature);
        }
    }

    private static InputException createUnsupportedError(String feature) {
        return ImageCodec.createUnsupportedError("TIFF", feature);
    }
}
