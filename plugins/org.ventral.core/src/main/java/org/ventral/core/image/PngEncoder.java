package org.ventral.core.image;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import org.ventral.core.RgbImage;

/** Encodes 8-bit PNG with a fixed row filter. ImageIO's start-up and filter search take longer than drawing a chart. */
final class PngEncoder {
    private static final int PIXELS_PER_METRE_AT_300_DPI = 11_811;
    private static final byte UNIT_METRE = 1;
    private static final int FIGURE_COMPRESSION_LEVEL = 3;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    /** Starts a file with its signature and header. */
    PngEncoder(int width, int height, byte colorType) {
        file.writeBytes(PngFile.SIGNATURE);
        ByteBuffer header = ByteBuffer.allocate(PngFile.HEADER_BYTES);
        addChunk(
                "IHDR",
                header.putInt(width)
                        .putInt(height)
                        .put((byte) Byte.SIZE)
                        .put(colorType)
                        .array());
    }

    /** Uses the Up filter and the fastest compression, because tables store every generated image as PNG. */
    static byte[] encodeImage(RgbImage image) {
        int rowLength = 3 * image.width();
        byte[] rgb = image.rgb();
        byte[] rows = new byte[(rowLength + 1) * image.height()];
        for (int y = 0; y < image.height(); y++) {
            int offset = (rowLength + 1) * y + 1;
            rows[offset - 1] = PngFile.UP;
            System.arraycopy(rgb, rowLength * y, rows, offset, rowLength);
            for (int i = 0; y > 0 && i < rowLength; i++) {
                rows[offset + i] -= rgb[rowLength * (y - 1) + i];
            }
        }
        return new PngEncoder(image.width(), image.height(), PngFile.RGB)
                .addRows(rows, Deflater.BEST_SPEED)
                .finish();
    }

    /** Uses no filter, because figures consist of uniform areas. */
    static byte[] encodeFigure(BufferedImage image, Map<String, byte[]> chunks) {
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        int width = image.getWidth();
        byte[] rows = new byte[image.getHeight() * (1 + 3 * width)];
        for (int y = 0; y < image.getHeight(); y++) {
            unpackRow(pixels, y * width, rows, y * (1 + 3 * width) + 1, width);
        }
        ByteBuffer density = ByteBuffer.allocate(2 * Integer.BYTES + 1)
                .putInt(PIXELS_PER_METRE_AT_300_DPI)
                .putInt(PIXELS_PER_METRE_AT_300_DPI)
                .put(UNIT_METRE);
        PngEncoder encoder = new PngEncoder(width, image.getHeight(), PngFile.RGB);
        encoder.addChunk("pHYs", density.array());
        encoder.addRows(rows, FIGURE_COMPRESSION_LEVEL);
        new TreeMap<>(chunks).forEach(encoder::addChunk);
        return encoder.finish();
    }

    /** Each of {@code rows} is its filter type followed by its filtered samples. */
    PngEncoder addRows(byte[] rows, int compressionLevel) {
        Deflater deflater = new Deflater(compressionLevel);
        try {
            deflater.setInput(rows);
            deflater.finish();
            ByteArrayOutputStream compressed = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 16];
            while (!deflater.finished()) {
                compressed.write(buffer, 0, deflater.deflate(buffer));
            }
            addChunk("IDAT", compressed.toByteArray());
            return this;
        } finally {
            deflater.end();
        }
    }

    byte[] finish() {
        addChunk("IEND", new byte[0]);
        return file.toByteArray();
    }

    private void addChunk(String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(PngFile.CHUNK_OVERHEAD_BYTES + data.length);
        chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        file.writeBytes(chunk.putInt(PngFile.computeCrc(chunk.slice(4, 4 + data.length)))
                .array());
    }

    private static void unpackRow(int[] pixels, int pixelOffset, byte[] rows, int rowOffset, int width) {
        for (int x = 0; x < width; x++) {
            int pixel = pixels[pixelOffset + x];
            rows[rowOffset + 3 * x] = (byte) (pixel >> 16);
            rows[rowOffset + 3 * x + 1] = (byte) (pixel >> 8);
            rows[rowOffset + 3 * x + 2] = (byte) pixel;
        }
    }
}
