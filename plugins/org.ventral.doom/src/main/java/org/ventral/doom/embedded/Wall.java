package org.ventral.doom.embedded;

/**
 * A one-sided wall segment whose front is on its right, so rooms run clockwise.
 *
 * @param textureOffset the texture column at the wall's start
 */
record Wall(double x1, double y1, double x2, double y2, Texture texture, int textureOffset) {
    double getDx() {
        return x2 - x1;
    }

    double getDy() {
        return y2 - y1;
    }

    /** In whole texels. */
    int getLength() {
        return (int) (Math.sqrt(getDx() * getDx() + getDy() * getDy()) + 0.5);
    }

    /** Positive in front of the wall and negative behind, in proportion to the distance. */
    double getSignedSide(double x, double y) {
        return (x - x1) * getDy() - (y - y1) * getDx();
    }

    /** The projection of (x, y) onto the wall: 0 at its start and 1 at its end. */
    double projectPoint(double x, double y) {
        return ((x - x1) * getDx() + (y - y1) * getDy()) / (getDx() * getDx() + getDy() * getDy());
    }

    /** Whether the wall intersects the interior of the square of half-width {@code radius} at (x, y). */
    boolean intersectsSquare(double x, double y, double radius) {
        return Math.abs(2 * x - x1 - x2) < Math.abs(getDx()) + 2 * radius
                && Math.abs(2 * y - y1 - y2) < Math.abs(getDy()) + 2 * radius
                && Math.abs(getSignedSide(x, y)) < radius * (Math.abs(getDx()) + Math.abs(getDy()));
    }

    /** The multiple of (stepX, stepY) at which a ray from (x, y) hits the wall's front, or infinity. */
    double intersectRay(double x, double y, double stepX, double stepY) {
        double denominator = stepY * getDx() - stepX * getDy();
        double distance = getSignedSide(x, y) / denominator;
        if (denominator <= 0 || distance < 0) {
            return Double.POSITIVE_INFINITY;
        }
        double fraction = projectPoint(x + distance * stepX, y + distance * stepY);
        return fraction >= 0 && fraction <= 1 ? distance : Double.POSITIVE_INFINITY;
    }

    /** Doom's fake contrast: north-south walls are brighter and east-west walls darker. */
    int getLightOffset() {
        return getDx() == 0 ? 16 : getDy() == 0 ? -16 : 0;
    }

    /** The segment between two values of {@link #projectPoint}, with the same texture alignment. */
    Wall getSegment(double from, double to) {
        return new Wall(
                Math.rint(x1 + from * getDx()),
                Math.rint(y1 + from * getDy()),
                Math.rint(x1 + to * getDx()),
                Math.rint(y1 + to * getDy()),
                texture,
                textureOffset + (int) Math.rint(from * getLength()));
    }
}
