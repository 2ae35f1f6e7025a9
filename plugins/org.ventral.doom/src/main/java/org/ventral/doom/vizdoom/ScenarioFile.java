package org.ventral.doom.vizdoom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.vizdoom.CfgParser.CfgEntry;

/** The task that a ViZDoom .cfg file defines. Both transports read it from here, so both run the same game. */
public final class ScenarioFile {
    /** Keys for how ViZDoom is run and observed, which Ventral sets. A scenario never chooses the executable. */
    private static final Pattern IGNORED_KEYS = Pattern.compile(
            "screen(resolution|format)|mode|seed|ticrate|windowvisible|renderallframes|vizdoompath|buttonmaxvalue"
                    + "|availablegamevariables|(console|sound|depthbuffer|labelsbuffer|objectsinfo|sectorsinfo)enabled"
                    + "|(automap|audio|notifications).*");

    private static final List<RenderFlag> RENDER_FLAGS = List.of(
            new RenderFlag("render_hud", 1, false),
            new RenderFlag("render_minimal_hud", 2, false),
            new RenderFlag("render_weapon", 4, true),
            new RenderFlag("render_crosshair", 8, false),
            new RenderFlag("render_decals", 16, true),
            new RenderFlag("render_particles", 32, true),
            new RenderFlag("render_effects_sprites", 64, true),
            new RenderFlag("render_messages", 128, false),
            new RenderFlag("render_corpses", 1024, true),
            new RenderFlag("render_screen_flashes", 2048, true));

    private static final String INTEGER_PATTERN = "\\d{1,9}";
    private static final String DECIMAL_PATTERN = "[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d{1,2})?";

    private record RenderFlag(String key, int bit, boolean defaultValue) {}

    private final Path file;
    /** The entries that the constructor did not consume, which a newer ViZDoom may know. */
    private final Map<String, CfgEntry> unknownEntries;
    /** The scalar values that the constructor consumed, including defaults. */
    private final Map<String, String> parsedValues = new LinkedHashMap<>();

    private final @Nullable Path scenarioWad;
    private final @Nullable Path gameWad;
    private final GameArguments gameArguments;
    private final List<ViZDoomButton> buttons;
    private final String map;
    private final int skill;
    private final int startTic;
    private final int timeoutTics;
    private final double livingReward;
    private final double deathPenalty;
    private final int renderMode;

    public ScenarioFile(Path cfg, ViZDoomInstallation installation) throws IOException {
        file = cfg.toAbsolutePath();
        if (!Files.isRegularFile(file)) {
            throw new InputException("The scenario file " + file + " does not exist. Check the 'scenario' setting.");
        }
        unknownEntries = CfgParser.readEntries(file);
        unknownEntries.keySet().removeIf(IGNORED_KEYS.asMatchPredicate());
        if (!removeValue("doom_config_path").isEmpty()) {
            throw createError("sets doom_config_path, whose .ini file could run any console command. "
                    + "Remove it, and give its settings in game_args as '+name value'");
        }
        scenarioWad = resolveWad(removeValue("doom_scenario_path"), installation);
        gameWad = resolveWad(removeValue("doom_game_path"), installation);
        gameArguments = GameArguments.parse(removeValue("game_args"), file, name -> resolveFile(name, installation));
        buttons = parseButtons(removeValue("available_buttons"));
        map = parseValue("doom_map", "map01", "\\w{1,32}", "a map's name");
        skill = Math.max(
                1,
                Math.min(
                        5, Integer.parseInt(parseValue("doom_skill", "3", INTEGER_PATTERN, "a non-negative integer"))));
        startTic = Math.max(
                1, Integer.parseInt(parseValue("episode_start_time", "1", INTEGER_PATTERN, "a non-negative integer")));
        timeoutTics = Integer.parseInt(parseValue("episode_timeout", "0", INTEGER_PATTERN, "a non-negative integer"));
        livingReward = Double.parseDouble(parseValue("living_reward", "0", DECIMAL_PATTERN, "a number"));
        deathPenalty = Double.parseDouble(parseValue("death_penalty", "0", DECIMAL_PATTERN, "a number"));
        renderMode = RENDER_FLAGS.stream()
                .filter(flag -> parseValue(
                                flag.key(), String.valueOf(flag.defaultValue()), "true|false|1|0", "true or false")
                        .matches("true|1"))
                .mapToInt(RenderFlag::bit)
                .sum();
    }

    private String removeValue(String key) {
        CfgEntry entry = unknownEntries.remove(CfgParser.normalizeKey(key));
        return entry == null ? "" : entry.value();
    }

    private String parseValue(String key, String defaultValue, String pattern, String expected) {
        String rawValue = removeValue(key);
        String value = rawValue.isEmpty() ? defaultValue : rawValue.toLowerCase(Locale.ROOT);
        if (!value.matches(pattern)) {
            throw createError("has '" + rawValue + "' for " + key + ", which must be " + expected);
        }
        parsedValues.put(key, value);
        return value;
    }

    private @Nullable Path resolveWad(String name, ViZDoomInstallation installation) {
        return name.isEmpty() ? null : resolveFile(name, installation);
    }

    /**
     * Searches the .cfg file's directory, then ViZDoom's data files, which an edited copy of a shipped scenario refers
     * to.
     */
    private Path resolveFile(String name, ViZDoomInstallation installation) {
        String portableName = name.replace('\\', '/');
        return findSiblingFile(file, portableName)
                .or(() -> installation.findDataFile("scenarios/" + portableName))
                .or(() -> installation.findDataFile(portableName))
                .orElseThrow(() -> createError("names " + name + ", which is not in " + file.getParent()
                        + ". Put it there or correct the path"));
    }

    private static Optional<Path> findSiblingFile(Path cfg, String name) {
        return Stream.of(name, name + ".wad")
                .map(cfg::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The local files that any value or word of {@code cfg} names. Empty if it is not a .cfg file. */
    public static List<Path> listReferencedFiles(Path cfg) throws IOException {
        if (!cfg.toString().toLowerCase(Locale.ROOT).endsWith(".cfg")) {
            return List.of();
        }
        String text = new String(Files.readAllBytes(cfg), UTF_8).replace('\\', '/');
        return Stream.of("[=\"\\r\\n]", "[=\"\\s]")
                .flatMap(separator -> Stream.of(text.split(separator)))
                .map(String::strip)
                .filter(name -> name.matches("([A-Za-z]:)?[^\\p{Cntrl}<>:|?*]+"))
                .flatMap(name -> findSiblingFile(cfg, name).stream())
                .toList();
    }

    private List<ViZDoomButton> parseButtons(String names) {
        if (names.isBlank()) {
            throw createError("has no available_buttons, so an agent could do nothing. List at least one");
        }
        return Stream.of(names.strip().split("\\s+"))
                .map(this::parseButton)
                .distinct()
                .toList();
    }

    private ViZDoomButton parseButton(String name) {
        return Stream.of(ViZDoomButton.values())
                .filter(button -> name.equalsIgnoreCase(button.name()) || name.equalsIgnoreCase(button.getCfgName()))
                .findFirst()
                .orElseThrow(() ->
                        createError("lists the button " + name + ", which ViZDoom does not have. Check its spelling"));
    }

    private InputException createError(String message) {
        return new InputException(file.getFileName() + " " + message + ".");
    }

    /** ViZDoom would skip an unknown key with a hidden warning, and a misspelt reward would go unnoticed. */
    void checkKnownKeys(String version) {
        if (!unknownEntries.isEmpty()) {
            throw createError(
                    "sets " + unknownEntries.values().iterator().next().key() + ", which ViZDoom " + version
                            + " does not know. Correct or remove that line");
        }
    }

    /**
     * The .cfg text for the Python package, without the two WADs. Copies the files that it names to {@code
     * tempDirectory}.
     */
    String formatForPython(Path tempDirectory) throws IOException {
        Map<String, String> settings = new LinkedHashMap<>(parsedValues);
        unknownEntries.values().forEach(entry -> settings.put(entry.key(), entry.value()));
        settings.put("episode_timeout", "0");
        settings.put("screen_resolution", "RES_" + DoomEngine.SCREEN_WIDTH + "X" + DoomEngine.SCREEN_HEIGHT);
        settings.put("screen_format", "RGB24");
        settings.put("window_visible", "false");
        settings.put("game_args", String.join(" ", gameArguments.stageFiles(tempDirectory)));
        List<String> names = buttons.stream().map(ViZDoomButton::getCfgName).toList();
        settings.put("available_buttons", "{ " + String.join(" ", names) + " }");
        StringBuilder text = new StringBuilder();
        settings.forEach((key, value) -> text.append(key + " = " + value + "\n"));
        return text.toString();
    }

    /** The SHA-256 of the .cfg and the files that it names. */
    public String computeSha256() throws IOException {
        List<Path> files = new ArrayList<>(List.of(file));
        getScenarioWad().ifPresent(files::add);
        getGameWad().ifPresent(files::add);
        files.addAll(gameArguments.files());
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (Path path : files) {
            DigestUtils.updateDigest(digest, path);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    Optional<Path> getScenarioWad() {
        return Optional.ofNullable(scenarioWad);
    }

    Optional<Path> getGameWad() {
        return Optional.ofNullable(gameWad);
    }

    GameArguments getGameArguments() {
        return gameArguments;
    }

    List<ViZDoomButton> getButtons() {
        return buttons;
    }

    String getMap() {
        return map;
    }

    int getSkill() {
        return skill;
    }

    /** The map's tic at the agent's first action. */
    int getStartTic() {
        return startTic;
    }

    /** The maximum episode length in tics, or 0 for no limit. */
    int getTimeoutTics() {
        return timeoutTics;
    }

    double getLivingReward() {
        return livingReward;
    }

    double getDeathPenalty() {
        return deathPenalty;
    }

    /** The engine's bit set of render flags. */
    int getRenderMode() {
        return renderMode;
    }
}
