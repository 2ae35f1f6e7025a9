package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;
import org.ventral.core.RgbImage;

/** Renders the player's view into one reused image. */
final class ViewRenderer {
    private final RgbImage image;
    private final Camera camera;
    private final LevelRenderer levelRenderer;
    private final SpriteRenderer spriteRenderer;
    private final @Nullable StatusBar statusBar;

    ViewRenderer(Scenario scenario) {
        boolean hasStatusBar = scenario.getRules().hasStatusBar();
        camera = new Camera(hasStatusBar ? StatusBar.TOP_ROW : Camera.HEIGHT);
        image = new RgbImage(Camera.WIDTH, Camera.HEIGHT, camera.rgb);
        levelRenderer = new LevelRenderer(camera, scenario.getLevel());
        spriteRenderer = new SpriteRenderer(camera, levelRenderer);
        statusBar = hasStatusBar ? new StatusBar(camera.rgb) : null;
    }

    RgbImage renderFrame(GameWorld world) {
        camera.updateFrom(world);
        levelRenderer.drawLevel();
        spriteRenderer.drawSprites(world);
        PlayerController player = world.player;
        if (statusBar != null) {
            statusBar.update(player.displayedAmmo, player.displayedHealth, player.face.getPatch(player.actor.health));
        }

        return image;
    }
}
