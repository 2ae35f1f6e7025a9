package org.ventral.doom.embedded;

import java.util.List;

/** The player has one slow rocket to hit a cacodemon that patrols the far side of a hall. */
final class PredictPosition implements Scenario {
    private static final Texture SLIME = Texture.of("SLIME16");
    private static final Texture PANELS = Texture.of("STARGR2");
    private static final Texture CRATE = Texture.of("CRATE1");
    private static final Texture RUST = Texture.of("FLOOR1_7");
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .moveTo(-576, -640)
            .addWallTo(-576, 640, SLIME, 0)
            .addWallTo(0, 640, SLIME, 0)
            .addWallTo(64, 640, Texture.of("CONS1_7"), 0)
            .addWallTo(256, 640, PANELS, 64)
            .addWallTo(256, 320, PANELS, 0)
            .addWallTo(224, 320, Texture.of("FLAT23"), 288)
            .addWallTo(224, 192, Texture.of("SILVER3"), 320)
            .addWallTo(256, 192, PANELS, 448)
            .addWallTo(256, 0, PANELS, 480)
            .addWallTo(256, -288, PANELS, 640)
            .addWallTo(256, -640, PANELS, 928)
            .addWallTo(-256, -640, PANELS, 0)
            .addWallTo(-320, -640, Texture.of("CONS1_1"), 512)
            .addWallTo(-576, -640, SLIME, 576)
            // From east to west: the player stays in the west, so this order is back to front.
            .addSector(32, CRATE, RUST, 192, -288, 224, -320, 256, -288, 224, -256)
            .addSector(24, CRATE, RUST, 160, -320, 160, -352, 192, -352, 192, -320)
            .addSector(24, CRATE, RUST, 160, 576, 160, 544, 192, 544, 192, 576)
            .addSector(0, Texture.of("CEIL1_2"), RUST, 64, -448, 64, -576, 192, -576, 192, -448)
            .addSector(32, CRATE, RUST, -128, 448, -96, 416, -64, 448, -96, 480)
            .addSector(24, CRATE, RUST, -256, -384, -256, -448, -192, -448, -192, -384)
            .build(Texture.of("STONE5"), Texture.of("TLITE6_5"), 80, 210);

    private int exitTic;

    @Override
    public ScenarioRules getRules() {
        return new ScenarioRules(
                List.of(PlayerButton.TURN_LEFT, PlayerButton.TURN_RIGHT, PlayerButton.ATTACK),
                16,
                300,
                -0.001,
                0,
                false);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        exitTic = Integer.MAX_VALUE;
        world.player.setPosition(-544, 0, 0);
        world.player.actor.damageMultiplier = 0;
        world.player.weaponState = new WeaponState(WeaponType.ROCKET_LAUNCHER, 1, 16);
        double x = world.random.nextDouble(0, 200);
        // As in ViZDoom, an episode has no target if its random position is inside a crate or a wall.
        Actor target = world.trySpawnActor(
                ActorType.CACODEMON, x, world.random.nextDouble(-600, 600), 0, BinaryAngles.HALF_TURN);
        if (target != null) {
            target.health = 120;
            target.stepLength = 20;
            target.target = Actor.Target.WAYPOINT;
            target.waypointX = x;
            target.waypointY = world.random.nextBoolean() ? 608 : -608;
        }
    }

    @Override
    public void onWeaponFired(GameWorld world) {
        exitTic = world.tic + 45;
    }

    @Override
    public void onTicEnd(GameWorld world) {
        world.isExiting |= world.tic == exitTic;
    }

    @Override
    public void onMonsterKilled(GameWorld world, Actor monster) {
        world.pendingReward += 1;
        world.isExiting = true;
    }
}
