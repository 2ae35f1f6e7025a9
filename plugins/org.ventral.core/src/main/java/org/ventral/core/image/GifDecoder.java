package org.ventral.core.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.metadata.IIOMetadata;
import org.w3c.dom.Element;

/** Decodes a GIF file's only frame. The JDK returns the frame alone, which may cover just a part of the canvas. */
final class GifDecoder {
    private GifDecoder() {}

    static boolean hasSignature(byte[] file) {
        return file.length > 3 && file[0] == 'G' && file[1] == 'I' && file[2] == 'F';
    }

    static DecodedRaster readPixels(byte[] file) throws IOException {
        return JdkImageReaders.read(file, reader -> {
            ImageCodec.checkFrameCount(reader.getNumImages(true));
            IIOMetadata metadata = reader.getImageMetadata(0);
            Element descriptor = (Element)
                    metadata.getAsTree(metadata.getNativeMetadataFormatName()).getFirstChild();
            int left = Integer.parseInt(descriptor.getAttribute("imageLeftPosition"));
            int top = Integer.parseInt(descriptor.getAttribute("imageTopPosition"));
            BufferedImage frame = reader.read(0);
            ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
            int width = Math.max(header.getChar(6), left + frame.getWidth());
            int height = Math.max(header.getChar(8), top + frame.getHeight());
            ImageCodec.checkSize(width, height);
            BufferedImage canvas = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
            int[] argb = frame.getRGB(0, 0, frame.getWidth(), frame.getHeight(), null, 0, frame.getWidth());
            canvas.setRGB(left, top, frame.getWidth(), frame.getHeight(), argb, 0, frame.getWidth());
            return DecodedRaster.of(canvas);
        });
    }
}
