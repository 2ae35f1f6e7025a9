package org.ventral.core.columns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.columns.CandidateColumn.Content;

/**
 * Selects the neuroid or feature columns of a table by the structure of their names, and throws where that is
 * ambiguous. In order of precedence, it selects:
 *
 * <ol>
 *   <li>the columns that the user's patterns match;
 *   <li>the columns that an earlier classification selected, and the rest of their families;
 *   <li>the columns that name a region, such as {@code V4:12} and {@code IT_3};
 *   <li>the only family, which is a series of names that differ in an index, such as {@code unit0, unit1};
 *   <li>the only numeric column or, for features, all of them if none is named like a covariate.
 * </ol>
 *
 * <p>A text column in a selected family is selected too, so that reading it reports the invalid cell.
 */
public final class ColumnClassifier {
    /** The region of neuroids for which neither the table nor the user names one. */
    public static final String DEFAULT_REGION = "all";

    private static final Pattern NEUROID_FAMILY = Pattern.compile(
            "(n|u|neuroid|neuron|unit|cell|site|ch|chan|channel|elec|electrode|vox|voxel|vertex|roi|cluster|sig|mua)[#@]");
    private static final Pattern FEATURE_FAMILY = Pattern.compile("(feat|feature|dim|emb|embedding|unit)[#@]");

    /** A family with any other prefix needs more than this many columns for each numeric column outside it. */
    private static final int MIN_FAMILY_RATIO = 2;

    private final boolean forNeuroids;
    private final List<String> requestedRegions;
    private final List<ParsedColumn> columns;

    /** {@code region} and {@code family} are empty where the name has none. */
    private record ParsedColumn(CandidateColumn column, ColumnName name, String region, String family) {
        boolean isQualified() {
            return !name.getQualifier().isEmpty();
        }
    }

    private ColumnClassifier(List<CandidateColumn> candidates, boolean forNeuroids, List<String> requestedRegions) {
        this.forNeuroids = forNeuroids;
        this.requestedRegions = requestedRegions;
        columns = candidates.stream().map(this::parseColumn).toList();
    }

    /** A name that contains one of {@code requestedRegions} and an index belongs to that region. */
    public static ColumnClassifier forNeuroids(List<CandidateColumn> candidates, List<String> requestedRegions) {
        return new ColumnClassifier(candidates, true, requestedRegions);
    }

    public static ColumnClassifier forFeatures(List<CandidateColumn> candidates) {
        return new ColumnClassifier(candidates, false, List.of());
    }

    /** Whether {@code name} is a usual name of a row label or of a behavioural or timing measurement. */
    public static boolean isMetadataName(String name) {
        ColumnName parsed = new ColumnName(name);
        return parsed.isRowLabel() || parsed.isCovariate();
    }

    /** Whether some names can only be those of neuroids, such as {@code V4:12} or {@code unit3}. */
    public boolean hasNeuroidNames() {
        return getEligibleColumns().stream()
                .filter(parsed -> parsed.column.content() != Content.TEXT)
                .anyMatch(parsed -> isCertainRegion(parsed) || isCertainFamily(parsed.family));
    }

    /** Returns the names of the numeric columns that belong to any family. */
    public List<String> getFamilyNames() {
        return getNames(findFamilies(getEligibleColumns()).stream()
                .flatMap(List::stream)
                .toList());
    }

    /**
     * Selects the columns.
     *
     * @param patterns column names, in which {@code *} matches any text; empty to select by structure
     * @param source the table's name in error messages
     * @param settingKey the key of the setting that holds {@code patterns}
     */
    public ColumnSelection select(List<String> patterns, String source, String settingKey) {
        List<ParsedColumn> selected = patterns.isEmpty()
                ? selectByStructure(source, settingKey)
                : selectByPatterns(patterns, source, settingKey);
        if (selected.isEmpty()) {
            throw new InputException(source + " has no column of numbers that could hold a " + getNoun()
                    + ". Give each " + getNoun() + " a column, or list the columns in " + settingKey + ".");
        }
        Set<ParsedColumn> selectedSet = new HashSet<>(selected);
        boolean hasRegions = selected.stream().anyMatch(parsed -> !parsed.region.isEmpty());
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<ColumnSelection.Entry> entries = new ArrayList<>();
        for (ParsedColumn parsed : filter(columns, selectedSet::contains)) {
            String region = hasRegions && parsed.region.isEmpty() ? DEFAULT_REGION : parsed.region;
            entries.add(new ColumnSelection.Entry(
                    parsed.column.index(),
                    parsed.column.name(),
                    spellings.computeIfAbsent(region, Function.identity())));
        }
        return new ColumnSelection(
                entries,
                getNames(filter(columns, parsed -> parsed.column.hasNumbers() && !selectedSet.contains(parsed))));
    }

    private ParsedColumn parseColumn(CandidateColumn column) {
        ColumnName name = new ColumnName(column.name());
        String region = forNeuroids ? name.getQualifier() : "";
        if (forNeuroids && region.isEmpty()) {
            region = name.findEmbeddedRegion(requestedRegions);
        }
        return new ParsedColumn(column, name, region, region.isEmpty() ? name.getFamily() : "");
    }

    /** Covariate words stay eligible as features, where {@code animal} or {@code speed} may be a dimension. */
    private List<ParsedColumn> getEligibleColumns() {
        return filter(
                columns,
                parsed -> parsed.column.content() == Content.SELECTED
                        || !(parsed.name.isRowLabel() || (forNeuroids && parsed.name.isCovariate())));
    }

    /** An exact name selects any column. A wildcard skips text and the usual names of metadata. */
    private List<ParsedColumn> selectByPatterns(List<String> patterns, String source, String settingKey) {
        Map<String, List<ParsedColumn>> byName = groupBy(columns, parsed -> parsed.column.name());
        List<ParsedColumn> eligible = filter(getEligibleColumns(), parsed -> parsed.column.content() != Content.TEXT);
        List<ParsedColumn> selected = new ArrayList<>();
        for (String pattern : patterns) {
            List<ParsedColumn> matches = byName.get(pattern);
            if (matches == null) {
                Predicate<String> glob = compileGlob(pattern).asMatchPredicate();
                matches = filter(eligible, parsed -> glob.test(parsed.column.name()));
            }
            if (matches.isEmpty()) {
                throw new InputException(source + " has no " + getNoun() + " column '" + pattern + "'. Set "
                        + settingKey + " to names among " + ColumnSelection.formatNames(getNames(eligible)) + ".");
            }
            selected.addAll(matches);
        }
        return selected;
    }

    private List<ParsedColumn> selectByStructure(String source, String settingKey) {
        List<ParsedColumn> eligible = getEligibleColumns();
        if (eligible.stream().anyMatch(parsed -> parsed.column.content() == Content.SELECTED)) {
            return extendEarlierSelection(eligible);
        }
        List<List<ParsedColumn>> regions = findGroups(eligible, ParsedColumn::region);
        List<List<ParsedColumn>> families = findFamilies(eligible);
        Set<ParsedColumn> grouped = Stream.concat(regions.stream(), families.stream())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        List<ParsedColumn> ungrouped =
                filter(eligible, parsed -> parsed.column.hasNumbers() && !grouped.contains(parsed));
        boolean isUnambiguous;
        if (!regions.isEmpty()) {
            isUnambiguous = areRegionsUnambiguous(regions, families, ungrouped);
        } else if (!families.isEmpty()) {
            isUnambiguous = families.size() == 1 && isFamilyUnambiguous(families.get(0), ungrouped);
        } else {
            isUnambiguous = ungrouped.size() <= 1
                    || (!forNeuroids && ungrouped.stream().noneMatch(parsed -> parsed.name.isCovariate()));
        }
        List<List<ParsedColumn>> groups = Stream.of(regions, families, List.of(ungrouped))
                .flatMap(List::stream)
                .filter(group -> !group.isEmpty())
                .toList();
        if (!isUnambiguous) {
            throw createAmbiguityError(groups, source, settingKey);
        }
        return regions.isEmpty()
                ? groups.stream().findFirst().orElse(List.of())
                : regions.stream().flatMap(List::stream).toList();
    }

    /** Other nodes may have replaced or appended columns since the reader selected its neuroids. */
    private List<ParsedColumn> extendEarlierSelection(List<ParsedColumn> eligible) {
        Set<String> families = eligible.stream()
                .filter(parsed -> parsed.column.content() == Content.SELECTED && !parsed.family.isEmpty())
                .map(ParsedColumn::family)
                .collect(Collectors.toSet());
        return filter(
                eligible,
                parsed -> parsed.column.content() == Content.SELECTED
                        || (parsed.column.hasNumbers()
                                && (families.contains(parsed.family)
                                        || (parsed.isQualified() && isCertainRegion(parsed)))));
    }

    private boolean areRegionsUnambiguous(
            List<List<ParsedColumn>> regions, List<List<ParsedColumn>> families, List<ParsedColumn> ungrouped) {
        List<ParsedColumn> members = regions.stream().flatMap(List::stream).toList();
        if (!requestedRegions.isEmpty()
                && requestedRegions.stream()
                        .allMatch(region ->
                                members.stream().map(ParsedColumn::region).anyMatch(region::equalsIgnoreCase))) {
            return true;
        }
        long certainCount = regions.stream()
                .filter(region -> region.stream().anyMatch(this::isCertainRegion))
                .count();
        if (certainCount < regions.size()) {
            return certainCount == 0 && families.isEmpty() && ungrouped.isEmpty();
        }
        // Beside V4_1, a family such as Amygdala_1 may be another region. Beside V4:1, it would have a colon too.
        long qualifiedCount = members.stream().filter(ParsedColumn::isQualified).count();
        if (qualifiedCount > 0 && qualifiedCount < members.size()) {
            return false;
        }
        return families.stream()
                .allMatch(family -> family.size() < qualifiedCount && !isCertainFamily(family.get(0).family));
    }

    private boolean isFamilyUnambiguous(List<ParsedColumn> family, List<ParsedColumn> ungrouped) {
        // V1, V2, V4 are means of brain areas, unless they are part of R's default names V1, V2, V3 and so on.
        boolean areAreas = forNeuroids
                && (getNames(family).stream().allMatch(ColumnName::isBrainArea)
                        || getNames(ungrouped).stream().anyMatch(ColumnName::isBrainArea));
        long otherCount =
                ungrouped.stream().filter(parsed -> !parsed.name.isCovariate()).count();
        return !areAreas && (isCertainFamily(family.get(0).family) || family.size() > MIN_FAMILY_RATIO * otherCount);
    }

    private boolean isCertainRegion(ParsedColumn parsed) {
        return !parsed.region.isEmpty()
                && (!parsed.isQualified()
                        || parsed.name.hasIndexAfterQualifier()
                        || parsed.region.equals(DEFAULT_REGION)
                        || ColumnName.isBrainArea(parsed.region));
    }

    private boolean isCertainFamily(String family) {
        return (forNeuroids ? NEUROID_FAMILY : FEATURE_FAMILY).matcher(family).matches();
    }

    private List<List<ParsedColumn>> findFamilies(List<ParsedColumn> eligible) {
        return findGroups(eligible, ParsedColumn::family).stream()
                .filter(family -> family.size() > 1
                        || (family.get(0).family.endsWith("#") && isCertainFamily(family.get(0).family)))
                .sorted(Comparator.comparingInt(family -> -family.size()))
                .toList();
    }

    /** Groups the columns that have a non-empty key, and drops the groups that hold only text. */
    private static List<List<ParsedColumn>> findGroups(
            List<ParsedColumn> eligible, Function<ParsedColumn, String> getKey) {
        return groupBy(filter(eligible, parsed -> !getKey.apply(parsed).isEmpty()), getKey).values().stream()
                .filter(group -> group.stream().anyMatch(parsed -> parsed.column.hasNumbers())
                        || group.stream().noneMatch(parsed -> parsed.column.content() == Content.TEXT))
                .toList();
    }

    private InputException createAmbiguityError(List<List<ParsedColumn>> groups, String source, String settingKey) {
        List<String> formatted = groups.stream()
                .map(group -> "[" + ColumnSelection.formatNames(getNames(group)) + "]")
                .toList();
        return new InputException(source + " has numeric columns whose names do not show which are " + getNoun() + "s: "
                + ColumnSelection.formatNames(formatted) + ". Set " + settingKey + " to their names, where * matches"
                + " any text: " + settingKey + "=* selects all of these."
                + (forNeuroids ? " Or name each neuroid column REGION:id, as in V4:12." : ""));
    }

    private String getNoun() {
        return forNeuroids ? "neuroid" : "feature";
    }

    /** Matches names without regard to case. {@code *} in {@code pattern} matches any text. */
    public static Pattern compileGlob(String pattern) {
        return Pattern.compile(
                Arrays.stream(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    private static Map<String, List<ParsedColumn>> groupBy(
            List<ParsedColumn> columns, Function<ParsedColumn, String> getKey) {
        return columns.stream().collect(Collectors.groupingBy(getKey, LinkedHashMap::new, Collectors.toList()));
    }

    private static List<ParsedColumn> filter(List<ParsedColumn> columns, Predicate<ParsedColumn> predicate) {
        return columns.stream().filter(predicate).toList();
    }

    private static List<String> getNames(Collection<ParsedColumn> columns) {
        return columns.stream().map(parsed -> parsed.column.name()).toList();
    }
}
