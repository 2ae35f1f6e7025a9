package org.ventral.doom.embedded;

import java.util.Arrays;

/** The states through which an actor passes during one activity. */
record StateSequence(Activity activity, ActorState[] states) {
    enum Activity {
        IDLE,
        CHASE,
        ATTACK,
        PAIN,
        DEATH
    }

    /** Runs once, on entering a state. */
    enum StateAction {
        NONE,
        LOOK,
        CHASE,
        FACE_TARGET,
        BITE,
        SAW,
        SAW_REFIRE,
        FIRE_MISSILE,
        EXPLODE
    }

    /** Alpha blending weights of a sprite and its background, in 64ths. */
    enum BlendMode {
        OPAQUE(64, 0),
        ADDITIVE(64, 64),
        ALPHA_66(42, 21),
        ALPHA_50(32, 32),
        ALPHA_40(25, 38);

        final int sourceWeight;
        final int destinationWeight;

        BlendMode(int sourceWeight, int destinationWeight) {
            this.sourceWeight = sourceWeight;
            this.destinationWeight = destinationWeight;
        }
    }

    /** @param isFullBright whether the sprite is drawn at full brightness at any depth */
    record ActorState(
            Patch[] rotations, int durationTics, StateAction action, boolean isFullBright, BlendMode blendMode) {}

    static StateSequence of(Activity activity) {
        return new StateSequence(activity, new ActorState[0]);
    }

    /** An effect without rotations or actions. */
    static StateSequence of(Patch[] patches, int durationTics, BlendMode blendMode) {
        return new StateSequence(
                Activity.IDLE,
                Arrays.stream(patches)
                        .map(patch ->
                                new ActorState(new Patch[] {patch}, durationTics, StateAction.NONE, false, blendMode))
                        .toArray(ActorState[]::new));
    }

    /** Appends a state for each letter of {@code frames}. */
    StateSequence withStates(String sprite, String frames, int durationTics, StateAction action) {
        return withStates(sprite, frames, durationTics, action, false, BlendMode.OPAQUE);
    }

    StateSequence withStates(
            String sprite,
            String frames,
            int durationTics,
            StateAction action,
            boolean isFullBright,
            BlendMode blendMode) {
        ActorState[] extended = Arrays.copyOf(states, states.length + frames.length());
        for (int i = 0; i < frames.length(); i++) {
            extended[states.length + i] = new ActorState(
                    FreedoomAssets.getRotations(sprite, frames.charAt(i)),
                    durationTics,
                    action,
                    isFullBright,
                    blendMode);
        }
        return new StateSequence(activity, extended);
    }

    StateSequence toGray() {
        ActorState[] grayStates = states.clone();
        for (int i = 0; i < grayStates.length; i++) {
            ActorState state = states[i];
            Patch[] rotations =
                    Arrays.stream(state.rotations()).map(Patch::toGray).toArray(Patch[]::new);
            grayStates[i] = new ActorState(
                    rotations, state.durationTics(), state.action(), state.isFullBright(), state.blendMode());
        }
        return new StateSequence(activity, grayStates);
    }
}
