package org.ventral.doom.embedded;

import java.util.Locale;
import java.util.stream.IntStream;

/** The state machine of the status bar's face: idle, damaged from a direction, or in sustained fire. */
final class StatusBarFace {
    private static final Patch[][] IDLE_FACES = {
        loadHealthLevels("STFST%d0"), loadHealthLevels("STFST%d1"), loadHealthLevels("STFST%d2")
    };
    private static final Patch[] RIGHT_FACES = loadHealthLevels("STFTR%d0");
    private static final Patch[] LEFT_FACES = loadHealthLevels("STFTL%d0");
    private static final Patch[] RAMPAGE_FACES = loadHealthLevels("STFKILL%d");
    private static final Patch[] OUCH_FACES = loadHealthLevels("STFOUCH%d");
    private static final Patch DEAD_FACE = FreedoomAssets.getPatch("STFDEAD0");

    private static final int IDLE_TICS = 18;
    private static final int DAMAGE_TICS = 36;
    private static final int RAMPAGE_DELAY_TICS = 70;

    private Patch[] currentFaces = IDLE_FACES[0];
    private int remainingTics;
    private int firingTics;

    /** One patch for each 20 points of health lost. */
    private static Patch[] loadHealthLevels(String pattern) {
        return IntStream.range(0, 5)
                .mapToObj(healthLevel -> FreedoomAssets.getPatch(String.format(Locale.ROOT, pattern, healthLevel)))
                .toArray(Patch[]::new);
    }

    /** @param attackerAngle counter-clockwise from the player's facing */
    void onDamage(int damage, int attackerAngle) {
        int side = BinaryAngles.toSigned(attackerAngle) / BinaryAngles.EIGHTH_TURN;
        currentFaces = damage > 20 ? OUCH_FACES : side > 0 ? LEFT_FACES : side < 0 ? RIGHT_FACES : RAMPAGE_FACES;
        remainingTics = DAMAGE_TICS;
    }

    void runTic(GameWorld world, boolean isFiring) {
        firingTics = isFiring ? firingTics + 1 : 0;
        if (--remainingTics <= 0) {
            boolean isRampage = firingTics >= RAMPAGE_DELAY_TICS;
            currentFaces = isRampage ? RAMPAGE_FACES : IDLE_FACES[world.random.nextInt(IDLE_FACES.length)];
            remainingTics = isRampage ? 1 : IDLE_TICS;
        }
    }

    Patch getPatch(int health) {
        return health <= 0 ? DEAD_FACE : currentFaces[Math.max(0, 4 - health / 20)];
    }
}
