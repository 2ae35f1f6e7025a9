package org.ventral.core;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides which stimulus ids match, for every reader and node. An exact match wins. Otherwise these differences are
 * ignored, cumulatively and in this order, until an id matches: a directory prefix; an image file extension; letter case
 * and the spelling of a number ({@code 7}, {@code 007}, {@code 7.0}). Not thread-safe.
 */
public final class IdMatcher {
    private static final Pattern IMAGE_EXTENSION = Pattern.compile(
            "(?<=[^/])\\.(png|jpe?g|jpe|jfif|tiff?|bmp|gif|webp|heic|heif|avif|jp2|jxl|p[bgp]m|tga)$",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?([eE][+-]\\d\\d)?");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private enum Normalization {
        DIRECTORY,
        EXTENSION,
        CASE_AND_NUMBER;

        String apply(String id) {
            String path = Normalizer.normalize(id.strip(), Normalizer.Form.NFC).replace('\\', '/');
            if (this == DIRECTORY) {
                return path;
            }
            String stem = IMAGE_EXTENSION.matcher(path).replaceFirst("");
            if (this == EXTENSION) {
                return stem;
            }
            String lowerCase = stem.toLowerCase(Locale.ROOT);
            String name = getLastSegment(lowerCase);
            return NUMBER.matcher(name).matches()
                    ? lowerCase.substring(0, lowerCase.length() - name.length())
                            + new BigDecimal(name).stripTrailingZeros().toPlainString()
                    : lowerCase;
        }
    }

    /** A normalised id or path of the stimulus at {@code index}. */
    private record Entry(String path, int index) {}

    private final List<String> ids;
    private final List<String> paths;
    private final Map<String, Integer> indicesById = new HashMap<>();

    /** Built on demand. The inner key is the last segment of the entry's path. */
    private final Map<Normalization, Map<String, List<Entry>>> entries = new EnumMap<>(Normalization.class);

    /** {@code ids} must be distinct. */
    public IdMatcher(List<String> ids) {
        this(ids, ids);
    }

    /** Each stimulus is also found by its element of {@code paths}, the path of its image file. */
    public IdMatcher(List<String> ids, List<String> paths) {
        this.ids = ids;
        this.paths = paths;
        for (int index = 0; index < ids.size(); index++) {
            indicesById.putIfAbsent(ids.get(index), index);
        }
    }

    /** The non-negative integer that {@code id} matches, if there is one. */
    public static OptionalInt parseIndex(String id) {
        String name = getLastSegment(Normalization.CASE_AND_NUMBER.apply(id));
        return INDEX.matcher(name).matches() ? OptionalInt.of(Integer.parseInt(name)) : OptionalInt.empty();
    }

    /** The error for two ids of one table that match the same id of another. */
    public static InputException createCollisionError(String first, String second, String target) {
        return new InputException("The stimulus ids '" + first + "' and '" + second + "' both match '" + target
                + "' when directory, extension, case and leading zeros are ignored. Use the same spelling of"
                + " stimulus_id in all inputs.");
    }

    /** The index of every stimulus that {@code id} matches. More than one means that {@code id} is ambiguous. */
    public List<Integer> findCandidates(String id) {
        Integer exactIndex = indicesById.get(id);
        if (exactIndex != null) {
            return List.of(exactIndex);
        }
        for (Normalization normalization : Normalization.values()) {
            String path = normalization.apply(id);
            List<Integer> candidates = entries
                    .computeIfAbsent(normalization, this::buildEntries)
                    .getOrDefault(getLastSegment(path), List.of())
                    .stream()
                    .filter(entry -> isSuffix(path, entry.path) || isSuffix(entry.path, path))
                    .map(Entry::index)
                    .distinct()
                    .toList();
            if (!candidates.isEmpty()) {
                return candidates;
            }
        }
        return List.of();
    }

    /**
     * The index of the stimulus that {@code id} matches.
     *
     * @throws InputException if it matches several
     */
    public OptionalInt findIndex(String id) {
        List<Integer> candidates = findCandidates(id);
        if (candidates.size() > 1) {
            throw createCollisionError(ids.get(candidates.get(0)), ids.get(candidates.get(1)), id);
        }
        return candidates.isEmpty() ? OptionalInt.empty() : OptionalInt.of(candidates.get(0));
    }

    /**
     * Matches one to one. An id has no entry in the result if it matches nothing, or only a stimulus that another of
     * {@code otherIds} matches exactly.
     *
     * @throws InputException if two ids on either side collide after normalisation
     */
    public Map<String, Integer> matchAll(Collection<String> otherIds) {
        Set<String> otherIdSet = new HashSet<>(otherIds);
        Map<String, Integer> matches = new LinkedHashMap<>();
        Map<Integer, String> idsByIndex = new HashMap<>();
        for (String id : otherIds) {
            findIndex(id).ifPresent(index -> {
                String target = ids.get(index);
                if (target.equals(id) || !otherIdSet.contains(target)) {
                    String previous = idsByIndex.put(index, id);
                    if (previous != null && !previous.equals(id)) {
                        throw createCollisionError(previous, id, target);
                    }
                    matches.put(id, index);
                }
            });
        }
        return matches;
    }

    private Map<String, List<Entry>> buildEntries(Normalization normalization) {
        Map<String, List<Entry>> byLastSegment = new HashMap<>();
        for (int index = 0; index < ids.size(); index++) {
            for (String name : List.of(ids.get(index), paths.get(index))) {
                String path = normalization.apply(name);
                byLastSegment
                        .computeIfAbsent(getLastSegment(path), segment -> new ArrayList<>(2))
                        .add(new Entry(path, index));
            }
        }
        return byLastSegment;
    }

    /** Compares whole segments, so {@code cat/1} matches {@code 1} but neither {@code dog/1} nor {@code bobcat/1}. */
    private static boolean isSuffix(String suffix, String path) {
        return path.endsWith(suffix)
                && (path.length() == suffix.length() || path.charAt(path.length() - suffix.length() - 1) == '/');
    }

    private static String getLastSegment(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
