package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;
import org.ventral.doom.embedded.StateSequence.Activity;
import org.ventral.doom.embedded.StateSequence.ActorState;

/**
 * A map object: the player, a monster, a missile, an item or an effect. Actors are pooled, so that a tic allocates
 * nothing.
 */
final class Actor {
    /** The {@link #heading} of a monster that is blocked in every direction. */
    static final int NO_HEADING = -1;

    ActorType type = ActorType.PLAYER;
    ActorType.ActorProperties properties = type.properties;
    boolean isRemoved;

    int ageTics;

    double x;
    double y;
    double z;
    double vx;
    double vy;
    double vz;
    int angle;
    int floorHeight;

    int health;

    /** Multiplies the damage that this actor takes. */
    int damageMultiplier;

    /** Tics before a player may move, or steps before a monster may fire. Damage resets it to 0. */
    int reactionTime;

    StateSequence sequence = type.getSequence(Activity.IDLE);
    int stateIndex;
    int remainingTics;

    int stepLength;

    /** A monster's direction of movement, in eighths of a turn. */
    int heading;

    int remainingStepCount;

    /** Whether a monster must choose a new heading before any other action. */
    boolean needsNewHeading;

    /** Whether a monster has heard a shot. */
    boolean isAlerted;

    Target target = Target.PLAYER;

    /** The current waypoint of a patrolling monster. The other waypoint is at {@code -waypointY}. */
    double waypointX;

    double waypointY;

    /** The actor that fired this missile. */
    @Nullable
    Actor owner;

    /** What a monster moves towards. */
    enum Target {
        PLAYER,
        WAYPOINT,
        NONE
    }

    void initialize(ActorType newType, double pointX, double pointY, double pointZ) {
        type = newType;
        properties = newType.properties;
        isRemoved = false;
        ageTics = 0;
        x = pointX;
        y = pointY;
        z = pointZ;
        vx = 0;
        vy = 0;
        vz = 0;
        angle = 0;
        health = 100;
        damageMultiplier = 1;
        reactionTime = 8;
        stepLength = properties.speed();
        heading = 0;
        remainingStepCount = 0;
        needsNewHeading = false;
        isAlerted = false;
        target = Target.PLAYER;
        owner = null;
        setState(type.getSequence(Activity.IDLE), 0);
    }

    /** Enters a state without running its action. */
    void setState(StateSequence newSequence, int index) {
        sequence = newSequence;
        stateIndex = index;
        remainingTics = getState().durationTics();
    }

    ActorState getState() {
        return sequence.states()[stateIndex];
    }

    int getAngleTo(Actor other) {
        return BinaryAngles.of(other.x - x, other.y - y);
    }

    /** Doom's approximate distance, up to 12% too long. Attack ranges and probabilities are defined in it. */
    double getApproximateDistance(double targetX, double targetY) {
        double dx = Math.abs(targetX - x);
        double dy = Math.abs(targetY - y);
        return dx + dy - Math.min(dx, dy) / 2;
    }

    boolean overlaps(double pointX, double pointY, int radius) {
        int minSeparation = radius + properties.radius();
        return Math.abs(pointX - x) < minSeparation && Math.abs(pointY - y) < minSeparation;
    }

    void applyImpulse(int direction, double speed) {
        vx += MovementSystem.floorToFixedPoint(speed * BinaryAngles.cos(direction));
        vy += MovementSystem.floorToFixedPoint(speed * BinaryAngles.sin(direction));
    }
}
