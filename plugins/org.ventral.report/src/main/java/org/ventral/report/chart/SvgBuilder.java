package org.ventral.report.chart;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Builds an SVG document with one element per line. The restricted syntax lets {@link #matchesAllowlist} validate an
 * untrusted SVG.
 */
final class SvgBuilder {
    private static final String ROOT_START = "<svg xmlns=\"http://www.w3.org/2000/svg\""
            + " xmlns:xlink=\"http://www.w3.org/1999/xlink\" xml:space=\"preserve\" font-family=\"" + ChartFont.FAMILIES
            + "\"";
    private static final String PNG_DATA_URI = " xlink:href=\"data:image/png;base64,";
    private static final String ATTRIBUTES =
            "(?: (?:viewBox|width|height|x|y|d|fill|opacity|font-size|text-anchor|transform"
                    + "|stroke|stroke-width|stroke-dasharray|stroke-linejoin|image-rendering|preserveAspectRatio)"
                    + "=\"(?:matrix\\()?[-#. 0-9A-Za-z]*+\\)?\"){0,12}+";
    private static final Pattern ALLOWED_LINE = Pattern.compile(String.join(
            "|",
            Pattern.quote(ROOT_START) + ATTRIBUTES + ">",
            "<path" + ATTRIBUTES + "/>",
            "<text" + ATTRIBUTES + ">[^<>]*+</text>",
            "<image" + ATTRIBUTES + PNG_DATA_URI + "[0-9A-Za-z+/=]*+\"/>",
            "</svg>"));
    private static final Pattern INVALID_XML_CHARACTER = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");
    private static final Mustache.Escaper ESCAPER = Escapers.HTML;

    /** Indexed by PathIterator segment type: move, line, quadratic, cubic, close. */
    private static final String COMMANDS = "MLQCZ";

    private static final int[] COORDINATE_COUNTS = {2, 2, 4, 6, 0};

    private final StringBuilder xml = new StringBuilder(ROOT_START);

    SvgBuilder(int width, int height) {
        appendAttribute("width", width);
        appendAttribute("height", height);
        appendAttribute("viewBox", 0, 0, width, height);
        xml.append(">\n");
    }

    /**
     * Whether {@code svg} has only the elements and attributes that this class writes, which excludes scripts, styles,
     * links and external resources.
     */
    static boolean matchesAllowlist(String svg) {
        return svg.startsWith(ROOT_START) && svg.lines().allMatch(ALLOWED_LINE.asMatchPredicate());
    }

    void fillShape(Shape shape, Color color) {
        appendPath(shape);
        appendPaint("fill", color);
        xml.append("/>\n");
    }

    void strokeShape(Shape shape, Color color, BasicStroke stroke) {
        appendPath(shape);
        xml.append(" fill=\"none\" stroke-linejoin=\"round\"");
        appendPaint("stroke", color);
        appendAttribute("stroke-width", stroke.getLineWidth());
        float[] dashes = stroke.getDashArray();
        if (dashes != null) {
            appendAttribute("stroke-dasharray", dashes[0], dashes[1]);
        }
        xml.append("/>\n");
    }

    /** With {@code isRightAligned}, the text ends at the origin of {@code transform} instead of starting there. */
    void addText(String text, AffineTransform transform, boolean isRightAligned, int size, Color color) {
        double[] matrix = new double[6];
        transform.getMatrix(matrix);
        xml.append("<text transform=\"matrix(");
        appendNumbers(matrix, matrix.length);
        xml.append(")\"");
        if (isRightAligned) {
            xml.append(" text-anchor=\"end\"");
        }
        appendAttribute("font-size", size);
        appendPaint("fill", color);
        xml.append('>')
                .append(ESCAPER.escape(INVALID_XML_CHARACTER.matcher(text).replaceAll(" ")))
                .append("</text>\n");
    }

    void addImage(byte[] png, Rectangle2D area) {
        xml.append("<image preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\"");
        appendAttribute("x", area.getX());
        appendAttribute("y", area.getY());
        appendAttribute("width", area.getWidth());
        appendAttribute("height", area.getHeight());
        xml.append(PNG_DATA_URI).append(Base64.getEncoder().encodeToString(png)).append("\"/>\n");
    }

    @Override
    public String toString() {
        return xml + "</svg>\n";
    }

    private void appendPath(Shape shape) {
        xml.append("<path d=\"");
        double[] point = new double[6];
        for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
            int segment = path.currentSegment(point);
            xml.append(COMMANDS.charAt(segment));
            appendNumbers(point, COORDINATE_COUNTS[segment]);
        }
        xml.append('"');
    }

    private void appendPaint(String attribute, Color color) {
        xml.append(' ').append(attribute).append("=\"#");
        xml.append(HexFormat.of().toHexDigits(color.getRGB()), 2, 8).append('"');
        if (color.getAlpha() < 255) {
            appendAttribute("opacity", color.getAlpha() / 255.0);
        }
    }

    private void appendAttribute(String attribute, double... values) {
        xml.append(' ').append(attribute).append("=\"");
        appendNumbers(values, values.length);
        xml.append('"');
    }

    private void appendNumbers(double[] values, int count) {
        for (int i = 0; i < count; i++) {
            xml.append(i == 0 ? "" : " ").append(Math.round(values[i] * 100) / 100.0);
        }
    }
}
