package org.ventral.doom.vizdoom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.InputException;
import org.ventral.doom.GameVariable;

/** Tests both transports against {@link FakeEngine}. */
@DisabledOnOs(OS.WINDOWS)
class EngineTransportTest {
    private static final int ATTACK = 0;
    private static final int USE = 1;
    private static final int JUMP = 2;

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource(EngineFixture.FAKE_FIXTURES)
    void eachFinalStatusHasRewardAndFrame(EngineFixture fixture) throws Exception {
        try (ViZDoomEngine game = fixture.startEngine(directory, ViZDoomEngine.REPLY_TIMEOUT)) {
            game.startEpisode(1);
            assertThat(game.getScreen().rgb()).containsOnly(5);
            assertThat(game.advance(ATTACK, 4)).isEqualTo(4 - 1);
            assertThat(game.advance(Environment.NOOP_ACTION, 4)).isEqualTo(-1);
            assertThat(game.getStatus()).isEqualTo(Status.RUNNING);
            assertThat(game.advance(ATTACK, 4)).as("only two tics are left").isEqualTo(2 - 0.5);
            assertThat(game.getStatus()).isEqualTo(Status.TIMEOUT);
            assertThat(game.readVariable(GameVariable.KILLS)).isEqualTo(6);
            assertThat(game.getScreen().rgb()).containsOnly(15);

            game.startEpisode(2);
            assertThat(game.advance(JUMP, 4)).isEqualTo(-100.25);
            assertThat(game.getStatus()).isEqualTo(Status.DEATH);

            game.startEpisode(3);
            assertThat(game.advance(USE, 4)).isEqualTo(-0.25);
            assertThat(game.getStatus()).isEqualTo(Status.EXIT);
            assertThat(game.getScreen().rgb()).containsOnly(5);
        }
    }

    @Test
    void unknownLayoutFallsBackToPython() throws Exception {
        ViZDoomInstallation newer = EngineFixture.createFakeInstallation(directory, "1.3.0");
        assumeTrue(newer.python() != null && MessageQueue.isAvailable());
        ScenarioFile scenario = new ScenarioFile(
                Files.writeString(directory.resolve("new.cfg"), EngineFixture.FAKE_SCENARIO_CFG + "kill_reward = 5"),
                newer);
        try (ViZDoomEngine game = ViZDoomEngine.start(newer, scenario)) {
            assertThat(game.getDescription()).isEqualTo("9.9.9 through Python");
        }
        assertThatThrownBy(() -> ViZDoomEngine.start(new ViZDoomInstallation(newer.directory(), null), scenario))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs its Python, because the memory layout of ViZDoom 1.3.0 is unknown");
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.ALL_FIXTURES)
    void unknownKeyIsNamedInError(EngineFixture fixture) throws Exception {
        ViZDoomInstallation installation = fixture.getInstallation(directory);
        Path cfg = Files.writeString(directory.resolve("typo.cfg"), EngineFixture.FAKE_SCENARIO_CFG + "nonsense = 1");
        assertThatThrownBy(() -> fixture.startEngine(installation, cfg, ViZDoomEngine.REPLY_TIMEOUT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("nonsense");
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.REAL_FIXTURES)
    void realEngineUsesTransportThatSupportsItsVersion(EngineFixture fixture) throws Exception {
        ViZDoomInstallation installation = fixture.getInstallation(directory);
        boolean expectsJni = MessageQueue.isAvailable() && !EngineFixture.isNewerThanJniTransport(installation);
        try (ViZDoomEngine game = ViZDoomEngine.start(
                installation, new ScenarioFile(installation.getScenarioFile("basic"), installation))) {
            assertThat(game.getDescription())
                    .isEqualTo(installation.readEngineVersion().orElseThrow() + " through "
                            + (expectsJni ? "JNI" : "Python"));
            game.startEpisode(1);
            assertThat(game.advance(Environment.NOOP_ACTION, 4)).isEqualTo(-4);
        }
    }

    @Test
    void engineSeedIsFirstMersenneTwisterOutput() {
        assertThat(Integer.toUnsignedLong(JniTransport.computeEngineSeed(1))).isEqualTo(1_791_095_845L);
        assertThat(Integer.toUnsignedLong(JniTransport.computeEngineSeed(5489))).isEqualTo(3_499_211_612L);
    }
}
