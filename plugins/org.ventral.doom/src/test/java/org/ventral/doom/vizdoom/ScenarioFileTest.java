package org.ventral.doom.vizdoom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;

class ScenarioFileTest {
    @TempDir
    Path directory;

    private ScenarioFile parseScenario(byte[] bytes) throws IOException {
        ViZDoomInstallation installation = new ViZDoomInstallation(directory.resolve("lib/site/vizdoom"), null);
        return new ScenarioFile(Files.write(directory.resolve("mine.cfg"), bytes), installation);
    }

    private ScenarioFile parseScenario(String text) throws IOException {
        return parseScenario(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void bomCrlfAndBackslashesAreAccepted() throws IOException {
        Path wad = Files.createFile(
                Files.createDirectory(directory.resolve("my maps")).resolve("Arena.wad"));
        ScenarioFile scenario = parseScenario("\uFEFF" + """
                # A comment
                doomScenarioPath = my maps\\Arena
                DOOM_MAP = MAP02
                living_reward = -1e-3  # per tic
                available_buttons =
                  {
                    # USE
                    attack
                    move_left
                  }
                available_buttons += { ACTIVATE_SELECTED_WEAPON, ATTACK }
                game_args = +sv_noautoaim 1
                game_args += +sv_gravity -0.5 -fast
                render_hud = TRUE
                render_decals = 0
                """.replace("\n", "\r\n"));
        assertThat(scenario.getScenarioWad()).contains(wad);
        assertThat(scenario.getMap()).isEqualTo("map02");
        assertThat(scenario.getLivingReward()).isEqualTo(-0.001);
        assertThat(scenario.getButtons())
                .containsExactly(ViZDoomButton.ATTACK, ViZDoomButton.MOVE_LEFT, ViZDoomButton.ACTIVATE_SELECTED_ITEM);
        assertThat(scenario.getGameArguments().tokens())
                .containsExactly("+sv_noautoaim", "1", "+sv_gravity", "-0.5", "-fast");
        assertThat(scenario.getRenderMode()).isEqualTo(1 + 4 + 32 + 64 + 1024 + 2048);
    }

    @Test
    void scenarioCannotSetExecutableOrOpenWindow() throws IOException {
        ScenarioFile scenario = parseScenario(
                EngineFixture.FAKE_SCENARIO_CFG + "vizdoom_path = other\nwindow_visible = true\nmode = SPECTATOR");
        scenario.checkKnownKeys("1.2.4");
        assertThat(scenario.formatForPython(directory))
                .contains("window_visible = false")
                .doesNotContain("other", "SPECTATOR");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "living_reward = 0,5|has '0,5' for living_reward, which must be a number",
                "episode_timeout = -1|must be a non-negative integer",
                "render_hud = yes|must be true or false",
                "doom_map = map01; quit|must be a map's name",
                "doom_scenario_path = absent.wad|names absent.wad, which is not in",
                "available_buttons = { FIRE }|lists the button FIRE",
                "available_buttons = { }|has no available_buttons",
                "available_buttons = { ATTACK|needs { and }",
                "doom_skill 3|expected 'key = value', found 'doom_skill 3'",
                "game_args = -host 2|has '-host' in game_args",
                "game_args = +logfile ../notes.txt|has '../notes.txt' in game_args",
                "game_args = +viz_async 1|has '+viz_async' in game_args",
                "doom_config_path = keys.ini|sets doom_config_path"
            })
    void invalidLineIsNamedInError(String line, String message) {
        assertThatThrownBy(() -> parseScenario(EngineFixture.FAKE_SCENARIO_CFG + line))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("mine.cfg ")
                .hasMessageContaining(message);
    }

    @Test
    void utf16IsRejected() {
        assertThatThrownBy(() -> parseScenario(EngineFixture.FAKE_SCENARIO_CFG.getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("in UTF-8");
    }

    @Test
    void checksumChangesWithWadContent() throws IOException {
        Path wad = Files.writeString(directory.resolve("arena.wad"), "one");
        ScenarioFile scenario = parseScenario(EngineFixture.FAKE_SCENARIO_CFG + "doom_scenario_path = arena.wad");
        String originalChecksum = scenario.computeSha256();
        Files.writeString(wad, "two");
        assertThat(scenario.computeSha256()).isNotEqualTo(originalChecksum);
    }
}
