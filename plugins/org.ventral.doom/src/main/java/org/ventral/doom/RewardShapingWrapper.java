package org.ventral.doom;

import java.util.HashSet;
import java.util.Set;
import org.ventral.core.EnvironmentWrapper;

/** Replaces the reward of each step by the training reward that a {@link RewardShaping} defines. */
public final class RewardShapingWrapper extends EnvironmentWrapper {
    /** In map units: the player's width. */
    private static final int CELL_SIZE = 32;

    private record GridCell(double column, double row) {}

    private final DoomGame game;
    private final RewardShaping shaping;
    private final Set<GridCell> visitedCells = new HashSet<>();
    private double previousHealth;
    private double previousAmmo;

    public RewardShapingWrapper(DoomGame game, RewardShaping shaping) {
        super(game);
        this.game = game;
        this.shaping = shaping;
    }

    @Override
    public void reset(long seed) {
        super.reset(seed);
        previousHealth = readClamped(GameVariable.HEALTH);
        previousAmmo = readClamped(GameVariable.AMMO);
        visitedCells.clear();
        visitedCells.add(getCurrentCell());
    }

    @Override
    public double step(int action) {
        double scenarioReward = super.step(action);
        double health = readClamped(GameVariable.HEALTH);
        double ammo = readClamped(GameVariable.AMMO);
        double reward = shaping.scale() * scenarioReward
                + (health > previousHealth ? shaping.healingReward() : shaping.damagePenalty())
                        * (health - previousHealth)
                - shaping.shotPenalty() * Math.max(0, previousAmmo - ammo)
                + (visitedCells.add(getCurrentCell()) ? shaping.explorationReward() : 0);
        previousHealth = health;
        previousAmmo = ammo;
        return reward;
    }

    /** At least 0, so that damage beyond the player's remaining health is not penalised. */
    private double readClamped(GameVariable variable) {
        return Math.max(0, game.readVariable(variable));
    }

    private GridCell getCurrentCell() {
        return new GridCell(
                Math.floor(game.readVariable(GameVariable.X) / CELL_SIZE),
                Math.floor(game.readVariable(GameVariable.Y) / CELL_SIZE));
    }
}
