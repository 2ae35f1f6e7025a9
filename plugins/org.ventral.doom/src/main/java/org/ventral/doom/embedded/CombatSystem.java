package org.ventral.doom.embedded;

import org.jspecify.annotations.Nullable;
import org.ventral.doom.embedded.ActorType.ActorCategory;
import org.ventral.doom.embedded.StateSequence.Activity;

/** Hitscan attacks, missiles, explosions and damage. */
final class CombatSystem {
    private static final int BULLET_HEIGHT = 36;
    private static final int MISSILE_HEIGHT = 32;
    private static final int EXPLOSION_RADIUS = 128;
    private static final int AIM_RANGE = 1024;

    /** The distance in front of the hit point at which a puff or blood spawns. */
    private static final int HIT_EFFECT_OFFSET = 4;

    /** Autoaim traces at these angle offsets, in order. It changes only the shot's pitch. */
    private static final int[] AIM_OFFSETS = {0, BinaryAngles.FULL_TURN / 64, -BinaryAngles.FULL_TURN / 64};

    private final GameWorld world;

    /** The hit distance of the last {@link #traceRay}. */
    private double traceDistance;

    CombatSystem(GameWorld world) {
        this.world = world;
    }

    void fireHitscan(Actor shooter, int angle) {
        double slope = computeAutoaimSlope(shooter);
        Actor victim = traceRay(shooter, angle);
        double height = shooter.z + BULLET_HEIGHT;
        if (height + slope * traceDistance < 0) {
            victim = null;
            traceDistance = -height / slope;
        }
        double distance = traceDistance - HIT_EFFECT_OFFSET;
        double x = shooter.x + distance * BinaryAngles.cos(angle);
        double y = shooter.y + distance * BinaryAngles.sin(angle);
        double z = height + slope * distance + world.sampleSpread() / 64.0;
        if (victim == null) {
            Actor puff = world.spawnActor(ActorType.PUFF, x, y, z);
            puff.vz = 1;
            randomizeDuration(puff);
        } else {
            applyHit(victim, 5 * world.rollDie(3), shooter, x, y, z);
        }
    }

    /** Applies a chainsaw hit from {@code marine} to the player. */
    void applyChainsawHit(Actor marine, int damage) {
        Actor player = world.player.actor;
        double dx = marine.x - player.x;
        double dy = marine.y - player.y;
        double fraction = (player.properties.radius() + HIT_EFFECT_OFFSET) / Math.max(Math.abs(dx), Math.abs(dy));
        applyHit(
                player,
                damage,
                marine,
                player.x + fraction * dx,
                player.y + fraction * dy,
                MISSILE_HEIGHT + world.sampleSpread() / 64.0);
    }

    /**
     * Applies {@code damage} and spawns blood at (x, y, z). The lower the damage, the later the blood's first state.
     */
    private void applyHit(Actor victim, int damage, Actor source, double x, double y, double z) {
        Actor blood = world.spawnActor(ActorType.BLOOD, x, y, z);
        blood.vz = 2;
        blood.setState(blood.sequence, damage < 9 ? 2 : damage <= 12 ? 1 : 0);
        if (damage > 12) {
            randomizeDuration(blood);
        }
        applyDamage(victim, damage, source);
    }

    /** The slope to the centre of a monster near the line of fire, or 0 if there is none. */
    private double computeAutoaimSlope(Actor shooter) {
        for (int offset : AIM_OFFSETS) {
            Actor target = traceRay(shooter, shooter.angle + offset);
            if (target != null && traceDistance < AIM_RANGE) {
                return (target.z + target.properties.height() / 2.0 - shooter.z - BULLET_HEIGHT)
                        / Math.max(traceDistance, 32);
            }
        }
        return 0;
    }

    /** The nearest monster on a ray, or null if a wall is nearer. Sets {@link #traceDistance}. */
    private @Nullable Actor traceRay(Actor shooter, int angle) {
        double dx = BinaryAngles.cos(angle);
        double dy = BinaryAngles.sin(angle);
        traceDistance = 8192;
        for (Wall wall : world.level.walls()) {
            traceDistance = Math.min(traceDistance, wall.intersectRay(shooter.x, shooter.y, dx, dy));
        }
        Actor nearest = null;
        for (int i = 0; i < world.actors.size(); i++) {
            Actor other = world.actors.get(i);
            if (other.properties.category() != ActorCategory.MONSTER) {
                continue;
            }
            // Slab test against the monster's bounding box.
            double toX = other.x - shooter.x;
            double toY = other.y - shooter.y;
            double halfX = Math.copySign(other.properties.radius(), dx);
            double halfY = Math.copySign(other.properties.radius(), dy);
            double entryDistance = Math.max((toX - halfX) / dx, (toY - halfY) / dy);
            double exitDistance = Math.min((toX + halfX) / dx, (toY + halfY) / dy);
            if (entryDistance > 0 && entryDistance <= exitDistance && entryDistance < traceDistance) {
                traceDistance = entryDistance;
                nearest = other;
            }
        }
        return nearest;
    }

    /** Launches a horizontal missile along (dx, dy), half a tic's movement ahead of {@code owner}. */
    void launchMissile(ActorType type, Actor owner, double dx, double dy) {
        double scale = type.properties.speed() / Math.sqrt(dx * dx + dy * dy);
        Actor missile =
                world.spawnActor(type, owner.x + dx * scale / 2, owner.y + dy * scale / 2, owner.z + MISSILE_HEIGHT);
        missile.vx = dx * scale;
        missile.vy = dy * scale;
        missile.angle = BinaryAngles.of(dx, dy);
        missile.owner = owner;
        randomizeDuration(missile);
    }

    void spawnSmokeTrail(Actor rocket) {
        if (rocket.sequence.activity() == Activity.IDLE && rocket.ageTics % 4 == 0) {
            Actor smoke = world.spawnActor(ActorType.SMOKE, rocket.x - rocket.vx, rocket.y - rocket.vy, rocket.z);
            smoke.vz = 1;
            randomizeDuration(smoke);
        }
    }

    /** Handles a missile's collision with {@code victim} or, if that is null, with a wall. */
    void handleImpact(Actor missile, @Nullable Actor victim) {
        if (victim != null) {
            applyDamage(victim, (missile.type == ActorType.ROCKET ? 20 : 3) * world.rollDie(8), missile);
        }
        missile.vx = 0;
        missile.vy = 0;
        world.startActivity(missile, Activity.DEATH);
        randomizeDuration(missile);
    }

    /** Radius damage, which falls by one point per map unit between the rocket and an actor's bounding box. */
    void applyExplosion(Actor rocket) {
        for (int i = 0; i < world.actors.size(); i++) {
            Actor victim = world.actors.get(i);
            double distance =
                    Math.max(Math.abs(victim.x - rocket.x), Math.abs(victim.y - rocket.y)) - victim.properties.radius();
            if (victim.properties.isSolid() && distance < EXPLOSION_RADIUS) {
                double force = EXPLOSION_RADIUS - Math.max(0, distance);
                applyDamage(victim, (int) force, rocket);
                victim.applyImpulse(rocket.getAngleTo(victim), force / 2 / victim.properties.mass());
            }
        }
    }

    /** @param source the actor that the knockback points away from; null for floor damage */
    void applyDamage(Actor victim, int baseDamage, @Nullable Actor source) {
        int damage = baseDamage * victim.damageMultiplier;
        if (damage == 0 || victim.health <= 0) {
            return;
        }
        if (source != null) {
            victim.applyImpulse(source.getAngleTo(victim), Math.min(32, 12.5 * damage / victim.properties.mass()));
        }
        victim.health -= damage;
        victim.reactionTime = 0;
        if (victim.type == ActorType.PLAYER) {
            world.player.face.onDamage(damage, source == null ? 0 : victim.getAngleTo(source) - victim.angle);
        } else if (victim.health <= 0) {
            killMonster(victim);
        } else if (victim.type.hasActivity(Activity.PAIN) && world.random.nextBoolean()) {
            world.startActivity(victim, Activity.PAIN);
        }
    }

    private void killMonster(Actor monster) {
        world.killCount++;
        if (monster.type.hasActivity(Activity.DEATH)) {
            world.startActivity(monster, Activity.DEATH);
        } else {
            monster.isRemoved = true;
        }
        world.scenario.onMonsterKilled(world, monster);
    }

    /** Shortens the current state by up to three tics, to desynchronise actors that spawn together. */
    private void randomizeDuration(Actor actor) {
        actor.remainingTics = Math.max(1, actor.remainingTics - world.random.nextInt(4));
    }
}
