package org.ventral.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.xmlgraphics.java2d.AbstractGraphics2D;
import org.apache.xmlgraphics.java2d.GraphicContext;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.ui.TextAnchor;
import org.ventral.core.image.ImageCodec;

/**
 * Draws to a raster image and to SVG in one pass, so that the two are identical. Supports solid colors, shapes, text in
 * a {@link ChartFont} and bitmaps. Clipping is unsupported: every axis covers its data.
 */
final class ChartCanvas extends AbstractGraphics2D {
    private static final int PIXELS_PER_UNIT = 2;

    private final BufferedImage image;
    private final Graphics2D raster;
    private final SvgBuilder svg;
    private boolean isTextRightAligned;
    private final List<Tooltip> tooltips = new ArrayList<>();

    ChartCanvas(int width, int height) {
        super(false);
        gc = new GraphicContext();
        // JFreeChart saves and restores this hint, which fails if it has no value.
        setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        image = new BufferedImage(width * PIXELS_PER_UNIT, height * PIXELS_PER_UNIT, BufferedImage.TYPE_INT_RGB);
        raster = image.createGraphics();
        raster.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
        raster.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        svg = new SvgBuilder(width, height);
        fill(new Rectangle2D.Double(0, 0, width, height), Color.WHITE);
        raster.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    }

    BufferedImage getImage() {
        return image;
    }

    String getSvg() {
        return svg.toString();
    }

    List<Tooltip> getTooltips() {
        return tooltips;
    }

    /** Where tooltips overlap, the one that was added last is shown. */
    void addTooltip(Rectangle2D area, String text) {
        double width = (double) image.getWidth() / PIXELS_PER_UNIT;
        double height = (double) image.getHeight() / PIXELS_PER_UNIT;
        tooltips.add(new Tooltip(
                (float) (area.getX() / width),
                (float) (area.getY() / height),
                (float) (area.getWidth() / width),
                (float) (area.getHeight() / height),
                text));
    }

    void drawText(String text, ChartFont font, Color color, double x, double y, TextAnchor anchor) {
        setFont(font);
        setPaint(color);
        TextUtils.drawAlignedString(text, this, (float) x, (float) y, anchor);
    }

    void drawRotatedText(String text, ChartFont font, double x, double y, double angle, TextAnchor anchor) {
        AffineTransform savedTransform = getTransform();
        rotate(angle, x, y);
        drawText(text, font, ChartStyle.FOREGROUND, x, y, anchor);
        setTransform(savedTransform);
    }

    /** Anchors the SVG text that follows at its end, so that a viewer's wider font extends it to the left. */
    void setTextRightAligned(boolean isRightAligned) {
        isTextRightAligned = isRightAligned;
    }

    /** Scales {@code bitmap} to {@code area} with nearest-neighbor interpolation. */
    void drawBitmap(BufferedImage bitmap, Rectangle2D area) {
        AffineTransform scaling = AffineTransform.getTranslateInstance(area.getX(), area.getY());
        scaling.scale(area.getWidth() / bitmap.getWidth(), area.getHeight() / bitmap.getHeight());
        raster.drawImage(bitmap, scaling, null);
        svg.addImage(ImageCodec.encodeFigurePng(bitmap, Map.of()), area);
    }

    void fill(Shape shape, Color color) {
        setPaint(color);
        fill(shape);
    }

    @Override
    public void fill(Shape shape) {
        Shape transformed = getTransform().createTransformedShape(shape);
        raster.setColor(getColor());
        raster.fill(transformed);
        svg.fillShape(transformed, getColor());
    }

    void draw(Shape shape, Color color, BasicStroke stroke) {
        setPaint(color);
        setStroke(stroke);
        draw(shape);
    }

    @Override
    public void draw(Shape shape) {
        Shape transformed = getTransform().createTransformedShape(shape);
        raster.setColor(getColor());
        raster.setStroke(getStroke());
        raster.draw(transformed);
        svg.strokeShape(transformed, getColor(), (BasicStroke) getStroke());
    }

    @Override
    public void drawString(String text, float x, float y) {
        ChartFont font = (ChartFont) getFont();
        AffineTransform textTransform = getTransform();
        textTransform.translate(x, y);
        raster.setColor(getColor());
        raster.fill(textTransform.createTransformedShape(font.createOutline(text)));
        if (isTextRightAligned) {
            textTransform.translate(font.measureWidth(text), 0);
        }
        svg.addText(text, textTransform, isTextRightAligned, font.getSize(), getColor());
    }

    @Override
    public FontMetrics getFontMetrics(Font font) {
        return ((ChartFont) font).createMetrics();
    }

    @Override
    public void dispose() {
        raster.dispose();
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return raster.getDeviceConfiguration();
    }

    @Override
    public Graphics create() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setXORMode(Color color) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copyArea(int x, int y, int width, int height, int dx, int dy) {
        throw new UnsupportedOperationException();
    }
}
