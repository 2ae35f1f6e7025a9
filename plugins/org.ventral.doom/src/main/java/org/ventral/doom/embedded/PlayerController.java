package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;
import org.ventral.doom.embedded.ActorType.ActorCategory;

/** Applies the agent's button to the player's actor, view and weapon. */
final class PlayerController {
    private static final int EYE_HEIGHT = 41;
    private static final double FORWARD_THRUST = 25 / 32.0;
    private static final double SIDE_THRUST = 24 / 32.0;

    /** Turning has half speed for its first tics, to allow fine aim. */
    private static final int SLOW_TURN_TICS = 5;

    private static final int SLOW_TURN_SPEED = 320;

    final Actor actor;
    final ViewBob viewBob = new ViewBob();
    final StatusBarFace face = new StatusBarFace();

    @Nullable
    WeaponState weaponState;

    /** Whether a movement button applies thrust in this tic. */
    boolean isThrusting;

    double eyeZ = EYE_HEIGHT;

    /** The status bar's values. As in ViZDoom, they lag by one frame. */
    int displayedHealth;

    int displayedAmmo;

    private final GameWorld world;
    private int turningTics;

    PlayerController(GameWorld world, Actor actor) {
        this.world = world;
        this.actor = actor;
    }

    void setPosition(double x, double y, int angle) {
        actor.x = x;
        actor.y = y;
        actor.angle = angle;
    }

    int getAmmo() {
        return weaponState == null ? 0 : weaponState.ammo;
    }

    /** Called once per observable frame, whether or not it was rendered. */
    void updateDisplayedValues() {
        displayedHealth = Math.max(0, actor.health);
        displayedAmmo = getAmmo();
    }

    void applyButton(PlayerButton button) {
        turningTics = button == PlayerButton.TURN_LEFT || button == PlayerButton.TURN_RIGHT ? turningTics + 1 : 0;
        isThrusting = false;
        if (actor.reactionTime > 0) {
            actor.reactionTime--;
        } else {
            int turnSpeed = turningTics <= SLOW_TURN_TICS ? SLOW_TURN_SPEED : 2 * SLOW_TURN_SPEED;
            switch (button) {
                case TURN_LEFT -> actor.angle += turnSpeed;
                case TURN_RIGHT -> actor.angle -= turnSpeed;
                case MOVE_FORWARD -> applyThrust(actor.angle, FORWARD_THRUST);
                case MOVE_LEFT -> applyThrust(actor.angle - BinaryAngles.QUARTER_TURN, -SIDE_THRUST);
                case MOVE_RIGHT -> applyThrust(actor.angle - BinaryAngles.QUARTER_TURN, SIDE_THRUST);
                case ATTACK, NONE -> {}
            }
        }
        eyeZ = actor.z + EYE_HEIGHT + viewBob.updateHeightOffset(world.tic);
        world.scenario.onPlayerTic(world);
        if (weaponState != null) {
            weaponState.runTic(world, button == PlayerButton.ATTACK);
        }
        face.runTic(world, weaponState != null && weaponState.isTriggerHeld);
    }

    private void applyThrust(int direction, double thrust) {
        isThrusting = true;
        actor.applyImpulse(direction, thrust);
        viewBob.applyImpulse(direction, thrust);
    }

    /** Calls the scenario's pickup handler for each item that the player would overlap at (x, y). */
    void pickUpItemsAt(double x, double y) {
        for (int i = 0; i < world.actors.size(); i++) {
            Actor item = world.actors.get(i);
            if (item.properties.category() == ActorCategory.ITEM
                    && item.overlaps(x, y, actor.properties.radius())
                    && !item.isRemoved
                    && actor.health > 0) {
                item.isRemoved = world.scenario.tryPickUpItem(world);
            }
        }
    }
}
