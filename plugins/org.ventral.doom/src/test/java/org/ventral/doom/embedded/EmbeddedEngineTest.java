package org.ventral.doom.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.InputException;
import org.ventral.doom.GameVariable;

class EmbeddedEngineTest {
    static final List<String> SCENARIOS = EmbeddedEngine.SCENARIOS;

    @ParameterizedTest
    @FieldSource("SCENARIOS")
    void episodeDependsOnlyOnSeed(String scenario) {
        EmbeddedEngine reused = new EmbeddedEngine(scenario);
        List<Object> other = runRandomEpisode(reused, 2, 1);
        assertThat(runRandomEpisode(reused, 1, 1))
                .isEqualTo(runRandomEpisode(new EmbeddedEngine(scenario), 1, 1))
                .isNotEqualTo(other);
    }

    @ParameterizedTest
    @FieldSource("SCENARIOS")
    void frameIsIndependentOfEarlierRendering(String scenario) {
        EmbeddedEngine rendered = new EmbeddedEngine(scenario);
        EmbeddedEngine unrendered = new EmbeddedEngine(scenario);
        runRandomEpisode(rendered, 3, 1);
        runRandomEpisode(unrendered, 3, Integer.MAX_VALUE);
        assertThat(unrendered.getScreen().rgb()).isEqualTo(rendered.getScreen().rgb());
    }

    /** Runs a fixed random action sequence, and returns the total reward and a checksum of the rendered frames. */
    private static List<Object> runRandomEpisode(EmbeddedEngine engine, long seed, int renderPeriod) {
        Random policy = new Random(0);
        CRC32 checksum = new CRC32();
        double totalReward = 0;
        engine.startEpisode(seed);
        for (int step = 1; engine.getStatus() == Status.RUNNING; step++) {
            totalReward += engine.advance(policy.nextInt(engine.getButtons().size()), 4);
            if (step % renderPeriod == 0) {
                checksum.update(engine.getScreen().rgb());
            }
        }
        return List.of(totalReward, checksum.getValue());
    }

    @ParameterizedTest
    @FieldSource("SCENARIOS")
    void stepsAllocateNothing(String scenario) {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        EmbeddedEngine engine = new EmbeddedEngine(scenario);
        int buttonCount = engine.getButtons().size();
        Random policy = new Random(0);
        long[] bytes = new long[9];
        for (int episode = 0; episode < bytes.length; episode++) {
            engine.startEpisode(episode);
            long initialBytes = thread.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < 100 && engine.getStatus() == Status.RUNNING; step++) {
                engine.advance(policy.nextInt(buttonCount), 4);
                engine.getScreen();
            }
            bytes[episode] = thread.getCurrentThreadAllocatedBytes() - initialBytes;
        }
        // The median, since the JVM itself allocates when code first runs.
        Arrays.sort(bytes);
        assertThat(bytes[bytes.length / 2]).isZero();
    }

    /** The framebuffer is not cleared, so a gap between two walls would show stale pixels. */
    @ParameterizedTest
    @FieldSource("SCENARIOS")
    void everyColumnHitsWall(String scenario) {
        EmbeddedEngine engine = new EmbeddedEngine(scenario);
        Camera camera = new Camera(Camera.HEIGHT);
        LevelRenderer renderer = new LevelRenderer(camera, engine.getWorld().level);
        Random policy = new Random(0);
        for (int step = 0; step < 3000; step++) {
            if (engine.getStatus() != Status.RUNNING) {
                engine.startEpisode(step);
            }
            engine.advance(policy.nextInt(engine.getButtons().size()), 4);
            camera.updateFrom(engine.getWorld());
            renderer.drawLevel();
            assertThat(Arrays.stream(renderer.wallInverseDepths).min().orElseThrow())
                    .isPositive();
        }
    }

    @Test
    void timeoutAndDeathHaveDistinctStatuses() {
        assertThat(runIdleEpisode("simpler_basic").getStatus()).isEqualTo(Status.TIMEOUT);
        assertThat(runIdleEpisode("health_gathering").getStatus()).isEqualTo(Status.DEATH);
    }

    @Test
    void advanceAfterEpisodeEndHasNoEffect() {
        EmbeddedEngine engine = runIdleEpisode("defend_the_center");
        byte[] lastFrame = engine.getScreen().rgb().clone();
        assertThat(engine.advance(0, 4)).isZero();
        assertThat(engine.getScreen().rgb()).isEqualTo(lastFrame);
        assertThat(engine.readVariable(GameVariable.HEALTH)).isNotPositive();
        assertThat(engine.readVariable(GameVariable.AMMO)).isEqualTo(26);
    }

    private static EmbeddedEngine runIdleEpisode(String scenario) {
        EmbeddedEngine engine = new EmbeddedEngine(scenario);
        engine.advance(Environment.NOOP_ACTION, 10_000);
        return engine;
    }

    @Test
    void unknownScenarioErrorListsValidNames() {
        assertThatThrownBy(() -> new EmbeddedEngine("deathmatch"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("deathmatch", "simpler_basic", "health_gathering");
    }

    @Test
    void freedoomLicenseIsBundled() {
        assertThat(FreedoomAssets.class.getResourceAsStream("freedoom-licence.txt"))
                .asString(UTF_8)
                .contains("Freedoom", "Redistribution");
    }
}
