package org.ventral.doom.embedded;

/**
 * Binary angles: 65,536 units per turn, counter-clockwise from +x. Sums may overflow; only the low 16 bits are
 * significant.
 */
final class BinaryAngles {
    static final int FULL_TURN = 1 << 16;
    static final int HALF_TURN = FULL_TURN / 2;
    static final int QUARTER_TURN = FULL_TURN / 4;
    static final int EIGHTH_TURN = FULL_TURN / 8;

    private static final int TABLE_SIZE = 2048;
    private static final double[] SINE_TABLE = new double[TABLE_SIZE];

    static {
        for (int i = 0; i < TABLE_SIZE; i++) {
            SINE_TABLE[i] = MovementSystem.floorToFixedPoint(StrictMath.sin(i * Math.PI / 2 / TABLE_SIZE));
        }
    }

    private BinaryAngles() {}

    /**
     * ViZDoom's sine: a table of 2,048 entries per quadrant, indexed one entry ahead in the second and fourth. That
     * offset shifts a distant texture by a texel, so the exact sine would not reproduce its pixels.
     */
    static double sin(int angle) {
        int index = angle >> 3 & TABLE_SIZE - 1;
        double magnitude =
                (angle & QUARTER_TURN) == 0 ? SINE_TABLE[index] : index == 0 ? 1 : SINE_TABLE[TABLE_SIZE - 1 - index];
        return (angle & HALF_TURN) == 0 ? magnitude : -magnitude;
    }

    static double cos(int angle) {
        return sin(angle + QUARTER_TURN);
    }

    static int of(double dx, double dy) {
        // StrictMath.atan2 gives the same bits on every machine.
        return (int) Math.round(StrictMath.atan2(dy, dx) * HALF_TURN / Math.PI) & FULL_TURN - 1;
    }

    /** Wraps {@code angle} to [-{@link #HALF_TURN}, {@link #HALF_TURN}). */
    static int toSigned(int angle) {
        return (short) angle;
    }
}
