package org.ventral.doom.embedded;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.doom.embedded.ViZDoomRecordings.filterRows;
import static org.ventral.doom.embedded.ViZDoomRecordings.getDouble;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.ventral.core.Environment.Status;

/** Replays ViZDoom's traces tic by tic, with randomly placed objects at their recorded positions. */
class TraceFidelityTest {
    private static final List<CSVRecord> TRACES = ViZDoomRecordings.readBundledTable("traces");
    private static final List<CSVRecord> OBJECTS = ViZDoomRecordings.readBundledTable("trace_objects");
    private static final double TOLERANCE = 0.001;

    private int ticCount;
    private double maxDifference;

    @ParameterizedTest
    @FieldSource("org.ventral.doom.embedded.EmbeddedEngine#SCENARIOS")
    void stateMatchesRecordedTraces(String scenario) {
        filterRows(TRACES, "scenario", scenario).stream()
                .collect(groupingBy(TraceFidelityTest::getTraceName))
                .values()
                .forEach(trace -> replayTrace(scenario, trace));
        System.out.printf("%s: %d tics, largest difference %.5f%n", scenario, ticCount, maxDifference);
        assertThat(ticCount).isGreaterThan(500);
    }

    private static String getTraceName(CSVRecord row) {
        return row.get("scenario") + " " + row.get("sequence") + " " + row.get("seed");
    }

    private void replayTrace(String scenario, List<CSVRecord> trace) {
        EmbeddedEngine engine = new EmbeddedEngine(scenario);
        GameWorld world = engine.getWorld();
        CSVRecord start = trace.get(0);
        if (scenario.equals("my_way_home")) {
            world.player.setPosition(
                    getFixedPoint(start, "x"), getFixedPoint(start, "y"), ViZDoomRecordings.getAngle(start));
        }
        List<CSVRecord> objects = OBJECTS.stream()
                .filter(row -> getTraceName(row).equals(getTraceName(start)))
                .toList();
        boolean monstersMove =
                List.of("defend_the_center", "predict_position", "take_cover").contains(scenario);
        Set<Actor> retainedActors = new HashSet<>(Set.of(world.player.actor));
        for (int n = 0; n < trace.size(); n++) {
            CSVRecord row = trace.get(n);
            // Moving monsters are removed, so a trace is valid until one damages the player or its death ends the
            // episode.
            if (monstersMove
                    && (getDouble(row, "health") < 100
                            || scenario.equals("predict_position") && getDouble(row, "kills") > 0)) {
                return;
            }
            double reward = n == 0 ? 0 : engine.advance(engine.getButtons().indexOf(row.get("action")), 1);
            world.actors.removeIf(actor -> actor.type != ActorType.ARMOUR && !retainedActors.contains(actor));
            retainedActors.retainAll(world.actors);
            filterRows(objects, "n", row.get("n"))
                    .forEach(object -> retainedActors.add(spawnRecordedObject(world, object)));

            double killReward =
                    monstersMove && n > 0 ? getDouble(row, "kills") - getDouble(trace.get(n - 1), "kills") : 0;
            assertStateMatches(engine, row, reward + killReward);
            ticCount++;
        }
    }

    private static double getFixedPoint(CSVRecord row, String column) {
        return MovementSystem.roundToFixedPoint(getDouble(row, column));
    }

    private static Actor spawnRecordedObject(GameWorld world, CSVRecord object) {
        Actor actor = world.spawnActor(
                ViZDoomRecordings.getActorType(object), getDouble(object, "x"), getDouble(object, "y"), 0);
        actor.health = 1;
        actor.target = Actor.Target.NONE;
        return actor;
    }

    private void assertStateMatches(EmbeddedEngine engine, CSVRecord row, double reward) {
        PlayerController player = engine.getWorld().player;
        assertColumnMatches(row, "reward", reward);
        assertColumnMatches(row, "done", engine.getStatus() == Status.RUNNING ? 0 : 1);
        assertColumnMatches(row, "x", player.actor.x);
        assertColumnMatches(row, "y", player.actor.y);
        assertColumnMatches(row, "health", player.actor.health);
        assertColumnMatches(row, "weapon_ammo", player.weaponState == null ? -1 : player.weaponState.ammo);
        if (engine.getStatus() == Status.RUNNING) {
            assertColumnMatches(
                    row,
                    "angle",
                    Math.floorMod(player.actor.angle, BinaryAngles.FULL_TURN) * 360.0 / BinaryAngles.FULL_TURN);
            assertColumnMatches(row, "vx", player.actor.vx);
            assertColumnMatches(row, "vy", player.actor.vy);
            assertColumnMatches(row, "camera_z", player.eyeZ);
            assertColumnMatches(
                    row, "attack_ready", player.weaponState != null && player.weaponState.isReady() ? 1 : 0);
        }
    }

    private void assertColumnMatches(CSVRecord row, String column, double actual) {
        double difference = Math.abs(actual - getDouble(row, column));
        maxDifference = Math.max(maxDifference, difference);
        if (difference > TOLERANCE) {
            assertThat(actual)
                    .as("%s at tic %s of %s", column, row.get("n"), getTraceName(row))
                    .isCloseTo(getDouble(row, column), within(TOLERANCE));
        }
    }
}
