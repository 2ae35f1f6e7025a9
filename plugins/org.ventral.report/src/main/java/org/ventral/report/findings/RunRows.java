package org.ventral.report.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.report.findings.ReportTable.Row;

/**
 * The rows of a stacked table that belong to one run: one model, one seed and one sweep condition.
 *
 * @param conditions the values that distinguish it from the other runs of {@code model}, such as {@code seed 2}; may be
 *     empty
 */
record RunRows(String model, String conditions, List<Row> rows) {
    /** Columns that distinguish runs at any position. Every column that precedes the required columns does so too. */
    private static final List<Column> CONDITION_COLUMNS =
            List.of(AgentSchemas.EVALUATION_EPISODES.scenario, Columns.SEED, Columns.METHOD, Columns.SIMULATED);

    private record RunKey(String model, List<String> values, int repetition) {}

    static List<RunRows> groupByRun(ReportTable table) {
        List<String> columns = findConditionColumns(table);
        Column modelColumn = table.hasColumn(Columns.MODEL) ? Columns.MODEL : AgentSchemas.EVALUATION_EPISODES.policy;
        Map<RunKey, List<Row>> groups = new LinkedHashMap<>();
        // Rows with equal keys, for example from two nodes with the same settings, belong to separate runs.
        Map<List<Object>, Integer> occurrenceCounts = new HashMap<>();
        // So do two models with the same name and seed, which would otherwise be treated as snapshots of one model.
        Map<List<Object>, List<List<Object>>> sources = new HashMap<>();
        for (Row row : table.getRows()) {
            List<String> values = columns.stream().map(row::getText).toList();
            List<String> key =
                    table.getKind().keyColumns().stream().map(row::getText).toList();
            String model = row.getText(modelColumn);
            String hash = row.getText(Columns.MODEL_HASH);
            List<Object> source =
                    List.of(hash, occurrenceCounts.merge(List.of(model, values, hash, key), 1, Integer::sum));
            List<List<Object>> knownSources = sources.computeIfAbsent(List.of(model, values), run -> new ArrayList<>());
            if (!knownSources.contains(source)) {
                knownSources.add(source);
            }
            int repetition = knownSources.indexOf(source) + 1;
            groups.computeIfAbsent(new RunKey(model, values, repetition), runKey -> new ArrayList<>())
                    .add(row);
        }
        List<RunRows> runs = new ArrayList<>();
        groups.forEach((runKey, rows) -> {
            List<RunKey> siblings = groups.keySet().stream()
                    .filter(other -> other.model().equals(runKey.model()))
                    .toList();
            runs.add(new RunRows(runKey.model(), describeConditions(runKey, siblings, columns), rows));
        });
        return runs;
    }

    /** The rows of the last training step. */
    List<Row> getFinalRows() {
        Row last = rows.stream()
                .max(Comparator.comparingDouble(row -> row.getNumber(Columns.STEP)))
                .orElseThrow();
        return rows.stream()
                .filter(row -> row.getText(Columns.STEP).equals(last.getText(Columns.STEP)))
                .toList();
    }

    /** The model and its conditions; empty for the only run of a table without a model column. */
    String getLabel() {
        return model.isEmpty() || conditions.isEmpty() ? model + conditions : model + " (" + conditions + ")";
    }

    /** The label that the seeds of one model and condition share. */
    String getLabelWithoutSeed() {
        String otherConditions = Stream.of(conditions.split(", "))
                .filter(condition -> !condition.matches("(\\d+\\.)?seed \\S+"))
                .collect(Collectors.joining(", "));
        return new RunRows(model, otherConditions, rows).getLabel();
    }

    /** Prefixes {@code statement} with the label, or capitalizes it if the label is empty. */
    String prefixLabel(String statement) {
        return getLabel().isEmpty()
                ? Character.toUpperCase(statement.charAt(0)) + statement.substring(1)
                : getLabel() + ": " + statement;
    }

    private static List<String> findConditionColumns(ReportTable table) {
        TableKind kind = table.getKind();
        Stream<String> leadingColumns = table.getColumns().stream().takeWhile(name -> !kind.isRequired(name));
        return Stream.concat(leadingColumns, CONDITION_COLUMNS.stream().map(Column::name))
                .filter(name -> !name.equals(Columns.MODEL.name()) && !kind.isKey(name))
                .distinct()
                .toList();
    }

    private static String describeConditions(RunKey runKey, List<RunKey> siblings, List<String> columns) {
        List<String> parts = new ArrayList<>();
        List<List<String>> describedValues = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            int column = i;
            List<String> values =
                    siblings.stream().map(other -> other.values().get(column)).toList();
            // A sweep over seeds or methods produces two columns with equal values.
            if (values.stream().distinct().count() > 1 && !describedValues.contains(values)) {
                describedValues.add(values);
                String value = runKey.values().get(i);
                parts.add(columns.get(i).replaceFirst("^" + Columns.SWEEP_PREFIX, "") + " "
                        + (value.isEmpty() ? "none" : value));
            }
        }
        if (siblings.stream().anyMatch(other -> other.repetition() > 1)) {
            parts.add("run " + runKey.repetition());
        }
        return String.join(", ", parts);
    }
}
