package org.ventral.core.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.ventral.core.RgbImage;

/**
 * A PNG file with verified checksums, which the JDK's reader ignores. Nearly all stimuli are 8-bit and not interlaced;
 * those are decoded here, directly to RGB, which for RGB files is about 1.5 times as fast as the JDK.
 *
 * @param channelCount bytes per pixel, or 0 if the JDK decodes the file
 * @param colorKey the samples of the transparent colour of a grey or RGB image, or empty
 */
record PngFile(
        byte[] file,
        int width,
        int height,
        int channelCount,
        List<ByteBuffer> data,
        int[] colorKey,
        ExifOrientation orientation,
        int frameCount) {
    static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final int IHDR = 0x49484452;
    private static final int IDAT = 0x49444154;
    private static final int IEND = 0x49454E44;
    private static final int TRNS = 0x74524E53;
    private static final int EXIF = 0x65584966;
    private static final int ACTL = 0x6163544C;
    static final int HEADER_BYTES = 13;
    private static final int BIT_DEPTH_INDEX = 24;

    /** A chunk's length, type and checksum. */
    static final int CHUNK_OVERHEAD_BYTES = 12;

    private static final byte GREY = 0;
    static final byte RGB = 2;
    private static final int[] CHANNELS_BY_COLOUR_TYPE = {1, 0, 3, 0, 2, 0, 4};

    private static final byte NONE = 0;
    private static final byte SUB = 1;
    static final byte UP = 2;
    private static final byte AVERAGE = 3;
    private static final byte PAETH = 4;

    static boolean hasSignature(byte[] file) {
        return Arrays.equals(Arrays.copyOf(file, SIGNATURE.length), SIGNATURE);
    }

    static PngFile parse(byte[] file) throws DataFormatException {
        ByteBuffer in = ByteBuffer.wrap(file);
        List<ByteBuffer> data = new ArrayList<>();
        ByteBuffer transparency = ByteBuffer.allocate(0);
        ExifOrientation orientation = ExifOrientation.IDENTITY;
        int frameCount = 1;
        int type = 0;
        for (int offset = SIGNATURE.length; type != IEND; offset += CHUNK_OVERHEAD_BYTES + in.getInt(offset)) {
            int remainingBytes = file.length - offset - CHUNK_OVERHEAD_BYTES;
            int length = remainingBytes < 0 ? -1 : in.getInt(offset);
            checkFormat(length >= 0 && length <= remainingBytes, "a chunk is truncated");
            type = in.getInt(offset + 4);
            checkFormat(offset > SIGNATURE.length || (type == IHDR && length == HEADER_BYTES), "no header");
            if (type == IHDR || type == IDAT) {
                checkFormat(
                        computeCrc(in.slice(offset + 4, length + 4)) == in.getInt(offset + 8 + length),
                        "wrong checksum");
            }
            ByteBuffer content = in.slice(offset + 8, length);
            switch (type) {
                case IDAT -> data.add(content);
                case TRNS -> transparency = content;
                case EXIF -> orientation = ExifOrientation.parseExif(content);
                case ACTL -> frameCount = content.getInt(0);
                default -> {}
            }
        }
        ByteBuffer header = in.slice(SIGNATURE.length + 8, HEADER_BYTES);
        int width = header.getInt(0);
        int height = header.getInt(4);
        int colourType = header.get(9) & 0xFF;
        checkFormat(width > 0 && height > 0 && colourType < CHANNELS_BY_COLOUR_TYPE.length, "bad header");
        checkFormat(!data.isEmpty(), "no pixels");
        ImageCodec.checkSize(width, height);
        int keyLength = colourType == GREY || colourType == RGB ? CHANNELS_BY_COLOUR_TYPE[colourType] : 0;
        int[] colorKey = transparency.limit() == Short.BYTES * keyLength
                ? transparency.asCharBuffer().chars().toArray()
                : new int[0];
        boolean isDirectlyDecodable = header.get(8) == 8 && header.get(12) == 0 && colorKey.length == 0;
        int channelCount = isDirectlyDecodable ? CHANNELS_BY_COLOUR_TYPE[colourType] : 0;
        return new PngFile(file, width, height, channelCount, data, colorKey, orientation, frameCount);
    }

    boolean isHighDepth() {
        return file[BIT_DEPTH_INDEX] == Short.SIZE;
    }

    /** The JDK applies a palette's transparency, but skips a colour key together with the other metadata. */
    DecodedRaster readPixels() throws IOException {
        BufferedImage image = JdkImageReaders.read(file, reader -> reader.read(0));
        return new DecodedRaster(
                image, DecodedRaster.Layout.of(image.getColorModel()), colorKey, isHighDepth(), orientation);
    }

    RgbImage decode() throws IOException, DataFormatException {
        if (channelCount == 0) {
            return readPixels().toImage();
        }
        // Each row is its filter byte followed by its pixels. A row of zeros precedes the first.
        int stride = 1 + channelCount * width;
        byte[] rows = new byte[stride * (height + 1)];
        inflate(rows, stride);
        RgbImage image = RgbImage.createBlack(width, height);
        for (int y = 0; y < height; y++) {
            int start = stride * (y + 1) + 1;
            unfilter(rows, start, stride);
            toRgb(rows, start, image.rgb(), 3 * width * y);
        }
        return orientation.applyTo(image);
    }

    private void inflate(byte[] rows, int from) throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            Iterator<ByteBuffer> chunks = data.iterator();
            for (int offset = from;
                    offset < rows.length;
                    offset += inflater.inflate(rows, offset, rows.length - offset)) {
                checkFormat(!inflater.finished() && !inflater.needsDictionary(), "too few pixels");
                if (inflater.needsInput()) {
                    checkFormat(chunks.hasNext(), "too few pixels");
                    inflater.setInput(chunks.next().duplicate());
                }
            }
        } finally {
            inflater.end();
        }
    }

    private void unfilter(byte[] rows, int start, int stride) throws DataFormatException {
        int end = start + stride - 1;
        switch (rows[start - 1]) {
            case NONE -> {}
            case SUB -> {
                for (int offset = start + channelCount; offset < end; offset++) {
                    rows[offset] += rows[offset - channelCount];
                }
            }
            case UP -> {
                for (int offset = start; offset < end; offset++) {
                    rows[offset] += rows[offset - stride];
                }
            }
            case AVERAGE -> {
                for (int offset = start; offset < end; offset++) {
                    int left = offset < start + channelCount ? 0 : rows[offset - channelCount] & 0xFF;
                    rows[offset] += (byte) ((left + (rows[offset - stride] & 0xFF)) >> 1);
                }
            }
            case PAETH -> unfilterPaeth(rows, start, stride);
            default -> throw new DataFormatException("unknown filter");
        }
    }

    /** Selects the predictor with bit masks, because on photographs a branch here is unpredictable. */
    private void unfilterPaeth(byte[] rows, int start, int stride) {
        for (int offset = start; offset < start + channelCount; offset++) {
            rows[offset] += rows[offset - stride];
        }
        for (int offset = start + channelCount; offset < start + stride - 1; offset++) {
            int left = rows[offset - channelCount] & 0xFF;
            int above = rows[offset - stride] & 0xFF;
            int corner = rows[offset - stride - channelCount] & 0xFF;
            int fromLeft = Math.abs(above - corner);
            int fromAbove = Math.abs(left - corner);
            int fromCorner = Math.abs(left + above - 2 * corner);
            int nearer = left ^ ((left ^ above) & ((fromAbove - fromLeft) >> 31));
            int nearest = nearer ^ ((nearer ^ corner) & ((fromCorner - Math.min(fromLeft, fromAbove)) >> 31));
            rows[offset] += (byte) nearest;
        }
    }

    private void toRgb(byte[] rows, int start, byte[] rgb, int out) {
        if (channelCount == 3) {
            System.arraycopy(rows, start, rgb, out, 3 * width);
            return;
        }
        if (channelCount == 1) {
            for (int i = 0; i < 3 * width; i++) {
                rgb[out + i] = rows[start + i / 3];
            }
            return;
        }
        double[] samples = new double[channelCount * width];
        Arrays.setAll(samples, i -> rows[start + i] & 0xFF);
        SampleScale.UINT8.writeRgb(samples, channelCount, false, rgb, out);
    }

    /** The data of the first complete chunk of {@code type}. Checksums are not verified. */
    static Optional<byte[]> findChunk(byte[] file, String type) {
        int offset = SIGNATURE.length;
        while (offset <= file.length - CHUNK_OVERHEAD_BYTES) {
            int length = ByteBuffer.wrap(file).getInt(offset);
            if (length < 0 || length > file.length - CHUNK_OVERHEAD_BYTES - offset) {
                break;
            }
            if (type.equals(new String(file, offset + 4, 4, StandardCharsets.US_ASCII))) {
                return Optional.of(Arrays.copyOfRange(file, offset + 8, offset + 8 + length));
            }
            offset += CHUNK_OVERHEAD_BYTES + length;
        }
        return Optional.empty();
    }

    static int computeCrc(ByteBuffer bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private static void checkFormat(boolean condition, String message) throws DataFormatException {
        if (!condition) {
            throw new DataFormatException(message);
        }
    }
}
