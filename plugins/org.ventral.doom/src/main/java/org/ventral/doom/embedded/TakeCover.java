package org.ventral.doom.embedded;

import java.util.List;

/** The player dodges the fireballs of a growing number of imps along the far wall. */
final class TakeCover implements Scenario {
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .addRoom(Texture.of("BRICK12"), -448, 0, -448, 768, 0, 768, 128, 768, 128, 0, 0, 0)
            .build(Texture.of("CRATOP1"), Texture.of("CRATOP1"), 104, 210);

    @Override
    public ScenarioRules getRules() {
        return new ScenarioRules(
                List.of(PlayerButton.MOVE_LEFT, PlayerButton.MOVE_RIGHT), 1, ScenarioRules.NO_TIMEOUT, 1, 0, false);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        world.player.setPosition(-416, 384, 0);
        world.player.actor.damageMultiplier = 7;
        spawnImp(world, 20);
        spawnImp(world, 278);
        spawnImp(world, 652);
    }

    @Override
    public void onTicEnd(GameWorld world) {
        if (world.tic > 0 && world.tic % 60 == 0) {
            spawnImp(world, world.random.nextDouble(20, 652));
        }
    }

    private static void spawnImp(GameWorld world, double y) {
        Actor imp = world.trySpawnActor(ActorType.IMP, 64, y, 0, BinaryAngles.HALF_TURN);
        if (imp != null) {
            imp.stepLength = 0;
            imp.damageMultiplier = 0;
        }
    }
}
