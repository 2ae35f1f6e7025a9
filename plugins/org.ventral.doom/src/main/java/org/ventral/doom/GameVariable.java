package org.ventral.doom;

/** Game state for reward shaping and reports. It is no part of the observation. */
public enum GameVariable {
    HEALTH,
    AMMO,
    KILLS,
    X,
    Y
}
