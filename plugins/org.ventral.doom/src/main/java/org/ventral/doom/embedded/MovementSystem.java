package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;
import org.ventral.doom.embedded.ActorType.ActorCategory;

/** Moves actors through a level: momentum, friction, gravity, collisions, and sliding along walls. */
final class MovementSystem {
    static final double FRICTION = 29 / 32.0;

    private static final double STOP_SPEED = 1 / 16.0;
    private static final int MAX_STEP_HEIGHT = 24;

    /** The fraction of a move by which a sliding player stops short of the wall. */
    private static final double CLEARANCE = 1 / 32.0;

    private final GameWorld world;

    /** The actor that blocked the last move. */
    private @Nullable Actor obstacle;

    MovementSystem(GameWorld world) {
        this.world = world;
    }

    /** Rounds down to Doom's 16.16 fixed point, so that accumulated positions equal ViZDoom's. */
    static double floorToFixedPoint(double value) {
        return Math.floor(value * 65536) / 65536;
    }

    /** Rounds to the nearest 16.16 fixed-point value. */
    static double roundToFixedPoint(double value) {
        return Math.rint(value * 65536) / 65536;
    }

    /** Integrates {@code actor}'s velocity over one tic. */
    void applyVelocity(Actor actor) {
        if (actor.vx != 0 || actor.vy != 0) {
            moveHorizontally(actor);
            if (actor.properties.category() != ActorCategory.MISSILE) {
                applyFriction(actor);
            }
        }
        if (actor.z != actor.floorHeight || actor.vz != 0) {
            actor.z += actor.vz;
            if (actor.z <= actor.floorHeight) {
                actor.z = actor.floorHeight;
                actor.vz = 0;
            } else if (actor.properties.hasGravity()) {
                actor.vz--;
            }
        }
    }

    /**
     * Moves {@code actor} to (x, y) unless it would collide. A player picks up the items there even if the move fails.
     */
    boolean tryMoveTo(Actor actor, double x, double y) {
        LevelMap level = world.level;
        int radius = actor.properties.radius();
        obstacle = world.findSolidActor(x, y, radius, actor, actor.owner);
        if (actor.type == ActorType.PLAYER) {
            world.player.pickUpItemsAt(x, y);
        }
        if (obstacle != null || level.intersectsWall(x, y, radius)) {
            return false;
        }
        int floorHeight = level.getFloorHeight(x, y, radius);
        int maxStepHeight = actor.properties.category() == ActorCategory.MISSILE ? 0 : MAX_STEP_HEIGHT;
        if (floorHeight > actor.z + maxStepHeight || level.height() - floorHeight < actor.properties.height()) {
            return false;
        }
        actor.x = x;
        actor.y = y;
        actor.floorHeight = floorHeight;
        return true;
    }

    /** Moves in substeps shorter than the actor's radius, to prevent tunnelling. */
    private void moveHorizontally(Actor actor) {
        double maxComponent = Math.max(Math.abs(actor.vx), Math.abs(actor.vy));
        int substepCount = 1 + (int) (maxComponent / (actor.properties.radius() - 1));
        for (int substep = 0; substep < substepCount; substep++) {
            double dx = actor.vx / substepCount;
            double dy = actor.vy / substepCount;
            if (tryMoveBy(actor, dx, dy)) {
                continue;
            }
            if (actor.properties.category() == ActorCategory.MISSILE) {
                world.combat.handleImpact(actor, obstacle);
                return;
            }
            if (actor.type != ActorType.PLAYER) {
                actor.vx = 0;
                actor.vy = 0;
                return;
            }
            if (obstacle != null) {
                slideAlongActor(actor, dx, dy);
                return;
            }
            slideAlongWall(actor, dx, dy, substepCount);
        }
    }

    private boolean tryMoveBy(Actor actor, double dx, double dy) {
        return tryMoveTo(actor, actor.x + dx, actor.y + dy);
    }

    private void applyFriction(Actor actor) {
        boolean isPlayer = actor.type == ActorType.PLAYER;
        boolean isStopping = Math.abs(actor.vx) < STOP_SPEED
                && Math.abs(actor.vy) < STOP_SPEED
                && !(isPlayer && world.player.isThrusting);
        double friction = isStopping ? 0 : FRICTION;
        actor.vx = floorToFixedPoint(actor.vx * friction);
        actor.vy = floorToFixedPoint(actor.vy * friction);
        if (isPlayer) {
            world.player.viewBob.applyFriction(friction);
        }
    }

    /** After a collision with a monster, the player continues along one axis, if either is unblocked. */
    private void slideAlongActor(Actor player, double dx, double dy) {
        boolean movedY = tryMoveBy(player, 0, dy);
        boolean movedX = !movedY && tryMoveBy(player, dx, 0);
        player.vx = movedX ? player.vx : 0;
        player.vy = movedY ? player.vy : 0;
        world.player.viewBob.clampVelocity(player);
    }

    /** Moves up to the wall and projects the rest of the move onto it. A corner takes a second attempt. */
    private void slideAlongWall(Actor player, double moveX, double moveY, int substepCount) {
        double dx = moveX;
        double dy = moveY;
        for (int attempt = 0; attempt < 2; attempt++) {
            Wall wall = null;
            double hitFraction = Math.nextUp(1.0);
            for (Wall candidate : world.level.walls()) {
                double fraction = roundToFixedPoint(getContactFraction(player, candidate, dx, dy));
                if (fraction < hitFraction) {
                    hitFraction = fraction;
                    wall = candidate;
                }
            }
            double freeFraction = hitFraction - CLEARANCE;
            if (wall == null
                    || (freeFraction > 0
                            && !tryMoveBy(
                                    player,
                                    floorToFixedPoint(dx * freeFraction),
                                    floorToFixedPoint(dy * freeFraction)))) {
                break;
            }
            double remainingFraction = 1 - hitFraction;
            if (remainingFraction == 0) {
                return;
            }
            dx = floorToFixedPoint(dx * remainingFraction);
            dy = floorToFixedPoint(dy * remainingFraction);
            double projection = wall.projectPoint(wall.x1() + dx, wall.y1() + dy);
            player.vx = roundToFixedPoint(projection * wall.getDx()) * substepCount;
            player.vy = roundToFixedPoint(projection * wall.getDy()) * substepCount;
            world.player.viewBob.clampVelocity(player);
            if (tryMoveBy(player, player.vx / substepCount, player.vy / substepCount)) {
                return;
            }
        }
        if (!tryMoveBy(player, 0, dy)) {
            tryMoveBy(player, dx, 0);
        }
    }

    /** The fraction of the move (dx, dy) at which one of {@code actor}'s three leading corners hits {@code wall}. */
    private static double getContactFraction(Actor actor, Wall wall, double dx, double dy) {
        if (wall.getSignedSide(actor.x, actor.y) < 0) {
            return Double.POSITIVE_INFINITY;
        }
        int leadingX = dx > 0 ? actor.properties.radius() : -actor.properties.radius();
        int leadingY = dy > 0 ? actor.properties.radius() : -actor.properties.radius();
        return Math.min(
                wall.intersectRay(actor.x + leadingX, actor.y + leadingY, dx, dy),
                Math.min(
                        wall.intersectRay(actor.x - leadingX, actor.y + leadingY, dx, dy),
                        wall.intersectRay(actor.x + leadingX, actor.y - leadingY, dx, dy)));
    }
}
