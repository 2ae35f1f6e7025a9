package org.ventral.doom.embedded;

import org.ventral.doom.embedded.Actor.Target;
import org.ventral.doom.embedded.StateSequence.Activity;

/**
 * Monster behaviour: detection, chasing and attacks. Monsters that target the player are in a convex room, so no
 * line-of-sight test is needed.
 */
final class MonsterAi {
    /** From a monster's centre to its target's edge. */
    private static final int MELEE_RANGE = 44;

    private static final int WAYPOINT_RADIUS = 8;

    /** A target offset of at most this size along an axis is treated as 0. */
    private static final int AXIS_DEAD_ZONE = 10;

    private static final double DIAGONAL = 46341 / 65536.0;
    private static final double[] HEADING_COSINES = {1, DIAGONAL, 0, -DIAGONAL, -1, -DIAGONAL, 0, DIAGONAL};

    private final GameWorld world;

    /** A bit set of the headings that {@link #chooseHeading} has excluded for the current monster. */
    private int excludedHeadings;

    MonsterAi(GameWorld world) {
        this.world = world;
    }

    /** Activates an idle monster if it has heard a shot, or if the player is in its 180 degree field of view. */
    void lookForTarget(Actor monster) {
        Actor player = world.player.actor;
        boolean isActivated = switch (monster.target) {
            case NONE -> false;
            case WAYPOINT -> true;
            case PLAYER ->
                monster.isAlerted
                        || Math.abs(BinaryAngles.toSigned(monster.getAngleTo(player) - monster.angle))
                                <= BinaryAngles.QUARTER_TURN
                        || monster.getApproximateDistance(player.x, player.y) <= 64;
        };
        if (isActivated) {
            world.startActivity(monster, Activity.CHASE);
        }
    }

    /** Takes one step towards the target, or starts an attack. */
    void chaseTarget(Actor monster) {
        monster.reactionTime = Math.max(0, monster.reactionTime - 1);
        turnToHeading(monster);
        if (monster.needsNewHeading) {
            monster.needsNewHeading = false;
            chooseHeading(monster);
        } else if (monster.target == Target.WAYPOINT
                && monster.getApproximateDistance(monster.waypointX, monster.waypointY)
                        < MELEE_RANGE + WAYPOINT_RADIUS) {
            monster.waypointY = -monster.waypointY;
            monster.needsNewHeading = true;
        } else if (monster.target == Target.PLAYER && isInMeleeRange(monster)) {
            world.startActivity(monster, Activity.ATTACK);
        } else if (monster.type == ActorType.IMP && shouldFireMissile(monster)) {
            monster.needsNewHeading = true;
            world.startActivity(monster, Activity.ATTACK);
        } else if (--monster.remainingStepCount < 0 || !tryStep(monster)) {
            chooseHeading(monster);
        }
    }

    void faceTarget(Actor monster) {
        monster.angle = monster.getAngleTo(world.player.actor);
    }

    void attackWithBite(Actor demon) {
        faceTarget(demon);
        if (isInMeleeRange(demon)) {
            world.combat.applyDamage(world.player.actor, 4 * world.rollDie(10), demon);
        }
    }

    void attackWithChainsaw(Actor marine) {
        faceTarget(marine);
        if (isInMeleeRange(marine)) {
            world.combat.applyChainsawHit(marine, 2 * world.rollDie(10));
        }
    }

    void refireChainsaw(Actor marine) {
        if (isInMeleeRange(marine)) {
            world.enterState(marine, marine.sequence, marine.stateIndex - 1);
        } else {
            world.startActivity(marine, Activity.CHASE);
        }
    }

    void launchFireball(Actor imp) {
        faceTarget(imp);
        world.combat.launchMissile(ActorType.FIREBALL, imp, world.player.actor.x - imp.x, world.player.actor.y - imp.y);
    }

    private boolean isInMeleeRange(Actor monster) {
        Actor player = world.player.actor;
        return monster.getApproximateDistance(player.x, player.y) < MELEE_RANGE + player.properties.radius();
    }

    /** Only when {@code remainingStepCount} is 0, with a probability that falls with the player's distance. */
    private boolean shouldFireMissile(Actor imp) {
        Actor player = world.player.actor;
        return imp.remainingStepCount == 0
                && imp.reactionTime == 0
                && world.rollDie(256) > Math.min(200, (int) imp.getApproximateDistance(player.x, player.y) - 64);
    }

    private static void turnToHeading(Actor monster) {
        if (monster.heading != Actor.NO_HEADING) {
            monster.angle &= -BinaryAngles.EIGHTH_TURN;
            int angleError = BinaryAngles.toSigned(monster.angle - monster.heading * BinaryAngles.EIGHTH_TURN);
            monster.angle -= Integer.signum(angleError) * BinaryAngles.EIGHTH_TURN;
        }
    }

    private boolean tryStep(Actor monster) {
        return monster.heading != Actor.NO_HEADING
                && world.movement.tryMoveTo(
                        monster,
                        monster.x + monster.stepLength * HEADING_COSINES[monster.heading],
                        monster.y + monster.stepLength * HEADING_COSINES[monster.heading + 6 & 7]);
    }

    /**
     * Takes the first unblocked heading of: the diagonal to the target, either axis to it, the previous heading, any
     * other, and last the reverse. That order gives Doom's zigzag.
     */
    private void chooseHeading(Actor monster) {
        boolean isPatrolling = monster.target == Target.WAYPOINT;
        double dx = (isPatrolling ? monster.waypointX : world.player.actor.x) - monster.x;
        double dy = (isPatrolling ? monster.waypointY : world.player.actor.y) - monster.y;
        int headingX = dx > AXIS_DEAD_ZONE ? 0 : dx < -AXIS_DEAD_ZONE ? 4 : Actor.NO_HEADING;
        int headingY = dy > AXIS_DEAD_ZONE ? 2 : dy < -AXIS_DEAD_ZONE ? 6 : Actor.NO_HEADING;
        int previousHeading = monster.heading;
        int reverseHeading = previousHeading == Actor.NO_HEADING ? Actor.NO_HEADING : previousHeading ^ 4;
        excludedHeadings = reverseHeading == Actor.NO_HEADING ? 0 : 1 << reverseHeading;

        int diagonal = dy > 0 ? (dx > 0 ? 1 : 3) : (dx > 0 ? 7 : 5);
        if (headingX != Actor.NO_HEADING && headingY != Actor.NO_HEADING && tryHeading(monster, diagonal)) {
            return;
        }
        boolean prefersY = world.rollDie(256) <= 55 || Math.abs(dy) > Math.abs(dx);
        if (tryHeading(monster, prefersY ? headingY : headingX)
                || tryHeading(monster, prefersY ? headingX : headingY)
                || tryHeading(monster, previousHeading)) {
            return;
        }
        int orderMask = world.random.nextBoolean() ? 0 : 7;
        for (int heading = 0; heading < 8; heading++) {
            if (tryHeading(monster, heading ^ orderMask)) {
                return;
            }
        }
        excludedHeadings = 0;
        if (!tryHeading(monster, reverseHeading)) {
            monster.heading = Actor.NO_HEADING;
        }
    }

    private boolean tryHeading(Actor monster, int heading) {
        if (heading == Actor.NO_HEADING || (excludedHeadings & 1 << heading) != 0) {
            return false;
        }
        excludedHeadings |= 1 << heading;
        monster.heading = heading;
        if (!tryStep(monster)) {
            return false;
        }
        monster.remainingStepCount = world.random.nextInt(16);
        return true;
    }
}
