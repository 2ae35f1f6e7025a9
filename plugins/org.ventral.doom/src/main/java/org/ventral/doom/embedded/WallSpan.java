package org.ventral.doom.embedded;

/** The screen columns of a wall, and its inverse depth in each. One instance is reused for every wall. */
final class WallSpan {
    int startColumn;
    int endColumn;

    private double startInverseDepth;
    private double slope;

    /**
     * Projects the wall from (x1, y1) to (x2, y2). The span is empty if the wall is outside the frustum or back-facing.
     */
    void projectWall(Camera camera, double x1, double y1, double x2, double y2) {
        double lateral1 = camera.getLateralOffset(x1, y1);
        double depth1 = camera.getDepth(x1, y1);
        double lateral2 = camera.getLateralOffset(x2, y2);
        double depth2 = camera.getDepth(x2, y2);
        startColumn = 0;
        endColumn = 0;
        double crossProduct = lateral2 * depth1 - lateral1 * depth2;
        if (crossProduct <= 0 || lateral1 > depth1 && lateral1 >= -depth1 || lateral2 < -depth2 && lateral2 <= depth2) {
            return;
        }
        boolean isClippedLeft = lateral1 < -depth1;
        boolean isClippedRight = lateral2 > depth2;
        double startDepth = isClippedLeft ? crossProduct / (lateral2 - lateral1 + depth2 - depth1) : depth1;
        double endDepth = isClippedRight ? crossProduct / (lateral2 - lateral1 - depth2 + depth1) : depth2;
        if (startDepth > 0
                && endDepth > 0
                && !(isClippedLeft && lateral2 < -depth2)
                && !(isClippedRight && lateral1 > depth1)) {
            startColumn = isClippedLeft ? 0 : projectToColumn(lateral1, depth1);
            endColumn = isClippedRight ? Camera.WIDTH : projectToColumn(lateral2, depth2);
            startInverseDepth = 1 / startDepth;
            slope = (1 / endDepth - startInverseDepth) / (endColumn - startColumn);
        }
    }

    double getInverseDepth(int column) {
        return startInverseDepth + (column - startColumn) * slope;
    }

    /** Rounds away from the centre of the screen. */
    private static int projectToColumn(double lateral, double depth) {
        return Math.min(
                Camera.WIDTH, (int) (Camera.FOCAL_X + Camera.FOCAL_X * lateral / depth) + (lateral >= 0 ? 1 : 0));
    }
}
