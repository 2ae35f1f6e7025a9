package org.ventral.doom.embedded;

import java.util.List;
import java.util.Objects;

/** The player strafes to face a cacodemon on the far side of the room, and shoots it. */
final class SimplerBasic implements Scenario {
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .addRectangularRoom(Texture.of("CEMENT3"), -384, -192, 64, 256)
            .build(Texture.of("CEIL1_1"), Texture.of("CEIL1_2"), 104, 210);

    @Override
    public ScenarioRules getRules() {
        return new ScenarioRules(
                List.of(PlayerButton.MOVE_LEFT, PlayerButton.MOVE_RIGHT, PlayerButton.ATTACK), 14, 300, -1, 0, true);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        world.player.setPosition(-320, 32, 0);
        world.player.weaponState = new WeaponState(WeaponType.PISTOL, 50, 14);
        Actor target = Objects.requireNonNull(world.trySpawnActor(
                ActorType.CACODEMON, 0, world.random.nextDouble(-161, 224), 0, BinaryAngles.HALF_TURN));
        target.health = 1;
        target.target = Actor.Target.NONE;
    }

    @Override
    public void onWeaponFired(GameWorld world) {
        world.pendingReward -= 5;
    }

    @Override
    public void onMonsterKilled(GameWorld world, Actor monster) {
        world.pendingReward += 106;
        world.isExiting = true;
    }
}
