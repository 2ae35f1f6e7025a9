package org.ventral.doom.embedded;

import static org.ventral.doom.embedded.Camera.WIDTH;

import java.util.Arrays;

/** Draws a level's floor, ceiling, walls and sectors, and keeps per-column depth buffers for sprite clipping. */
final class LevelRenderer {

    /** For each column: 1 / depth of its wall. */
    final double[] wallInverseDepths = new double[WIDTH];

    /** For each column: 1 / depth of the nearest raised sector, or 0, and the row of that sector's top edge. */
    final double[] sectorInverseDepths = new double[WIDTH];

    final int[] sectorTopRows = new int[WIDTH];

    private final Camera camera;
    private final LevelMap level;

    private final WallSpan span = new WallSpan();
    private final WallColumn leftColumn = new WallColumn();
    private final WallColumn rightColumn = new WallColumn();
    private final int[] wallIndices = new int[WIDTH];
    private final int[] wallTopRows = new int[WIDTH];
    private final int[] wallBottomRows = new int[WIDTH];
    private final double[] backInverseDepths = new double[WIDTH];

    LevelRenderer(Camera camera, LevelMap level) {
        this.camera = camera;
        this.level = level;
    }

    void drawLevel() {
        findVisibleWalls();
        drawFloorAndCeiling();
        drawWalls();
        Arrays.fill(sectorInverseDepths, 0);
        for (Sector sector : level.sectors()) {
            drawSector(sector);
        }
    }

    /** Two columns at a time in the rows that they share, which halves the number of stores. */
    private void drawWalls() {
        for (int x = 0; x < WIDTH; x += 2) {
            leftColumn.project(camera, level.walls()[wallIndices[x]], level.height(), x, wallInverseDepths[x]);
            rightColumn.project(
                    camera, level.walls()[wallIndices[x + 1]], level.height(), x + 1, wallInverseDepths[x + 1]);
            int from = Math.max(wallTopRows[x], wallTopRows[x + 1]);
            int to = Math.max(from, Math.min(wallBottomRows[x], wallBottomRows[x + 1]));
            WallColumn.drawPair(camera.rgb, leftColumn, rightColumn, from, to);
            drawRemainingRows(leftColumn, x, from, to);
            drawRemainingRows(rightColumn, x + 1, from, to);
        }
    }

    /** Draws the wall's rows outside [drawnFrom, drawnTo). */
    private void drawRemainingRows(WallColumn column, int x, int drawnFrom, int drawnTo) {
        column.draw(camera.rgb, wallTopRows[x], Math.min(drawnFrom, wallBottomRows[x]));
        column.draw(camera.rgb, drawnTo, wallBottomRows[x]);
    }

    private void findVisibleWalls() {
        Arrays.fill(wallInverseDepths, 0);
        Wall[] walls = level.walls();
        for (int i = 0; i < walls.length; i++) {
            span.projectWall(camera, walls[i].x1(), walls[i].y1(), walls[i].x2(), walls[i].y2());
            for (int x = span.startColumn; x < span.endColumn; x++) {
                if (span.getInverseDepth(x) > wallInverseDepths[x]) {
                    wallInverseDepths[x] = span.getInverseDepth(x);
                    wallIndices[x] = i;
                }
            }
        }
        for (int x = 0; x < WIDTH; x++) {
            wallTopRows[x] = camera.projectToRow(level.height(), wallInverseDepths[x]);
            wallBottomRows[x] = camera.projectToRow(0, wallInverseDepths[x]);
        }
    }

    /** Draws each row from its first visible column to its last; the walls then overdraw the columns between. */
    private void drawFloorAndCeiling() {
        int from = 0;
        int to = WIDTH;
        for (int y = 0; y < camera.horizonRow; y++) {
            while (from < to && wallTopRows[from] <= y) {
                from++;
            }
            while (from < to && wallTopRows[to - 1] <= y) {
                to--;
            }
            drawFlatRow(level.ceiling(), level.height(), y, from, to);
        }
        from = 0;
        to = WIDTH;
        for (int y = camera.rowCount - 1; y >= camera.horizonRow; y--) {
            while (from < to && wallBottomRows[from] > y) {
                from++;
            }
            while (from < to && wallBottomRows[to - 1] > y) {
                to--;
            }
            drawFlatRow(level.floor(), 0, y, from, to);
        }
    }

    /**
     * Draws columns [from, to) of one row of a floor or ceiling. A row has constant depth, so its texture coordinates
     * are linear.
     */
    private void drawFlatRow(Texture texture, int height, int y, int from, int to) {
        if (from >= to) {
            return;
        }
        double heightDifference = Math.abs(height - camera.z);
        double depth = heightDifference * Camera.FOCAL_Y / Math.abs(y + 0.5 - camera.horizonRow);
        int colormapOffset = DoomPalette.getColormapOffset(
                camera.lightLevel,
                Camera.VISIBILITY * Math.abs(y - camera.horizonRow) / (Camera.FOCAL_Y * heightDifference));
        double stepX = depth * BinaryAngles.cos(camera.angle - BinaryAngles.QUARTER_TURN) / Camera.FOCAL_X;
        double stepY = depth * BinaryAngles.sin(camera.angle - BinaryAngles.QUARTER_TURN) / Camera.FOCAL_X;
        int offset = from + 1 - Camera.FOCAL_X;
        int u = (int) (long) ((camera.x + depth * camera.cos + offset * stepX) * Texture.U_SCALE);
        int v = (int) (long) ((camera.y + depth * camera.sin + offset * stepY) * -Texture.V_SCALE);
        int du = (int) (long) (stepX * Texture.U_SCALE);
        int dv = (int) (long) (stepY * -Texture.V_SCALE);
        fillRow(
                camera.rgb,
                Framebuffer.getOffset(from, y),
                to - from,
                texture.getTexels(camera.tic),
                u,
                v,
                du,
                dv,
                colormapOffset);
    }

    private static void fillRow(
            byte[] rgb, int byteOffset, int count, byte[] texels, int u, int v, int du, int dv, int colormapOffset) {
        for (int pair = 0; pair < count / 2; pair++, u += 2 * du, v += 2 * dv) {
            Framebuffer.setPixelPair(
                    rgb,
                    byteOffset + 6 * pair,
                    Texture.sampleColor(texels, u, v, colormapOffset),
                    Texture.sampleColor(texels, u + du, v + dv, colormapOffset));
        }
        if (count % 2 != 0) {
            Framebuffer.setPixel(rgb, byteOffset + 3 * (count - 1), Texture.sampleColor(texels, u, v, colormapOffset));
        }
    }

    /** In each column, the sector's floor and ceiling lie between its front-facing side and its back-facing side. */
    private void drawSector(Sector sector) {
        for (Wall side : sector.sides()) {
            span.projectWall(camera, side.x2(), side.y2(), side.x1(), side.y1());
            for (int x = span.startColumn; x < span.endColumn; x++) {
                backInverseDepths[x] = span.getInverseDepth(x);
            }
        }
        for (Wall side : sector.sides()) {
            span.projectWall(camera, side.x1(), side.y1(), side.x2(), side.y2());
            for (int x = span.startColumn; x < span.endColumn; x++) {
                double frontInverseDepth = span.getInverseDepth(x);
                int frontRow = camera.projectToRow(sector.floorHeight(), frontInverseDepth);
                int backRow = camera.projectToRow(sector.floorHeight(), backInverseDepths[x]);
                for (int y = backRow; y < frontRow; y++) {
                    drawFlatRow(sector.floorTexture(), sector.floorHeight(), y, x, x + 1);
                }
                for (int y = camera.projectToRow(level.height(), frontInverseDepth);
                        y < camera.projectToRow(level.height(), backInverseDepths[x]);
                        y++) {
                    drawFlatRow(sector.ceilingTexture(), level.height(), y, x, x + 1);
                }
                if (sector.floorHeight() > 0) {
                    leftColumn.project(camera, side, sector.floorHeight(), x, frontInverseDepth);
                    leftColumn.draw(camera.rgb, frontRow, camera.projectToRow(0, frontInverseDepth));
                    sectorInverseDepths[x] = frontInverseDepth;
                    sectorTopRows[x] = frontRow;
                }
            }
        }
    }
}
