package org.ventral.doom.embedded;

import java.util.List;

/** The player survives on a damaging floor by collecting medikits, which spawn periodically. */
final class HealthGathering implements Scenario {
    private static final int ROOM_SIZE = 1216;
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .addRectangularRoom(Texture.of("GSTONE1"), 0, 0, ROOM_SIZE, ROOM_SIZE)
            .build(Texture.of("NUKAGE1", "NUKAGE2", "NUKAGE3"), Texture.of("CEIL4_1"), 104, 210);

    @Override
    public ScenarioRules getRules() {
        return new ScenarioRules(
                List.of(PlayerButton.TURN_LEFT, PlayerButton.TURN_RIGHT, PlayerButton.MOVE_FORWARD),
                1,
                2100,
                1,
                100,
                false);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        world.player.setPosition(ROOM_SIZE / 2.0, ROOM_SIZE / 2.0, 0);
        for (int i = 0; i < 16; i++) {
            spawnMedikit(world);
        }
    }

    @Override
    public void onPlayerTic(GameWorld world) {
        if (world.tic % 32 == 0) {
            world.combat.applyDamage(world.player.actor, 8, null);
        }
    }

    @Override
    public void onTicEnd(GameWorld world) {
        if (world.tic % 30 == 0) {
            spawnMedikit(world);
        }
    }

    @Override
    public boolean tryPickUpItem(GameWorld world) {
        Actor player = world.player.actor;
        boolean isConsumed = player.health < 100;
        player.health = Math.min(100, player.health + 25);
        return isConsumed;
    }

    private static void spawnMedikit(GameWorld world) {
        int margin = ActorType.MEDIKIT.properties.radius();
        world.spawnActor(
                ActorType.MEDIKIT,
                world.random.nextDouble(margin, ROOM_SIZE - margin),
                world.random.nextDouble(margin, ROOM_SIZE - margin),
                20);
    }
}
