package org.ventral.doom.embedded;

/** A convex region with its own floor height, floor texture and ceiling texture. Its sides face outwards. */
record Sector(Wall[] sides, int floorHeight, Texture floorTexture, Texture ceilingTexture) {
    /** Whether the square of half-width {@code radius} at (x, y) overlaps the sector. */
    boolean overlapsSquare(double x, double y, double radius) {
        boolean isInside = true;
        for (Wall side : sides) {
            if (side.intersectsSquare(x, y, radius)) {
                return true;
            }
            isInside &= side.getSignedSide(x, y) < 0;
        }
        return isInside;
    }
}
