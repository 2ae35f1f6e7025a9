package org.ventral.doom.embedded;

import java.util.Arrays;
import java.util.List;

/** The player turns in place and has 26 bullets for five monsters that approach and respawn. */
final class DefendTheCenter implements Scenario {
    private static final Texture ROCK = Texture.of("TANROCK2");
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .moveTo(-800, 0)
            .addWallTo(-735, 306, ROCK, 0)
            .addWallTo(-566, 566, ROCK, 300)
            .addWallTo(-306, 739, ROCK, 800)
            .addWallTo(32, 800, ROCK, 1111)
            .addWallTo(306, 739, ROCK, 0)
            .addWallTo(566, 566, ROCK, 162)
            .addWallTo(739, 306, ROCK, 300)
            .addWallTo(800, 0, ROCK, 444)
            .addWallTo(739, -306, ROCK, 800)
            .addWallTo(735, -306, ROCK, 0)
            .addWallTo(566, -566, ROCK, 800)
            .addWallTo(306, -735, ROCK, 1111)
            .addWallTo(0, -800, ROCK, 0)
            .addWallTo(-306, -735, ROCK, 254)
            .addWallTo(-566, -566, ROCK, 300)
            .addWallTo(-735, -306, ROCK, 800)
            .addWallTo(-768, -150.646, ROCK, 1111)
            .addWallTo(-800, 0, ROCK, 1269)
            .build(Texture.of("FLOOR0_5"), Texture.of("CEIL4_1"), 300, 210);

    private static final ActorType[] MONSTERS = {
        ActorType.MARINE, ActorType.DEMON, ActorType.MARINE, ActorType.DEMON, ActorType.MARINE
    };
    private static final int SPAWN_RADIUS = 735;
    private static final int RESPAWN_DELAY_TICS = 90;
    private static final int ALIVE = Integer.MAX_VALUE;

    /** Per monster: the first tic at which it may respawn, and its angle on the spawn circle. */
    private final int[] respawnTics = new int[MONSTERS.length];

    private final int[] spawnAngles = new int[MONSTERS.length];

    @Override
    public ScenarioRules getRules() {
        return new ScenarioRules(
                List.of(PlayerButton.TURN_LEFT, PlayerButton.TURN_RIGHT, PlayerButton.ATTACK), 10, 2100, 0, 1, true);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        world.player.weaponState = new WeaponState(WeaponType.PISTOL, 26, 16);
        Arrays.fill(respawnTics, 0);
        Arrays.setAll(spawnAngles, i -> i * (BinaryAngles.FULL_TURN / MONSTERS.length));
    }

    @Override
    public void onTicEnd(GameWorld world) {
        for (int i = 0; i < MONSTERS.length; i++) {
            if (world.tic >= respawnTics[i]) {
                // ViZDoom derives the facing from the spawn angle's low byte, so half of the monsters respawn facing
                // away.
                int facing = (spawnAngles[i] << 8) + BinaryAngles.HALF_TURN;
                Actor monster = world.trySpawnActor(
                        MONSTERS[i],
                        SPAWN_RADIUS * BinaryAngles.cos(spawnAngles[i]),
                        SPAWN_RADIUS * BinaryAngles.sin(spawnAngles[i]),
                        0,
                        facing);
                if (monster != null) {
                    monster.health = 1;
                    respawnTics[i] = ALIVE;
                }
            }
        }
    }

    @Override
    public void onMonsterKilled(GameWorld world, Actor monster) {
        world.pendingReward += 1;
        int i = 0;
        while (MONSTERS[i] != monster.type || respawnTics[i] != ALIVE) {
            i++;
        }
        respawnTics[i] = world.tic + RESPAWN_DELAY_TICS;
        spawnAngles[i] = world.random.nextInt(BinaryAngles.FULL_TURN);
    }
}
