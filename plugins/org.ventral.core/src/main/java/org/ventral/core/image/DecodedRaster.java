package org.ventral.core.image;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import org.ventral.core.RgbImage;

/**
 * The stored samples of a decoded image file. {@code getRGB} would treat grey as linear, and convert 128 to 188.
 *
 * @param colorKey the samples of the colour that is transparent, or empty
 * @param isHighDepth whether the samples have 16 or more bits, so that their scale depends on the set
 */
record DecodedRaster(
        BufferedImage image, Layout layout, int[] colorKey, boolean isHighDepth, ExifOrientation orientation) {
    private static final int CMYK_COLOR_COUNT = 4;

    /**
     * The meaning of a pixel's bands, unless it is a palette index. Bands after colour and alpha are ignored.
     *
     * @param colorCount 1 for grey, 3 for RGB or 4 for CMYK
     * @param isInverted whether 0 is white
     */
    record Layout(int colorCount, boolean hasAlpha, boolean isPremultiplied, boolean isInverted) {
        static Layout of(ColorModel model) {
            return new Layout(model.getNumColorComponents(), model.hasAlpha(), model.isAlphaPremultiplied(), false);
        }
    }

    /** An image of at most 8 bits per sample, without a colour key or an orientation. */
    static DecodedRaster of(BufferedImage image) {
        return new DecodedRaster(image, Layout.of(image.getColorModel()), new int[0], false, ExifOrientation.IDENTITY);
    }

    /** Converts one CMYK channel to RGB. Both levels are inverted: 255 means no ink. */
    static byte multiplyTransmittances(int colorLevel, int blackLevel) {
        return (byte) ((colorLevel * blackLevel + 127) / 255);
    }

    /** One of {@link DataBuffer}'s types. */
    int getSampleType() {
        return image.getRaster().getTransferType();
    }

    void addSamplesTo(SampleRange range) {
        for (int y = 0; y < image.getHeight(); y++) {
            range.addSamples(readRow(y), getChannelCount());
        }
    }

    /** Converts an image that belongs to no set. Unsigned 16-bit samples then have their full range. */
    RgbImage toImage() {
        if (!isHighDepth) {
            return toImage(SampleScale.UINT8);
        } else if (getSampleType() == DataBuffer.TYPE_USHORT) {
            return toImage(SampleScale.UINT16);
        }
        SampleRange range = new SampleRange();
        addSamplesTo(range);
        return toImage(range.inferScale());
    }

    RgbImage toImage(SampleScale scale) {
        if (image.getType() == BufferedImage.TYPE_3BYTE_BGR && colorKey.length == 0) {
            return orientation.applyTo(convertBgr(image.getRaster()));
        }
        SampleScale directedScale = layout.isInverted ? scale.swapBlackAndWhite() : scale;
        RgbImage stored = RgbImage.createBlack(image.getWidth(), image.getHeight());
        for (int y = 0; y < stored.height(); y++) {
            directedScale.writeRgb(
                    readRow(y), getChannelCount(), layout.isPremultiplied, stored.rgb(), 3 * stored.width() * y);
        }
        return orientation.applyTo(stored);
    }

    private int getChannelCount() {
        if (image.getColorModel() instanceof IndexColorModel) {
            return 4;
        }
        return Math.min(layout.colorCount, 3) + (layout.hasAlpha || colorKey.length > 0 ? 1 : 0);
    }

    /** Returns {@link #getChannelCount} samples per pixel, from 0 to 255 unless the image is high-depth. */
    private double[] readRow(int y) {
        Raster raster = image.getRaster();
        int bandCount = raster.getNumBands();
        int channelCount = getChannelCount();
        double[] bands = raster.getPixels(0, y, raster.getWidth(), 1, (double[]) null);
        double[] row = new double[channelCount * raster.getWidth()];
        if (image.getColorModel() instanceof IndexColorModel palette) {
            for (int x = 0; x < raster.getWidth(); x++) {
                int rgba = Integer.rotateLeft(palette.getRGB((int) bands[x]), Byte.SIZE);
                for (int channel = 0; channel < channelCount; channel++) {
                    row[channelCount * x + channel] = rgba >> (24 - 8 * channel) & 0xFF;
                }
            }
        } else if (layout.colorCount == CMYK_COLOR_COUNT) {
            for (int i = 0; i < row.length; i++) {
                int index = i / 3 * bandCount;
                row[i] = multiplyTransmittances(255 - (int) bands[index + i % 3], 255 - (int) bands[index + 3]) & 0xFF;
            }
        } else {
            for (int band = 0; band < Math.min(bandCount, channelCount); band++) {
                double gain =
                        isHighDepth ? 1 : 255.0 / ((1 << raster.getSampleModel().getSampleSize(band)) - 1);
                for (int x = 0; x < raster.getWidth(); x++) {
                    row[channelCount * x + band] = gain * bands[bandCount * x + band];
                }
            }
        }
        double opaque = (isHighDepth ? SampleScale.UINT16 : SampleScale.UINT8).opaque();
        for (int x = 0; colorKey.length > 0 && x < raster.getWidth(); x++) {
            row[channelCount * (x + 1) - 1] = matchesColorKey(bands, bandCount * x) ? 0 : opaque;
        }
        return row;
    }

    private boolean matchesColorKey(double[] bands, int index) {
        for (int band = 0; band < colorKey.length; band++) {
            if (bands[index + band] != colorKey[band]) {
                return false;
            }
        }
        return true;
    }

    /** The fast path for colour JPEG. */
    private static RgbImage convertBgr(Raster raster) {
        byte[] bgr = ((DataBufferByte) raster.getDataBuffer()).getData();
        RgbImage image = RgbImage.createBlack(raster.getWidth(), raster.getHeight());
        byte[] rgb = image.rgb();
        for (int index = 0; index < rgb.length; index += 3) {
            rgb[index] = bgr[index + 2];
            rgb[index + 1] = bgr[index + 1];
            rgb[index + 2] = bgr[index];
        }
        return image;
    }
}
