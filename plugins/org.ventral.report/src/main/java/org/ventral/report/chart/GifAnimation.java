package org.ventral.report.chart;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferInt;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.ventral.core.RgbImage;

/** Encodes frames as a looping GIF for the report. */
public final class GifAnimation {
    private static final String GIF_METADATA = "javax_imageio_gif_image_1.0";

    private GifAnimation() {}

    /**
     * Returns a PNG of the first frame, with all frames embedded as a GIF.
     *
     * @param frames at least one, all of the same size
     * @param millisPerFrame rounded to centiseconds, the unit of GIF delays
     */
    public static byte[] encodePng(
            String name, String title, String caption, List<RgbImage> frames, int millisPerFrame) {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        ByteArrayOutputStream gif = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(gif)) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (int i = 0; i < frames.size(); i++) {
                BufferedImage frame = toIndexedImage(toBufferedImage(frames.get(i)));
                writer.writeToSequence(
                        new IIOImage(frame, null, createFrameMetadata(writer, frame, millisPerFrame, i == 0)), null);
            }
            writer.endWriteSequence();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return Figure.pack(name, title, caption, gif.toByteArray(), toBufferedImage(frames.get(0)));
    }

    private static IIOMetadata createFrameMetadata(
            ImageWriter writer, BufferedImage frame, int delayMillis, boolean isFirstFrame)
            throws IIOInvalidTreeException {
        IIOMetadataNode root = new IIOMetadataNode(GIF_METADATA);
        IIOMetadataNode control = appendChild(root, "GraphicControlExtension");
        control.setAttribute("disposalMethod", "none");
        control.setAttribute("userInputFlag", "FALSE");
        control.setAttribute("transparentColorFlag", "FALSE");
        control.setAttribute("transparentColorIndex", "0");
        // Browsers replace a delay below 2 centiseconds with 10.
        control.setAttribute("delayTime", Long.toString(Math.max(2, Math.round(delayMillis / 10.0))));
        if (isFirstFrame) {
            IIOMetadataNode loop = appendChild(appendChild(root, "ApplicationExtensions"), "ApplicationExtension");
            loop.setAttribute("applicationID", "NETSCAPE");
            loop.setAttribute("authenticationCode", "2.0");
            loop.setUserObject(new byte[] {1, 0, 0});
        }
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frame), null);
        // setFromTree, unlike mergeTree, discards the default palette, so that the writer computes one for the frame.
        metadata.setFromTree(GIF_METADATA, root);
        return metadata;
    }

    private static IIOMetadataNode appendChild(IIOMetadataNode parent, String name) {
        return (IIOMetadataNode) parent.appendChild(new IIOMetadataNode(name));
    }

    /**
     * Converts a frame with at most 256 colors, such as a Doom frame, losslessly. This avoids ImageIO's slow palette
     * computation. Returns any other frame unchanged.
     */
    private static BufferedImage toIndexedImage(BufferedImage frame) {
        int[] pixels = ((DataBufferInt) frame.getRaster().getDataBuffer()).getData();
        int[] palette = new int[256];
        Map<Integer, Integer> paletteIndices = new HashMap<>();
        byte[] indices = new byte[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            int paletteIndex = paletteIndices.computeIfAbsent(pixels[i], color -> paletteIndices.size());
            if (paletteIndex == palette.length) {
                return frame;
            }
            palette[paletteIndex] = pixels[i];
            indices[i] = (byte) paletteIndex;
        }
        IndexColorModel colorModel =
                new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage indexed =
                new BufferedImage(frame.getWidth(), frame.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, colorModel);
        indexed.getRaster().setDataElements(0, 0, frame.getWidth(), frame.getHeight(), indices);
        return indexed;
    }

    private static BufferedImage toBufferedImage(RgbImage image) {
        int[] samples = new int[image.rgb().length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = image.rgb()[i] & 0xff;
        }
        BufferedImage buffered = new BufferedImage(image.width(), image.height(), BufferedImage.TYPE_INT_RGB);
        buffered.getRaster().setPixels(0, 0, image.width(), image.height(), samples);
        return buffered;
    }
}
