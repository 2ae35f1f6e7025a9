package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;

/** The state machine of the player's weapon: raising, firing and bobbing. */
final class WeaponState {
    /** Rows of Doom's 200-row screen, from the top. */
    private static final double RAISED_Y = 32.375;

    private static final int LOWERED_Y = 128;
    private static final int RAISE_SPEED = 6;
    private static final int NOT_FIRING = -1;

    final WeaponType weapon;
    int ammo;
    double offsetY;

    /** Initially true: the rocket launcher fires only after the trigger has been released once. */
    boolean isTriggerHeld = true;

    private int firingTics = NOT_FIRING;

    /** Only the first shot of a burst has no spread. */
    private boolean isRefiring;

    /** Follows the bob's amplitude by at most 1 per frame. While it is not zero the weapon bobs, even when firing. */
    private double smoothedBob;

    /** @param readyTic the first tic at which the weapon can fire */
    WeaponState(WeaponType weapon, int ammo, int readyTic) {
        this.weapon = weapon;
        this.ammo = ammo;
        offsetY = LOWERED_Y - RAISE_SPEED * (15 - readyTic);
    }

    boolean isReady() {
        return offsetY == RAISED_Y && firingTics == NOT_FIRING;
    }

    void runTic(GameWorld world, boolean isTriggerPressed) {
        offsetY = Math.max(RAISED_Y, offsetY - RAISE_SPEED);
        if (firingTics != NOT_FIRING) {
            firingTics++;
            if (firingTics == weapon.fireTic) {
                fireShot(world);
            } else if (firingTics == weapon.refireTic) {
                isRefiring = isTriggerPressed;
                startAttack(world, isTriggerPressed);
            }
            if (firingTics == weapon.firingPatches.length) {
                firingTics = NOT_FIRING;
            }
        }
        if (isReady()) {
            startAttack(world, isTriggerPressed && !(isTriggerHeld && weapon == WeaponType.ROCKET_LAUNCHER));
            isTriggerHeld = isTriggerPressed;
        }
    }

    private void startAttack(GameWorld world, boolean isTriggerPressed) {
        if (isTriggerPressed && ammo > 0) {
            firingTics = 0;
            for (int i = 0; i < world.actors.size(); i++) {
                world.actors.get(i).isAlerted = true;
            }
        }
    }

    private void fireShot(GameWorld world) {
        Actor player = world.player.actor;
        ammo--;
        switch (weapon) {
            case PISTOL -> world.combat.fireHitscan(player, player.angle + (isRefiring ? 4 * world.sampleSpread() : 0));
            case ROCKET_LAUNCHER ->
                world.combat.launchMissile(
                        ActorType.ROCKET, player, BinaryAngles.cos(player.angle), BinaryAngles.sin(player.angle));
        }
        world.scenario.onWeaponFired(world);
    }

    /** Called once per observable frame, because ViZDoom smooths the bob per frame and not per tic. */
    void updateBob(ViewBob viewBob) {
        double difference = (isReady() ? viewBob.amplitude : 0) - smoothedBob;
        smoothedBob += Math.max(-1, Math.min(1, difference));
    }

    boolean isBobbing() {
        return smoothedBob != 0;
    }

    Patch getPatch() {
        return firingTics == NOT_FIRING ? weapon.idlePatch : weapon.firingPatches[firingTics];
    }

    @Nullable
    Patch getFlashPatch() {
        int flashTics = firingTics - weapon.flashTic;
        return flashTics >= 0 && flashTics < weapon.flashPatches.length ? weapon.flashPatches[flashTics] : null;
    }

    /** The light level that the muzzle flash adds. A rocket's doubles after 7 tics. */
    int getExtraLight() {
        return getFlashPatch() == null ? 0 : firingTics - weapon.flashTic < 7 ? 16 : 32;
    }
}
