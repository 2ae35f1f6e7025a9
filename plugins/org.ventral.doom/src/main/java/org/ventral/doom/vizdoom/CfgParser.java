package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ventral.core.InputException;

/** Parses a ViZDoom .cfg file: {@code key = value}, {@code key += more}, lists in braces, and # comments. */
final class CfgParser {
    private static final Pattern ENTRY = Pattern.compile("(\\w+)\\s*(\\+?)=\\s*(.*)");

    /**
     * One setting.
     *
     * @param key as the file spells it
     * @param value without the braces of a list
     */
    record CfgEntry(String key, String value) {}

    private CfgParser() {}

    /** Lower-cases {@code key} and removes underscores: ViZDoom accepts both {@code doom_map} and {@code doomMap}. */
    static String normalizeKey(String key) {
        return key.toLowerCase(Locale.ROOT).replace("_", "");
    }

    /**
     * The file's entries by {@link #normalizeKey normalised} key. A later line replaces an earlier one, or appends to
     * it.
     */
    static Map<String, CfgEntry> readEntries(Path file) throws IOException {
        Iterator<String> lines = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip())
                .filter(line -> !line.isEmpty())
                .iterator();
        Map<String, CfgEntry> entries = new LinkedHashMap<>();
        while (lines.hasNext()) {
            String line = lines.next();
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                throw new InputException(
                        file.getFileName() + " is not a ViZDoom scenario in UTF-8: expected 'key = value', found '"
                                + line.replaceAll("\\P{Print}", "").replaceFirst("(.{60}).+", "$1...") + "'.");
            }
            String key = normalizeKey(entry.group(1));
            String value = key.startsWith("available") ? readList(file, entry, lines) : entry.group(3);
            CfgEntry previous = entries.get(key);
            if (previous != null && !entry.group(2).isEmpty()) {
                value = previous.value() + " " + value;
            }
            entries.put(key, new CfgEntry(entry.group(1), value));
        }
        return entries;
    }

    private static String readList(Path file, Matcher entry, Iterator<String> lines) {
        StringBuilder text = new StringBuilder(entry.group(3));
        while (text.indexOf("}") < 0 && lines.hasNext()) {
            text.append(' ').append(lines.next());
        }
        String list = text.toString().strip();
        if (!list.startsWith("{") || !list.endsWith("}")) {
            throw new InputException(file.getFileName() + " needs { and } around the list of " + entry.group(1) + ".");
        }
        return list.substring(1, list.length() - 1).replace(',', ' ').strip();
    }
}
