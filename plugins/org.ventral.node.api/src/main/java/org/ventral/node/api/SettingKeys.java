package org.ventral.node.api;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;

/** Validates setting keys, so that a misspelt one never leaves a setting at its default. */
public final class SettingKeys {
    /**
     * The suffix of the entry in which {@code ventral --knime} passes a value. It takes precedence over the setting's
     * own entry, which KNIME overwrites if the setting is bound to a flow variable.
     */
    public static final String OVERRIDE_SUFFIX = "_CommandLine";

    /** The suffix of the entries that KNIME adds for its own use. */
    private static final String INTERNAL_SUFFIX = "_Internals";

    private SettingKeys() {}

    /** Throws if any of {@code actualKeys} is neither in {@code declaredKeys} nor internal to KNIME. */
    public static void checkKeys(String nodeTitle, Collection<String> declaredKeys, Collection<String> actualKeys) {
        for (String key : actualKeys) {
            if (!declaredKeys.contains(key) && !key.endsWith(INTERNAL_SUFFIX)) {
                throw new InputException(
                        nodeTitle + " has no setting '" + key + "'." + suggestNearest(key, declaredKeys)
                                + " Correct the key, or update Ventral if a newer version saved it.");
            }
        }
    }

    /** A sentence, with a leading space, naming the candidate at the least edit distance; empty if there is none. */
    @SuppressWarnings("deprecation") // The replacement is in Commons Text, which nothing else needs.
    public static String suggestNearest(String key, Collection<String> candidates) {
        String normalized = key.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .min(Comparator.comparingInt(candidate -> StringUtils.getLevenshteinDistance(normalized, candidate)))
                .map(nearest -> " The nearest key is '" + nearest + "'.")
                .orElse("");
    }
}
