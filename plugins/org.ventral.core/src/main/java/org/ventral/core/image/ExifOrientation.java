package org.ventral.core.image;

import java.nio.ByteBuffer;
import org.ventral.core.RgbImage;

/** The values 1 to 8 of the EXIF and TIFF tag Orientation, in order, each with the transform that displays it. */
enum ExifOrientation {
    IDENTITY(false, false, false),
    FLIP_HORIZONTAL(false, true, false),
    ROTATE_180(false, true, true),
    FLIP_VERTICAL(false, false, true),
    TRANSPOSE(true, false, false),
    ROTATE_CLOCKWISE(true, false, true),
    TRANSVERSE(true, true, true),
    ROTATE_COUNTERCLOCKWISE(true, true, false);

    static final int TAG = 274;

    private final boolean swapsAxes;
    private final boolean reversesColumns;
    private final boolean reversesRows;

    ExifOrientation(boolean swapsAxes, boolean reversesColumns, boolean reversesRows) {
        this.swapsAxes = swapsAxes;
        this.reversesColumns = reversesColumns;
        this.reversesRows = reversesRows;
    }

    /** A value outside 1 to 8 is ignored, as in image viewers. */
    static ExifOrientation readFrom(TiffDirectory directory) {
        int value = directory.getValue(TAG, 1);
        return value >= 1 && value <= values().length ? values()[value - 1] : IDENTITY;
    }

    /** {@code exif} is a TIFF structure, with or without the EXIF prefix. It is ignored if malformed, as in viewers. */
    static ExifOrientation parseExif(ByteBuffer exif) {
        try {
            int start = JpegDecoder.hasExifPrefix(exif) ? JpegDecoder.EXIF_PREFIX.length() : 0;
            return readFrom(TiffDirectory.readFirst(exif.slice(start, exif.limit() - start)));
        } catch (IndexOutOfBoundsException e) {
            return IDENTITY;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The constants are declared in the order of the tag's values.
    int getTagValue() {
        return ordinal() + 1;
    }

    RgbImage applyTo(RgbImage stored) {
        if (this == IDENTITY) {
            return stored;
        }
        int width = stored.width();
        int height = stored.height();
        RgbImage displayed = RgbImage.createBlack(swapsAxes ? height : width, swapsAxes ? width : height);
        for (int y = 0; y < height; y++) {
            int row = reversesRows ? height - 1 - y : y;
            for (int x = 0; x < width; x++) {
                int column = reversesColumns ? width - 1 - x : x;
                int index = swapsAxes ? column * height + row : row * width + column;
                System.arraycopy(stored.rgb(), 3 * (y * width + x), displayed.rgb(), 3 * index, 3);
            }
        }
        return displayed;
    }
}
