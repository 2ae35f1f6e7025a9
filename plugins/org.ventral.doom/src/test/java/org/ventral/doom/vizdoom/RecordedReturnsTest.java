package org.ventral.doom.vizdoom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.ActionPolicy;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.core.RolloutCollector;
import org.ventral.core.TestData;
import org.ventral.doom.DoomGame;
import org.ventral.doom.GameVariable;

/**
 * Tests real ViZDoom on both transports against episodes recorded through its Python API. {@code -Dseeds=300} runs them
 * all.
 */
class RecordedReturnsTest {
    private static final int SEED_COUNT = Integer.getInteger("seeds", 1);

    /** Recorded through the Python API of ViZDoom 1.3.4, whose simpler_basic has other art and no status bar. */
    private static final String FRAME_CHECKSUM_1_3 = "2e6b8ebb";

    @TempDir
    Path directory;

    static Stream<Arguments> fixturesAndScenarios() throws IOException {
        List<String> scenarios = List.of(
                "simpler_basic",
                "defend_the_center",
                "predict_position",
                "take_cover",
                "my_way_home",
                "health_gathering",
                "basic",
                "defend_the_line",
                "deadly_corridor",
                "health_gathering_supreme");
        return EngineFixture.createRealFixtures().stream()
                .flatMap(fixture -> scenarios.stream().map(scenario -> Arguments.of(fixture, scenario)));
    }

    private static List<CSVRecord> readRecordedRows(String file, String scenario) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser rows =
                CSVParser.parse(TestData.getPath("reference/vizdoom/" + file), StandardCharsets.UTF_8, format)) {
            return rows.stream()
                    .filter(row -> row.get("scenario").equals(scenario))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("fixturesAndScenarios")
    void seededEpisodesMatchRecordedReturnsAndLengths(EngineFixture fixture, String scenario) throws Exception {
        ViZDoomInstallation installation = fixture.getInstallation(directory);
        List<CSVRecord> rows = readRecordedRows("returns.csv", scenario).stream()
                .filter(row -> Integer.parseInt(row.get("seed")) <= SEED_COUNT)
                .toList();
        assertThat(rows).isNotEmpty();
        try (DoomGame game = new DoomGame(
                fixture.startEngine(installation, installation.getScenarioFile(scenario), ViZDoomEngine.REPLY_TIMEOUT),
                4)) {
            for (CSVRecord row : rows) {
                EpisodeResult episode = new RolloutCollector(game, new RolloutCollector.Listener() {})
                        .runEpisode(Integer.parseInt(row.get("seed")), createPolicy(row, game), Integer.MAX_VALUE);
                assertThat(episode.totalReward())
                        .as("%s", row)
                        .isCloseTo(Double.parseDouble(row.get("return")), within(1e-5));
                assertThat(List.of(
                                episode.stepCount(),
                                episode.status(),
                                (int) game.readVariable(GameVariable.KILLS),
                                (int) game.readVariable(GameVariable.HEALTH)))
                        .map(value -> value.toString().toLowerCase(Locale.ROOT))
                        .as("%s", row)
                        .containsExactly(row.get("steps"), row.get("end"), row.get("kills"), row.get("final_health"));
            }
        }
    }

    private static ActionPolicy createPolicy(CSVRecord row, Environment game) {
        Random recordedRandom = new Random(Long.parseLong(row.get("engine_seed")));
        int pressedButton = game.getActions().indexOf(row.get("policy").replace("always_", ""));
        return switch (row.get("policy")) {
            case "random" -> (environment, random) -> ActionPolicy.RANDOM.selectAction(environment, recordedRandom);
            case "noop" -> ActionPolicy.NOOP;
            default -> (environment, random) -> pressedButton;
        };
    }

    @ParameterizedTest
    @MethodSource(EngineFixture.REAL_FIXTURES)
    void editedScenarioRendersRecordedFrameAndUsesEditedRewards(EngineFixture fixture) throws Exception {
        ViZDoomInstallation installation = fixture.getInstallation(directory);
        Path scenarioDirectory = Files.createDirectory(directory.resolve("my scénarios"));
        Files.copy(
                installation.getScenarioFile("simpler_basic").resolveSibling("simpler_basic.wad"),
                scenarioDirectory.resolve("map.wad"));
        String edits = "\ndoom_scenario_path =\ngame_args += -file map.wad +sv_noautoaim 1\nlivingReward = 0.5\n";
        Path cfg = Files.writeString(
                scenarioDirectory.resolve("mine.cfg"),
                Files.readString(installation.getScenarioFile("simpler_basic")) + edits);
        try (ViZDoomEngine game = fixture.startEngine(installation, cfg, ViZDoomEngine.REPLY_TIMEOUT)) {
            game.startEpisode(1);
            CRC32 checksum = new CRC32();
            checksum.update(game.getScreen().rgb());
            String expectedChecksum = game.getDescription().startsWith("1.3.")
                    ? FRAME_CHECKSUM_1_3
                    : readRecordedRows("frames.csv", "simpler_basic").get(0).get("rgb_crc32");
            assertThat(Long.toHexString(checksum.getValue())).isEqualTo(expectedChecksum);
            assertThat(game.advance(Environment.NOOP_ACTION, 4)).isEqualTo(2);
        }
    }
}
