package org.ventral.doom.embedded;

/** The subset of ViZDoom's buttons that the scenarios use, with its names. */
enum PlayerButton {
    NONE,
    MOVE_FORWARD,
    MOVE_LEFT,
    MOVE_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    ATTACK
}
