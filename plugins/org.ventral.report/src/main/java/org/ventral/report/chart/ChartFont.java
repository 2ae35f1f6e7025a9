package org.ventral.report.chart;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.LineMetrics;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/**
 * The bundled Liberation Sans, measured and outlined by FontBox. The JDK font manager must never be initialized: it
 * throws on a machine without fonts, such as a cluster node, even when it is given a font file.
 */
final class ChartFont extends Font {
    /** These families are metric-compatible, so an SVG viewer may use any of them. */
    static final String FAMILIES = "Liberation Sans, Arial, Helvetica, sans-serif";

    static final ChartFont SMALL = new ChartFont(11);
    static final ChartFont LABEL = new ChartFont(13);
    static final ChartFont TITLE = new ChartFont(16);

    private static final long serialVersionUID = 1L;
    private static final float ASCENT = 0.905f;
    private static final float DESCENT = 0.212f;
    private static final TrueTypeFont TRUE_TYPE_FONT = loadFont();
    private static final Map<Integer, Glyph> GLYPHS = new HashMap<>();

    /** In units of the font size, with the y axis pointing down. */
    private record Glyph(Shape outline, double advance) {}

    private ChartFont(int size) {
        super("Liberation Sans", PLAIN, size);
    }

    double measureWidth(String text) {
        return size * text.codePoints().mapToDouble(c -> getGlyph(c).advance()).sum();
    }

    /**
     * Returns {@code text}, with an ellipsis in the middle if it is wider than {@code maxWidth}. Labels tend to differ
     * in their prefix or suffix.
     */
    String truncateToWidth(String text, double maxWidth) {
        int[] codePoints = text.codePoints().toArray();
        String truncated = text;
        for (int keptCount = Math.min(codePoints.length / 2, (int) maxWidth / 2);
                keptCount >= 0 && measureWidth(truncated) > maxWidth;
                keptCount--) {
            truncated = new String(codePoints, 0, keptCount) + "…"
                    + new String(codePoints, codePoints.length - keptCount, keptCount);
        }
        return truncated;
    }

    /** The outline of {@code text}, with its baseline starting at the origin. */
    Shape createOutline(String text) {
        Path2D shape = new Path2D.Double();
        AffineTransform transform = AffineTransform.getScaleInstance(size, size);
        text.codePoints().mapToObj(ChartFont::getGlyph).forEach(glyph -> {
            shape.append(glyph.outline().getPathIterator(transform), false);
            transform.translate(glyph.advance(), 0);
        });
        return shape;
    }

    FontMetrics createMetrics() {
        return new FontMetrics(this) {
            private static final long serialVersionUID = 1L;

            @Override
            public int stringWidth(String text) {
                return (int) Math.round(measureWidth(text));
            }

            @Override
            public int getAscent() {
                return Math.round(ASCENT * size);
            }

            @Override
            public int getDescent() {
                return Math.round(DESCENT * size);
            }
        };
    }

    @Override
    public LineMetrics getLineMetrics(String text, FontRenderContext context) {
        return new FixedLineMetrics(size);
    }

    private static synchronized Glyph getGlyph(int codePoint) {
        return GLYPHS.computeIfAbsent(codePoint, key -> {
            try {
                int id = TRUE_TYPE_FONT.getUnicodeCmapLookup().getGlyphId(key);
                double unit = 1.0 / TRUE_TYPE_FONT.getUnitsPerEm();
                GlyphData data = TRUE_TYPE_FONT.getGlyph().getGlyph(id);
                Shape outline = AffineTransform.getScaleInstance(unit, -unit).createTransformedShape(data.getPath());
                return new Glyph(outline, unit * TRUE_TYPE_FONT.getAdvanceWidth(id));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static TrueTypeFont loadFont() {
        // FontBox's class loader is that of the libs bundle, which also contains the font.
        try (InputStream in = TTFParser.class.getResourceAsStream("/liberation/LiberationSans-Regular.ttf")) {
            return new TTFParser()
                    .parse(new RandomAccessReadBuffer(Objects.requireNonNull(in).readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Charts use only the ascent, descent and height. */
    private static final class FixedLineMetrics extends LineMetrics {
        private final float size;

        FixedLineMetrics(float size) {
            this.size = size;
        }

        @Override
        public float getAscent() {
            return ASCENT * size;
        }

        @Override
        public float getDescent() {
            return DESCENT * size;
        }

        @Override
        public float getHeight() {
            return getAscent() + getDescent();
        }

        @Override
        public float getLeading() {
            return 0;
        }

        @Override
        public int getNumChars() {
            return 0;
        }

        @Override
        public int getBaselineIndex() {
            return ROMAN_BASELINE;
        }

        @Override
        public float[] getBaselineOffsets() {
            return new float[3];
        }

        @Override
        public float getStrikethroughOffset() {
            return 0;
        }

        @Override
        public float getStrikethroughThickness() {
            return 0;
        }

        @Override
        public float getUnderlineOffset() {
            return 0;
        }

        @Override
        public float getUnderlineThickness() {
            return 0;
        }
    }
}
