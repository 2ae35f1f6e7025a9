package org.ventral.doom.embedded;

import java.util.List;

/** The player searches a maze of eight differently textured rooms for the armour, from a random start. */
final class MyWayHome implements Scenario {
    private static final Texture BRICK = Texture.of("BIGBRIK1");
    private static final LevelMap LEVEL = new LevelMap.LevelBuilder()
            .addRectangularRoom(Texture.of("BIGDOOR2"), 160, -256, 320, -96)
            .addRectangularRoom(Texture.of("CEIL4_2"), 384, -256, 544, -96)
            .addRectangularRoom(Texture.of("CRATE2"), 384, -32, 544, 128)
            .addRectangularRoom(Texture.of("COMP01"), 608, -256, 768, -96)
            .addRectangularRoom(Texture.of("TLITE6_1"), 608, -32, 768, 128)
            .addRectangularRoom(Texture.of("FLOOR1_6"), 384, -544, 544, -384)
            .addRectangularRoom(Texture.of("SILVER2"), 960, -32, 1120, 128)
            .addRectangularRoom(Texture.of("SFALL2", "SFALL3", "SFALL4", "SFALL1"), 960, -256, 1120, -96)
            // The corridors, the dead end and the armour's room
            .addRectangularRoom(BRICK, 320, -208, 384, -144)
            .addRectangularRoom(BRICK, 544, -208, 608, -144)
            .addRectangularRoom(BRICK, 432, -96, 496, -32)
            .addRectangularRoom(BRICK, 656, -96, 720, -32)
            .addRectangularRoom(BRICK, 432, -384, 496, -256)
            .addRectangularRoom(BRICK, 1008, -96, 1072, -32)
            .addRoom(BRICK, 544, 16, 544, 80, 608, 80, 608, 16, 576, 16)
            .addRoom(BRICK, 768, 16, 768, 80, 960, 80, 960, 16, 848, 16)
            .addRoom(BRICK, 432, -704, 432, -544, 496, -544, 496, -640, 576, -640, 576, -704)
            .addRectangularRoom(BRICK, 992, -416, 1088, -256)
            .build(Texture.of("FLAT1_1"), Texture.of("FLAT1_1"), 128, 192);

    private static final double[][] START_POSITIONS = {
        {240, -176},
        {464, -176},
        {470.331, -321.672},
        {466.983, -466.749},
        {460.326, -596.120},
        {543.986, -672.089},
        {575.372, -171.770},
        {686.830, -173.247},
        {686.646, -62.382},
        {464.098, -60.496},
        {460.326, 56.436},
        {571.600, 54.550},
        {694.190, 58.322},
        {871.474, 54.550},
        {1043.100, 60.208},
        {1039.737, -61.676},
        {1039.328, -169.884}
    };

    @Override
    public ScenarioRules getRules() {
        List<PlayerButton> buttons = List.of(
                PlayerButton.TURN_LEFT,
                PlayerButton.TURN_RIGHT,
                PlayerButton.MOVE_FORWARD,
                PlayerButton.MOVE_LEFT,
                PlayerButton.MOVE_RIGHT);
        return new ScenarioRules(buttons, 10, 2100, -0.0001, 0, false);
    }

    @Override
    public LevelMap getLevel() {
        return LEVEL;
    }

    @Override
    public void onEpisodeStart(GameWorld world) {
        double[] start = START_POSITIONS[world.random.nextInt(START_POSITIONS.length)];
        world.player.setPosition(start[0], start[1], world.random.nextInt(BinaryAngles.FULL_TURN));
        world.spawnActor(ActorType.ARMOUR, 1040, -352, 0);
    }

    @Override
    public boolean tryPickUpItem(GameWorld world) {
        world.pendingReward += 1;
        world.isExiting = true;
        return true;
    }
}
