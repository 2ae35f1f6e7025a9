package org.ventral.doom.embedded;

import static org.ventral.doom.embedded.StateSequence.Activity.ATTACK;
import static org.ventral.doom.embedded.StateSequence.Activity.CHASE;
import static org.ventral.doom.embedded.StateSequence.Activity.DEATH;
import static org.ventral.doom.embedded.StateSequence.Activity.IDLE;
import static org.ventral.doom.embedded.StateSequence.Activity.PAIN;
import static org.ventral.doom.embedded.StateSequence.StateAction.NONE;

import org.ventral.doom.embedded.StateSequence.Activity;
import org.ventral.doom.embedded.StateSequence.BlendMode;
import org.ventral.doom.embedded.StateSequence.StateAction;

/** The actor types of the scenarios, with Doom's constants and only the activities that the scenarios can reach. */
enum ActorType {
    PLAYER(
            new ActorProperties(ActorCategory.PLAYER, 16, 56, 100, 0, true),
            StateSequence.of(IDLE).withStates("PLAY", "A", 1, NONE)),
    CACODEMON(
            new ActorProperties(ActorCategory.MONSTER, 31, 56, 400, 8, false),
            StateSequence.of(IDLE).withStates("HEAD", "A", 10, StateAction.LOOK),
            StateSequence.of(CHASE).withStates("HEAD", "A", 3, StateAction.CHASE),
            StateSequence.of(PAIN).withStates("HEAD", "EF", 6, NONE),
            StateSequence.of(DEATH).withStates("HEAD", "G", 8, NONE)),
    DEMON(
            new ActorProperties(ActorCategory.MONSTER, 30, 56, 400, 10, true),
            StateSequence.of(IDLE).withStates("SARG", "AB", 10, StateAction.LOOK),
            StateSequence.of(CHASE).withStates("SARG", "AABBCCDD", 2, StateAction.CHASE),
            StateSequence.of(ATTACK)
                    .withStates("SARG", "EF", 8, StateAction.FACE_TARGET)
                    .withStates("SARG", "G", 8, StateAction.BITE)),
    MARINE(
            new ActorProperties(ActorCategory.MONSTER, 16, 56, 100, 8, true),
            StateSequence.of(IDLE).withStates("PLAY", "A", 8, StateAction.LOOK).toGray(),
            StateSequence.of(CHASE)
                    .withStates("PLAY", "ABCD", 4, StateAction.CHASE)
                    .toGray(),
            StateSequence.of(ATTACK)
                    .withStates("PLAY", "E", 4, NONE)
                    .withStates("PLAY", "E", 4, StateAction.SAW)
                    .withStates("PLAY", "E", 4, StateAction.SAW_REFIRE)
                    .toGray()),
    IMP(
            new ActorProperties(ActorCategory.MONSTER, 20, 56, 100, 8, true),
            StateSequence.of(IDLE).withStates("TROO", "AB", 10, StateAction.LOOK),
            StateSequence.of(CHASE).withStates("TROO", "AABBCCDD", 3, StateAction.CHASE),
            StateSequence.of(ATTACK)
                    .withStates("TROO", "EF", 8, StateAction.FACE_TARGET)
                    .withStates("TROO", "G", 6, StateAction.FIRE_MISSILE)),
    FIREBALL(
            new ActorProperties(ActorCategory.MISSILE, 6, 8, 100, 10, false),
            StateSequence.of(IDLE).withStates("BAL1", "AB", 4, NONE, true, BlendMode.ADDITIVE),
            StateSequence.of(DEATH).withStates("BAL1", "CDE", 6, NONE, true, BlendMode.ADDITIVE)),
    ROCKET(
            new ActorProperties(ActorCategory.MISSILE, 11, 8, 100, 20, false),
            StateSequence.of(IDLE).withStates("MISL", "A", 1, NONE, true, BlendMode.OPAQUE),
            StateSequence.of(DEATH)
                    .withStates("MISL", "B", 8, StateAction.EXPLODE, true, BlendMode.ALPHA_66)
                    .withStates("MISL", "C", 6, NONE, true, BlendMode.ALPHA_66)
                    .withStates("MISL", "D", 4, NONE, true, BlendMode.ALPHA_66)),
    MEDIKIT(
            new ActorProperties(ActorCategory.ITEM, 20, 16, 100, 0, true),
            StateSequence.of(IDLE).withStates("MEDI", "A", 35, NONE)),
    ARMOUR(
            new ActorProperties(ActorCategory.ITEM, 20, 16, 100, 0, true),
            StateSequence.of(IDLE)
                    .withStates("ARM1", "A", 6, NONE)
                    .withStates("ARM1", "B", 7, NONE, true, BlendMode.OPAQUE)),
    PUFF(
            new ActorProperties(ActorCategory.EFFECT, 20, 16, 5, 0, false),
            StateSequence.of(IDLE)
                    .withStates("PUFF", "A", 4, NONE, true, BlendMode.ALPHA_50)
                    .withStates("PUFF", "BCD", 4, NONE, false, BlendMode.ALPHA_50)),
    BLOOD(
            new ActorProperties(ActorCategory.EFFECT, 20, 16, 5, 0, true),
            StateSequence.of(IDLE).withStates("BLUD", "CBA", 8, NONE)),
    SMOKE(
            new ActorProperties(ActorCategory.EFFECT, 20, 16, 100, 0, false),
            StateSequence.of(SmokePatches.createFrames(), 5, BlendMode.ALPHA_40));

    enum ActorCategory {
        PLAYER,
        MONSTER,
        MISSILE,
        ITEM,
        EFFECT
    }

    /**
     * @param radius the half-width of the square bounding box
     * @param speed a monster's step length, or a missile's distance per tic
     */
    record ActorProperties(ActorCategory category, int radius, int height, int mass, int speed, boolean hasGravity) {
        boolean isSolid() {
            return category == ActorCategory.PLAYER || category == ActorCategory.MONSTER;
        }
    }

    final ActorProperties properties;
    private final StateSequence[] sequences;

    ActorType(ActorProperties properties, StateSequence... sequences) {
        this.properties = properties;
        this.sequences = sequences;
    }

    StateSequence getSequence(Activity activity) {
        for (StateSequence sequence : sequences) {
            if (sequence.activity() == activity) {
                return sequence;
            }
        }
        throw new IllegalArgumentException(this + " has no " + activity);
    }

    boolean hasActivity(Activity activity) {
        for (StateSequence sequence : sequences) {
            if (sequence.activity() == activity) {
                return true;
            }
        }
        return false;
    }
}
