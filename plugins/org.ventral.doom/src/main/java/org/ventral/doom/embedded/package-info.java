/**
 * A Doom engine for six ViZDoom scenarios, in pure Java.
 *
 * <p>A {@code Scenario} defines a {@code LevelMap} and rules, a {@code GameWorld} simulates them tic by tic, and a
 * {@code ViewRenderer} draws the world with {@code FreedoomAssets}. Lengths are in map units, speeds in units per tic,
 * and a second has 35 tics.
 */
@NullMarked
package org.ventral.doom.embedded;

import org.jspecify.annotations.NullMarked;
