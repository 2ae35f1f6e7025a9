package org.ventral.doom.embedded;

import java.util.Arrays;

/** A weapon's animation and timing, in tics from the start of an attack. */
enum WeaponType {
    PISTOL(4, 14, "PISG", "AAAABBBBBBCCCCBBBBB", 4, "PISF", "AAAAAAA"),
    ROCKET_LAUNCHER(8, 20, "MISG", "B".repeat(20), 0, "MISF", "AAABBBBCCCCDDDD");

    final int fireTic;

    /** The tic at which a held trigger starts the next attack. */
    final int refireTic;

    final int flashTic;
    final Patch idlePatch;

    /** One patch per tic. */
    final Patch[] firingPatches;

    final Patch[] flashPatches;

    WeaponType(
            int fireTic,
            int refireTic,
            String sprite,
            String frames,
            int flashTic,
            String flashSprite,
            String flashFrames) {
        this.fireTic = fireTic;
        this.refireTic = refireTic;
        this.flashTic = flashTic;
        idlePatch = FreedoomAssets.getPatch(sprite + "A0");
        firingPatches = loadPatches(sprite, frames);
        flashPatches = loadPatches(flashSprite, flashFrames);
    }

    private static Patch[] loadPatches(String sprite, String frames) {
        return Arrays.stream(frames.split(""))
                .map(frame -> FreedoomAssets.getPatch(sprite + frame + "0"))
                .toArray(Patch[]::new);
    }
}
