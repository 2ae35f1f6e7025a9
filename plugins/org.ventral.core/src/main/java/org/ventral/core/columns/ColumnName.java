package org.ventral.core.columns;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a column name into its region and its family, and recognises the usual names of metadata. */
final class ColumnName {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern CAMEL_CASE_BOUNDARY = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern DIGIT = Pattern.compile("\\d");

    /** Matches {@code V4:12}, {@code V4:left} and {@code V4: 12}, but not a quantity and its unit: {@code RT: ms}. */
    private static final Pattern QUALIFIED = Pattern.compile("([^:]+):(\\S.*|\\s+\\S*\\d\\w?)");

    /** The prefix before the first digit, and the suffix after the last. */
    private static final Pattern NUMBERED = Pattern.compile("(\\D*+)\\d(?:.*\\d)?(\\D*)");

    /** An index that is a letter, as in {@code cell_a}. The letters x, y and z denote coordinates. */
    private static final Pattern LETTERED = Pattern.compile("(?:(.*)_)?[a-w]");

    private static final Pattern BRAIN_AREA = Pattern.compile(
            "[lr]?h?v[1-8][abdv]?|[acp]?it[dv]?|teo?|mt|mst|lip|fef|pfc|d?lgn|evc|loc?|ffa|ofa|ppa|opa|eba|rsc|vis(p|l|al|am|pm|rl)",
            Pattern.CASE_INSENSITIVE);

    /** Columns that identify or group rows, and so are neither neuroids nor features. */
    private static final Pattern ROW_LABEL = Pattern.compile("(label|category|class|condition|group|split|fold|stratum"
            + "|session|trial|run|block|rep|repeat|repetitions?|layer|degrees|simulated|stim|stimulus|image|row|id"
            + "|index|order)(_?(id|idx|name|num|number|no|nr|index|order|type|label))?");

    /** Words in the names of behavioural and timing measurements. */
    private static final Pattern COVARIATE_WORD = Pattern.compile("time|timestamp|onset|offset|duration|latency|day"
            + "|date|rt|reaction|correct|accuracy|choice|reward|pupil|eye|gaze|speed|subject|animal|object|variation");

    private final String text;
    private final String key;

    ColumnName(String text) {
        this.text = text.strip();
        String spaced = CAMEL_CASE_BOUNDARY.matcher(this.text).replaceAll(" ");
        key = SEPARATORS
                .matcher(spaced)
                .replaceAll(" ")
                .strip()
                .replace(' ', '_')
                .toLowerCase(Locale.ROOT);
    }

    static boolean isBrainArea(String name) {
        return BRAIN_AREA.matcher(name).matches();
    }

    boolean isRowLabel() {
        return ROW_LABEL.matcher(key).matches();
    }

    /** True of {@code eye_x}, {@code eye2}, {@code trial3} and {@code RT:1}, but not of {@code day1_unit3}. */
    boolean isCovariate() {
        String qualifier = getQualifier();
        if (!qualifier.isEmpty()) {
            return COVARIATE_WORD.matcher(new ColumnName(qualifier).key).matches();
        } else if (isNumbered()) {
            String stem = key.replaceFirst("_?\\d+$", "");
            return COVARIATE_WORD.matcher(stem).matches()
                    || ROW_LABEL.matcher(stem).matches();
        }
        return Arrays.stream(key.split("_")).anyMatch(COVARIATE_WORD.asMatchPredicate());
    }

    /** Returns {@code V4} for {@code V4:12}, and an empty string for a name of another form. */
    String getQualifier() {
        Matcher qualified = QUALIFIED.matcher(text);
        return qualified.matches() ? qualified.group(1).strip() : "";
    }

    /** Whether the part after the colon is a number or a letter rather than a word. */
    boolean hasIndexAfterQualifier() {
        ColumnName id = new ColumnName(text.substring(text.indexOf(':') + 1));
        return id.isNumbered() || LETTERED.matcher(id.key).matches();
    }

    /**
     * Returns the brain area or requested region in a name such as {@code V4_1}, {@code IT12} or {@code unit3_V4}, or
     * an empty string. The name needs an index besides the region, because R names unnamed columns V1, V2 and so on.
     */
    String findEmbeddedRegion(List<String> requestedRegions) {
        for (String region : requestedRegions) {
            String end = region.matches(".*\\d") ? "(?![\\p{L}\\p{N}])" : "(?!\\p{L})";
            Matcher match = Pattern.compile("(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(region) + end)
                    .matcher(text);
            if (match.find() && hasIndexBesides(match.group())) {
                return match.group();
            }
        }
        for (String token : SEPARATORS.splitAsStream(text).toList()) {
            String area = isBrainArea(token) ? token : token.replaceFirst("\\d+$", "");
            boolean isWholeArea = area.equals(token) || !DIGIT.matcher(area).find();
            if (isWholeArea && isBrainArea(area) && hasIndexBesides(area)) {
                return area;
            }
        }
        return "";
    }

    /**
     * Returns what the names of one series share: {@code unit#} for {@code unit12} and {@code Unit_3a}, and
     * {@code unit#sem} for {@code unit12_sem}. Returns an empty string for a name without an index.
     */
    String getFamily() {
        Matcher numbered = NUMBERED.matcher(key);
        if (numbered.matches()) {
            String suffix = numbered.group(2).replace("_", "");
            return numbered.group(1).replace("_", "") + "#" + (suffix.length() > 1 ? suffix : "");
        }
        Matcher lettered = LETTERED.matcher(key);
        return lettered.matches() ? key.substring(0, key.length() - 1).replace("_", "") + "@" : "";
    }

    private boolean isNumbered() {
        return DIGIT.matcher(key).find();
    }

    private boolean hasIndexBesides(String region) {
        ColumnName remainder = new ColumnName(text.replaceFirst(Pattern.quote(region), " "));
        return !remainder.getFamily().isEmpty();
    }
}
