package org.ventral.doom.embedded;

import java.util.List;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.GameVariable;

/** Simulates and renders one of six ViZDoom scenarios in Java. Instances share no state that affects a result. */
public final class EmbeddedEngine implements DoomEngine {
    public static final List<String> SCENARIOS = List.of(
            "simpler_basic", "defend_the_center", "predict_position", "take_cover", "my_way_home", "health_gathering");

    private final Scenario scenario;
    private final Scenario.ScenarioRules rules;
    private final ViewRenderer renderer;
    private GameWorld world;
    private Status status = Status.RUNNING;

    /** Starts the episode with seed 0. */
    public EmbeddedEngine(String name) {
        scenario = switch (name) {
            case "simpler_basic" -> new SimplerBasic();
            case "defend_the_center" -> new DefendTheCenter();
            case "predict_position" -> new PredictPosition();
            case "take_cover" -> new TakeCover();
            case "my_way_home" -> new MyWayHome();
            case "health_gathering" -> new HealthGathering();
            default ->
                throw new InputException("The embedded engine has no scenario '" + name + "'. Choose one of "
                        + String.join(", ", SCENARIOS) + ", or use real ViZDoom.");
        };
        rules = scenario.getRules();
        renderer = new ViewRenderer(scenario);
        startEpisode(0);
    }

    @Override
    public List<String> getButtons() {
        return rules.buttons().stream().map(PlayerButton::name).toList();
    }

    @Override
    public void startEpisode(long seed) {
        world = new GameWorld(scenario, seed);
        scenario.onEpisodeStart(world);
        while (world.tic < rules.firstTic()) {
            world.runTic(PlayerButton.NONE);
        }
        world.player.updateDisplayedValues();
        status = Status.RUNNING;
    }

    @Override
    public double advance(int button, int ticCount) {
        if (status != Status.RUNNING) {
            return 0;
        }
        PlayerButton pressed = button == Environment.NOOP_ACTION
                ? PlayerButton.NONE
                : rules.buttons().get(button);
        world.pendingReward = 0;
        world.player.updateDisplayedValues();
        for (int i = 0; i < ticCount && status == Status.RUNNING; i++) {
            world.pendingReward += rules.livingReward();
            status = runTic(pressed);
        }
        if (world.player.weaponState != null) {
            world.player.weaponState.updateBob(world.player.viewBob);
        }
        return world.pendingReward;
    }

    private Status runTic(PlayerButton button) {
        if (world.isExiting) {
            world.tic++;
            return Status.EXIT;
        }
        world.runTic(button);
        if (world.player.actor.health <= 0) {
            world.pendingReward -= rules.deathPenalty();
            return Status.DEATH;
        }
        if (world.tic - rules.firstTic() < rules.timeoutTics()) {
            return Status.RUNNING;
        }
        return world.isExiting ? Status.EXIT : Status.TIMEOUT;
    }

    @Override
    public Status getStatus() {
        return status;
    }

    @Override
    public RgbImage getScreen() {
        return renderer.renderFrame(world);
    }

    @Override
    public double readVariable(GameVariable variable) {
        PlayerController player = world.player;
        return switch (variable) {
            case HEALTH -> player.actor.health;
            case AMMO -> player.getAmmo();
            case KILLS -> world.killCount;
            case X -> player.actor.x;
            case Y -> player.actor.y;
        };
    }

    @Override
    public void close() {}

    GameWorld getWorld() {
        return world;
    }
}
