package org.ventral.doom.embedded;

/**
 * The player's view: a 90 degree field of view, with Doom's pixel aspect ratio of 1.2.
 *
 * <p>Textures are sampled without filtering, so half a pixel changes the texel. The renderers therefore sample and
 * round where ViZDoom does, which is seldom at a pixel's centre.
 */
final class Camera {
    static final int WIDTH = 160;
    static final int HEIGHT = 120;
    static final int FOCAL_X = WIDTH / 2;
    static final double FOCAL_Y = FOCAL_X * 78643 / 65536.0;

    /** Visibility times depth, for walls and sprites. */
    static final double VISIBILITY = 1280;

    final byte[] rgb = new byte[Framebuffer.STRIDE * HEIGHT];

    /** The number of rows above the status bar. */
    final int rowCount;

    final int horizonRow;

    double x;
    double y;
    double z;
    int angle;
    double cos;
    double sin;
    int lightLevel;
    int tic;

    Camera(int rowCount) {
        this.rowCount = rowCount;
        horizonRow = rowCount / 2;
    }

    void updateFrom(GameWorld world) {
        PlayerController player = world.player;
        x = player.actor.x;
        y = player.actor.y;
        z = player.eyeZ;
        angle = player.actor.angle;
        cos = BinaryAngles.cos(angle);
        sin = BinaryAngles.sin(angle);
        lightLevel = world.level.lightLevel() + (player.weaponState == null ? 0 : player.weaponState.getExtraLight());
        tic = world.tic;
    }

    double getDepth(double pointX, double pointY) {
        return (pointX - x) * cos + (pointY - y) * sin;
    }

    /** The point's distance to the right of the view axis. */
    double getLateralOffset(double pointX, double pointY) {
        return (pointX - x) * sin - (pointY - y) * cos;
    }

    /** The screen row of {@code height} at {@code inverseDepth}, clamped to the view. */
    int projectToRow(double height, double inverseDepth) {
        return Math.max(0, Math.min(rowCount, (int) (horizonRow - (height - z) * FOCAL_Y * inverseDepth)));
    }
}
