package org.ventral.doom.embedded;

/** The texture mapping of a wall in one screen column. An instance is reused for many columns. */
final class WallColumn {
    private int x;
    private byte[] texels = new byte[0];
    private int u;
    /** At row 0. */
    private int v;

    private int dv;
    private int colormapOffset;

    /** The wall's texture is anchored at {@code height}. */
    void project(Camera camera, Wall wall, int height, int column, double inverseDepth) {
        x = column;
        double ray = (x - Camera.FOCAL_X) / (double) Camera.FOCAL_X;
        double lateralOffset = camera.getLateralOffset(wall.x1(), wall.y1());
        double startDepth = camera.getDepth(wall.x1(), wall.y1());
        double depthDifference = camera.getDepth(wall.x2(), wall.y2()) - startDepth;
        double fraction = (lateralOffset - ray * startDepth)
                / (ray * depthDifference - camera.getLateralOffset(wall.x2(), wall.y2()) + lateralOffset);
        double unitsPerRow = (startDepth + fraction * depthDifference) / (1.2 * Camera.FOCAL_X);

        int length = wall.getLength();
        u = (wall.textureOffset() + Math.max(0, Math.min(length - 1, (int) (fraction * length + 0x1p-17))))
                * (int) Texture.U_SCALE;
        // Rounded as in ViZDoom: at the initial view height, many rows fall exactly between two texels.
        dv = (int) (Math.rint(unitsPerRow * 0x1p18) / 0x1p18 * Texture.V_SCALE);
        v = (int) (long) ((height - camera.z) * Texture.V_SCALE) + (1 - camera.horizonRow) * dv;
        colormapOffset = DoomPalette.getColormapOffset(
                camera.lightLevel + wall.getLightOffset(), Camera.VISIBILITY * inverseDepth);
        texels = wall.texture().getTexels(camera.tic);
    }

    /** Draws rows [from, to). */
    void draw(byte[] rgb, int from, int to) {
        for (int y = from; y < to; y++) {
            Framebuffer.setPixel(
                    rgb, Framebuffer.getOffset(x, y), Texture.sampleColor(texels, u, v + y * dv, colormapOffset));
        }
    }

    /** Draws rows [from, to) of two adjacent columns. */
    static void drawPair(byte[] rgb, WallColumn left, WallColumn right, int from, int to) {
        int leftV = left.v + from * left.dv;
        int rightV = right.v + from * right.dv;
        for (int y = from; y < to; y++, leftV += left.dv, rightV += right.dv) {
            Framebuffer.setPixelPair(
                    rgb,
                    Framebuffer.getOffset(left.x, y),
                    Texture.sampleColor(left.texels, left.u, leftV, left.colormapOffset),
                    Texture.sampleColor(right.texels, right.u, rightV, right.colormapOffset));
        }
    }
}
