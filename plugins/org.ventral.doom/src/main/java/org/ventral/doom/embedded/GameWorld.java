package org.ventral.doom.embedded;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.ventral.doom.embedded.ActorType.ActorCategory;
import org.ventral.doom.embedded.StateSequence.Activity;

/** The state of one episode, and the update order within a tic. */
final class GameWorld {
    /** Above any scenario's maximum actor count: health_gathering reaches 88. */
    static final int ACTOR_CAPACITY = 128;

    final Scenario scenario;
    final LevelMap level;
    final SplittableRandom random;

    /** In spawn order. Iterate by index: an iterator would allocate, and actors are added during iteration. */
    final List<Actor> actors = new ArrayList<>(ACTOR_CAPACITY);

    final MovementSystem movement = new MovementSystem(this);
    final CombatSystem combat = new CombatSystem(this);
    final PlayerController player;

    /** Elapsed tics, including those before the agent's first action. */
    int tic;

    int killCount;

    /** The reward accumulated during the current action. */
    double pendingReward;

    /** Set by a scenario to end the episode, which takes one more tic. */
    boolean isExiting;

    private final MonsterAi monsterAi = new MonsterAi(this);
    private final ArrayDeque<Actor> actorPool = new ArrayDeque<>(ACTOR_CAPACITY);

    GameWorld(Scenario scenario, long seed) {
        this.scenario = scenario;
        level = scenario.getLevel();
        random = new SplittableRandom(seed);
        for (int i = 0; i < ACTOR_CAPACITY; i++) {
            actorPool.add(new Actor());
        }
        Actor playerActor = actorPool.pop();
        playerActor.initialize(ActorType.PLAYER, 0, 0, 0);
        actors.add(playerActor);
        player = new PlayerController(this, playerActor);
    }

    void runTic(PlayerButton button) {
        player.applyButton(button);
        int existingCount = actors.size();
        for (int i = 0; i < existingCount; i++) {
            runTic(actors.get(i));
        }
        scenario.onTicEnd(this);
        for (int i = existingCount; i < actors.size(); i++) {
            runTic(actors.get(i));
        }
        for (int i = actors.size() - 1; i >= 0; i--) {
            if (actors.get(i).isRemoved) {
                actorPool.push(actors.remove(i));
            }
        }
        tic++;
    }

    private void runTic(Actor actor) {
        if (actor.isRemoved) {
            return;
        }
        actor.ageTics++;
        if (actor.type == ActorType.ROCKET) {
            combat.spawnSmokeTrail(actor);
        }
        movement.applyVelocity(actor);
        if (--actor.remainingTics > 0) {
            return;
        }
        Activity activity = actor.sequence.activity();
        if (actor.stateIndex + 1 < actor.sequence.states().length) {
            enterState(actor, actor.sequence, actor.stateIndex + 1);
        } else if (activity == Activity.DEATH || actor.properties.category() == ActorCategory.EFFECT) {
            actor.isRemoved = true;
        } else {
            startActivity(actor, activity == Activity.IDLE ? Activity.IDLE : Activity.CHASE);
        }
    }

    void startActivity(Actor actor, Activity activity) {
        enterState(actor, actor.type.getSequence(activity), 0);
    }

    void enterState(Actor actor, StateSequence sequence, int index) {
        actor.setState(sequence, index);
        switch (actor.getState().action()) {
            case NONE -> {}
            case LOOK -> monsterAi.lookForTarget(actor);
            case CHASE -> monsterAi.chaseTarget(actor);
            case FACE_TARGET -> monsterAi.faceTarget(actor);
            case BITE -> monsterAi.attackWithBite(actor);
            case SAW -> monsterAi.attackWithChainsaw(actor);
            case SAW_REFIRE -> monsterAi.refireChainsaw(actor);
            case FIRE_MISSILE -> monsterAi.launchFireball(actor);
            case EXPLODE -> combat.applyExplosion(actor);
        }
    }

    Actor spawnActor(ActorType type, double x, double y, double z) {
        Actor actor = actorPool.isEmpty() ? new Actor() : actorPool.pop();
        actor.initialize(type, x, y, z);
        actor.floorHeight = level.getFloorHeight(x, y, 0);
        actors.add(actor);
        return actor;
    }

    /** Spawns an actor unless it would collide. It may overlap a raised sector if its centre does not. */
    @Nullable
    Actor trySpawnActor(ActorType type, double x, double y, double z, int angle) {
        int radius = type.properties.radius();
        if (level.intersectsWall(x, y, radius)
                || level.getFloorHeight(x, y, 0) > z
                || (type.properties.isSolid() && findSolidActor(x, y, radius, null, null) != null)) {
            return null;
        }
        Actor actor = spawnActor(type, x, y, z);
        actor.angle = angle;
        return actor;
    }

    /**
     * A player or monster, other than {@code self} and {@code owner}, that overlaps the square of half-width {@code
     * radius} at (x, y).
     */
    @Nullable
    Actor findSolidActor(double x, double y, int radius, @Nullable Actor self, @Nullable Actor owner) {
        for (int i = 0; i < actors.size(); i++) {
            Actor other = actors.get(i);
            if (other.properties.isSolid()
                    && other.overlaps(x, y, radius)
                    && other != self
                    && other != owner
                    && !other.isRemoved) {
                return other;
            }
        }
        return null;
    }

    /** A uniform random integer in [1, {@code maxValue}]. */
    int rollDie(int maxValue) {
        return 1 + random.nextInt(maxValue);
    }

    /** Doom's spread: a triangular distribution on [-255, 255]. */
    int sampleSpread() {
        return rollDie(256) + rollDie(256) - 257;
    }
}
