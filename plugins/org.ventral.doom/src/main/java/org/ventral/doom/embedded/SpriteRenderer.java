package org.ventral.doom.embedded;

import static org.ventral.doom.embedded.Camera.WIDTH;

import java.util.ArrayList;
import java.util.List;
import org.ventral.doom.embedded.StateSequence.ActorState;
import org.ventral.doom.embedded.StateSequence.BlendMode;

/** Draws the actors back to front, and then the weapon. */
final class SpriteRenderer {
    private static final double MIN_DEPTH = 2;

    private final Camera camera;
    private final LevelRenderer levelRenderer;
    private final List<Actor> visibleActors = new ArrayList<>(GameWorld.ACTOR_CAPACITY);

    SpriteRenderer(Camera camera, LevelRenderer levelRenderer) {
        this.camera = camera;
        this.levelRenderer = levelRenderer;
    }

    void drawSprites(GameWorld world) {
        visibleActors.clear();
        for (int i = 0; i < world.actors.size(); i++) {
            Actor actor = world.actors.get(i);
            double depth = camera.getDepth(actor.x, actor.y);
            // No sprite extends 128 units from its origin.
            if (depth >= MIN_DEPTH && Math.abs(camera.getLateralOffset(actor.x, actor.y)) < depth + 128) {
                int index = visibleActors.size();
                while (index > 0
                        && camera.getDepth(visibleActors.get(index - 1).x, visibleActors.get(index - 1).y) < depth) {
                    index--;
                }
                visibleActors.add(index, actor);
            }
        }
        for (int i = 0; i < visibleActors.size(); i++) {
            drawActor(visibleActors.get(i));
        }
        if (world.player.weaponState != null) {
            drawWeapon(world.player.weaponState, world.player.viewBob);
        }
    }

    private void drawActor(Actor actor) {
        ActorState state = actor.getState();
        Patch patch = state.rotations()[0];
        if (state.rotations().length > 1) {
            int viewAngle = BinaryAngles.of(camera.x - actor.x, camera.y - actor.y) - actor.angle;
            patch = state.rotations()[
                    (viewAngle + BinaryAngles.EIGHTH_TURN / 2 & BinaryAngles.FULL_TURN - 1) / BinaryAngles.EIGHTH_TURN];
        }
        double depth = camera.getDepth(actor.x, actor.y);
        double inverseDepth = 1 / depth;
        double leftEdge = camera.getLateralOffset(actor.x, actor.y) - patch.left();
        int left = (int) Math.floor(Camera.FOCAL_X + leftEdge * Camera.FOCAL_X / depth);
        int right = (int) Math.floor(Camera.FOCAL_X + (leftEdge + patch.width()) * Camera.FOCAL_X / depth);
        int colormapOffset = state.isFullBright()
                ? 0
                : DoomPalette.getColormapOffset(camera.lightLevel, Camera.VISIBILITY * inverseDepth);
        double topOffset = actor.z + patch.top() - camera.z;
        for (int x = Math.max(0, left); x < Math.min(WIDTH, right); x++) {
            if (levelRenderer.wallInverseDepths[x] < inverseDepth) {
                int column = (x - left) * ((patch.width() << 16) / (right - left)) >> 16;
                int bottom = levelRenderer.sectorInverseDepths[x] > inverseDepth
                        ? levelRenderer.sectorTopRows[x]
                        : camera.rowCount;
                drawPatchColumn(
                        patch, column, x, bottom, topOffset, Camera.FOCAL_Y / depth, colormapOffset, state.blendMode());
            }
        }
    }

    private void drawWeapon(WeaponState weaponState, ViewBob viewBob) {
        int phase = camera.tic * (BinaryAngles.FULL_TURN / 64);
        double amplitude = weaponState.isBobbing() ? viewBob.amplitude : 0;
        double right = amplitude * BinaryAngles.cos(phase);
        double offsetY = weaponState.offsetY + amplitude * BinaryAngles.sin(phase & BinaryAngles.HALF_TURN - 1);
        drawWeaponPatch(
                weaponState.getPatch(),
                right,
                offsetY,
                DoomPalette.getColormapOffset(camera.lightLevel, DoomPalette.MAX_VISIBILITY));
        Patch flash = weaponState.getFlashPatch();
        if (flash != null) {
            drawWeaponPatch(flash, right, offsetY, 0);
        }
    }

    /** Weapon coordinates are on Doom's 320 x 200 screen, which is twice as wide as this one. */
    private void drawWeaponPatch(Patch patch, double right, double offsetY, int colormapOffset) {
        double leftEdge = right - patch.left();
        int left = (int) Math.floor(leftEdge / 2);
        int end = Math.min(WIDTH, (int) Math.floor((leftEdge + patch.width()) / 2));
        for (int x = Math.max(0, left); x < end; x++) {
            int column = Math.min(2 * (x - left), patch.width() - 1);
            drawPatchColumn(
                    patch,
                    column,
                    x,
                    camera.rowCount,
                    100 - offsetY + patch.top(),
                    Camera.FOCAL_Y / WIDTH,
                    colormapOffset,
                    BlendMode.OPAQUE);
        }
    }

    /**
     * Draws one column of a patch whose top is {@code topOffset} texels above the horizon. Rows are sampled at their
     * lower edge.
     */
    private void drawPatchColumn(
            Patch patch,
            int column,
            int x,
            int bottom,
            double topOffset,
            double rowsPerTexel,
            int colormapOffset,
            BlendMode blendMode) {
        byte[] rgb = camera.rgb;
        short[] texels = patch.pixels();
        int start = column * patch.height();
        int from = Math.max(0, (int) Math.floor(camera.horizonRow - topOffset * rowsPerTexel));
        int step = (int) (0xffffffffL / (int) (rowsPerTexel * 65536));
        int v = (int) (topOffset * 65536) + (from + 1 - camera.horizonRow) * step;
        int end = patch.height() << 16;
        int offset = Framebuffer.getOffset(x, from);
        int endOffset = Framebuffer.getOffset(x, bottom);
        for (; offset < endOffset && v < 0; v += step) {
            offset += Framebuffer.STRIDE;
        }
        for (; offset < endOffset && v < end; offset += Framebuffer.STRIDE, v += step) {
            int index = texels[start + (v >> 16)];
            if (index >= 0) {
                int color = FreedoomAssets.PALETTE.getColor(colormapOffset, index);
                if (blendMode != BlendMode.OPAQUE) {
                    color = FreedoomAssets.PALETTE.blendColors(
                            color,
                            blendMode.sourceWeight,
                            Framebuffer.getPixel(rgb, offset),
                            blendMode.destinationWeight);
                }
                Framebuffer.setPixel(rgb, offset, color);
            }
        }
    }
}
