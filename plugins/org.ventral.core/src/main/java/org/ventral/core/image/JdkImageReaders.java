package org.ventral.core.image;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReader;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.commons.io.function.IOFunction;
import org.ventral.core.InputException;

/** The JDK's built-in image readers, independent of registered plug-ins and of ImageIO's disk cache setting. */
final class JdkImageReaders {
    private static final List<ImageReaderSpi> PROVIDERS = findProviders();

    private JdkImageReaders() {}

    /** Checks the image size against the limit, and applies {@code decoder} to a reader whose input is {@code file}. */
    static <T> T read(byte[] file, IOFunction<ImageReader, T> decoder) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            for (ImageReaderSpi provider : PROVIDERS) {
                if (provider.canDecodeInput(in)) {
                    ImageReader reader = provider.createReaderInstance();
                    try {
                        reader.setInput(in, false, true);
                        ImageCodec.checkSize(reader.getWidth(0), reader.getHeight(0));
                        return decoder.apply(reader);
                    } finally {
                        reader.dispose();
                    }
                }
            }
        }
        throw new InputException("The file is not a PNG, JPEG, TIFF, BMP or GIF image. Convert or remove it.");
    }

    private static List<ImageReaderSpi> findProviders() {
        List<ImageReaderSpi> registered = new ArrayList<>();
        IIORegistry.getDefaultInstance()
                .getServiceProviders(ImageReaderSpi.class, false)
                .forEachRemaining(registered::add);
        // WBMP has no signature, so its reader would accept files that are not images.
        return registered.stream()
                .filter(provider -> provider.getClass().getModule().equals(ImageReader.class.getModule()))
                .filter(provider -> !List.of(provider.getFormatNames()).contains("wbmp"))
                .toList();
    }
}
