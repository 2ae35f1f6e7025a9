package org.ventral.report.chart;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.ventral.core.InputException;
import org.ventral.core.image.ImageCodec;

/**
 * An image with its report metadata. A KNIME image port carries only a PNG, so the metadata and the SVG or GIF are
 * stored in private chunks of that PNG.
 *
 * @param name the proposed base name of its files. Untrusted text, like {@code title} and {@code caption}
 * @param content the figure encoded in {@code format}
 */
public record Figure(String name, String title, String caption, Format format, byte[] content, byte[] png) {
    /** The format in which the report embeds a figure. */
    public enum Format {
        SVG("svg", "image/svg+xml"),
        GIF("gif", "image/gif"),
        PNG("png", "image/png");

        private final String extension;
        private final String mediaType;

        Format(String extension, String mediaType) {
            this.extension = extension;
            this.mediaType = mediaType;
        }

        public String getExtension() {
            return extension;
        }

        public String getMediaType() {
            return mediaType;
        }
    }

    /** Contains the version, name, title and caption in UTF-8, separated by zero bytes. */
    private static final String HEADER_CHUNK = "vnHD";

    private static final String CONTENT_CHUNK = "vnCT";
    private static final String TOOLTIPS_CHUNK = "vnTT";
    private static final String VERSION = "1";
    private static final String SEPARATOR = "\0";
    private static final String GIF_SIGNATURE = "GIF89a";

    /**
     * Reads any PNG. Embedded content is ignored unless it is a GIF or an SVG that passes the allowlist of {@link
     * SvgBuilder}.
     */
    public static Figure unpack(byte[] png) {
        String[] header = ImageCodec.findPngChunk(png, HEADER_CHUNK)
                .map(text -> new String(text, UTF_8).split(SEPARATOR, -1))
                .orElse(new String[] {VERSION, "picture", "Picture", ""});
        if (!header[0].equals(VERSION) || header.length != 4) {
            throw new InputException(
                    "The metadata of a figure is damaged or from a newer Ventral. Update Ventral, or create the figure again.");
        }
        Optional<byte[]> content = ImageCodec.findPngChunk(png, CONTENT_CHUNK);
        Format format = content.map(Figure::detectFormat).orElse(Format.PNG);
        return new Figure(
                header[1], header[2], header[3], format, format == Format.PNG ? png : content.orElseThrow(), png);
    }

    /** Empty for an image that is not a chart. */
    public List<Tooltip> readTooltips() {
        return ImageCodec.findPngChunk(png, TOOLTIPS_CHUNK)
                .map(Tooltip::decodeAll)
                .orElse(List.of());
    }

    static byte[] pack(String name, String title, String caption, byte[] content, BufferedImage image) {
        return pack(name, title, caption, content, image, List.of());
    }

    static byte[] pack(
            String name, String title, String caption, byte[] content, BufferedImage image, List<Tooltip> tooltips) {
        String header =
                String.join(SEPARATOR, VERSION, sanitizeField(name), sanitizeField(title), sanitizeField(caption));
        Map<String, byte[]> chunks =
                new TreeMap<>(Map.of(HEADER_CHUNK, header.getBytes(UTF_8), CONTENT_CHUNK, content));
        if (!tooltips.isEmpty()) {
            chunks.put(TOOLTIPS_CHUNK, Tooltip.encodeAll(tooltips));
        }
        return ImageCodec.encodeFigurePng(image, chunks);
    }

    private static String sanitizeField(String text) {
        return text.replace(SEPARATOR, " ");
    }

    private static Format detectFormat(byte[] content) {
        if (new String(content, 0, Math.min(content.length, GIF_SIGNATURE.length()), US_ASCII).equals(GIF_SIGNATURE)) {
            return Format.GIF;
        }
        return SvgBuilder.matchesAllowlist(new String(content, UTF_8)) ? Format.SVG : Format.PNG;
    }
}
