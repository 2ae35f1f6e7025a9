package org.ventral.doom.embedded;

/** The bobbing of the view and the weapon. It follows the player's own thrust only, and ignores knockback. */
final class ViewBob {
    private double vx;
    private double vy;

    /** At most 16. */
    double amplitude;

    void applyImpulse(int direction, double speed) {
        vx += MovementSystem.floorToFixedPoint(speed * BinaryAngles.cos(direction));
        vy += MovementSystem.floorToFixedPoint(speed * BinaryAngles.sin(direction));
    }

    void applyFriction(double friction) {
        vx = MovementSystem.floorToFixedPoint(vx * friction);
        vy = MovementSystem.floorToFixedPoint(vy * friction);
    }

    /** After a collision, limits each velocity component to the magnitude of {@code actor}'s. */
    void clampVelocity(Actor actor) {
        vx = Math.abs(vx) > Math.abs(actor.vx) ? actor.vx : vx;
        vy = Math.abs(vy) > Math.abs(actor.vy) ? actor.vy : vy;
    }

    /** Updates {@link #amplitude} and returns the view's height offset at {@code tic}. */
    double updateHeightOffset(int tic) {
        amplitude = Math.min(16, MovementSystem.floorToFixedPoint((vx * vx + vy * vy) / 4));
        return amplitude / 2 * BinaryAngles.sin(tic % 20 * BinaryAngles.FULL_TURN / 20);
    }
}
