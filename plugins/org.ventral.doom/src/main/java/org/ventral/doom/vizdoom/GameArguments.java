package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.ventral.core.InputException;

/**
 * A scenario's {@code game_args}. The engine's command line can open network games and write any file, and a scenario
 * is untrusted input. So only options that change the rules are allowed, and console commands only with identifiers and
 * numbers, which cannot name a file outside the temporary directory.
 *
 * @param files the arguments of {@code -file}, {@code -deh} and {@code -bex}; {@code tokens} has their names in the
 *     temporary directory
 */
record GameArguments(List<String> tokens, List<Path> files) {
    private static final Set<String> FILE_OPTIONS = Set.of("-file", "-deh", "-bex");
    private static final Set<String> RULE_OPTIONS =
            Set.of("-nomonsters", "-fast", "-respawn", "-turbo", "-timer", "-nosound", "-nomusic", "-nosfx");
    private static final Pattern SAFE_TOKEN = Pattern.compile("\\+?[A-Za-z_]\\w*|-?\\d*\\.?\\d+");
    private static final Pattern PROTOCOL_VARIABLE = Pattern.compile("viz_(?!nocheat$)", Pattern.CASE_INSENSITIVE);

    static GameArguments parse(String text, Path cfg, Function<String, Path> fileResolver) {
        List<String> tokens = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        boolean expectsFile = false;
        for (String token : text.isBlank() ? new String[0] : text.strip().split("\\s+")) {
            String option = token.toLowerCase(Locale.ROOT);
            if (token.startsWith("-") || token.startsWith("+")) {
                expectsFile = FILE_OPTIONS.contains(option);
            } else if (expectsFile) {
                files.add(fileResolver.apply(token));
                tokens.add(getStagedName(files, files.size() - 1));
                continue;
            }
            boolean isSafe = SAFE_TOKEN.matcher(token).matches()
                    && !PROTOCOL_VARIABLE.matcher(token).find();
            if (!isSafe && !expectsFile && !RULE_OPTIONS.contains(option)) {
                throw new InputException(
                        cfg.getFileName() + " has '" + token + "' in game_args. Ventral plays single-player"
                                + " games and passes on only options that change their rules, so remove it.");
            }
            tokens.add(token);
        }
        return new GameArguments(tokens, files);
    }

    private static String getStagedName(List<Path> files, int index) {
        return index + "_" + files.get(index).getFileName();
    }

    /**
     * Copies the files to the engine's working directory, because ViZDoom splits these arguments at spaces, and returns
     * the tokens.
     */
    List<String> stageFiles(Path tempDirectory) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            Files.copy(files.get(i), tempDirectory.resolve(getStagedName(files, i)));
        }
        return tokens;
    }
}
