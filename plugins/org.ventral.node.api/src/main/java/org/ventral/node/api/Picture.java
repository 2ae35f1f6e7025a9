package org.ventral.node.api;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Provenance;
import org.ventral.core.RgbImage;
import org.ventral.core.image.ImageCodec;

/** An image in a table cell or on a port. It keeps its original representation: pixels, or encoded bytes. */
public final class Picture implements PortValue {
    private static final byte[] PNG_SIGNATURE = {(byte) 0x89, 'P', 'N', 'G'};

    private final @Nullable RgbImage pixels;
    private final byte[] encodedBytes;

    private Picture(@Nullable RgbImage pixels, byte[] encodedBytes) {
        this.pixels = pixels;
        this.encodedBytes = encodedBytes;
    }

    /** {@code image} must not be modified afterwards. */
    public static Picture of(RgbImage image) {
        return new Picture(image, new byte[0]);
    }

    /** The bytes of an image file, in any format that Ventral reads. */
    public static Picture ofEncoded(byte[] bytes) {
        return new Picture(null, bytes);
    }

    /** Decodes on each call, so that consumers can decode in parallel and no pixels are retained. */
    public RgbImage toImage() {
        return pixels != null ? pixels : ImageCodec.decode(encodedBytes);
    }

    /** Encodes without further loss: the original bytes, or a PNG of the pixels. */
    public byte[] toBytes() {
        return pixels != null ? ImageCodec.encodePng(pixels) : encodedBytes;
    }

    /** A picture that was read as a PNG keeps its bytes, including its ancillary chunks. */
    public byte[] toPng() {
        boolean isPng = Arrays.equals(Arrays.copyOf(encodedBytes, PNG_SIGNATURE.length), PNG_SIGNATURE);
        return isPng ? encodedBytes : ImageCodec.encodePng(toImage());
    }

    /** The bytes to save in a workflow that may be shared. JPEG metadata can identify the author and the location. */
    public byte[] toBytesWithoutMetadata() {
        return ImageCodec.stripJpegMetadata(encodedBytes).orElseGet(this::toPng);
    }

    @Override
    public PortSpec spec() {
        return PortSpec.UNKNOWN;
    }

    @Override
    public Provenance provenance() {
        return Provenance.EMPTY;
    }
}
