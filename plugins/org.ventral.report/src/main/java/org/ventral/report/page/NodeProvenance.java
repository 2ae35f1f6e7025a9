package org.ventral.report.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.core.ModelSummary;
import org.ventral.core.Provenance;
import org.ventral.report.findings.ProseFormat;

/**
 * The provenance of all runs of one node type: the common values once, and the other values per run.
 *
 * @param varyingKeys the keys whose values differ, which are the columns of {@code runs}
 */
record NodeProvenance(
        String node, String runCount, List<KeyValue> commonValues, List<String> varyingKeys, List<List<String>> runs) {
    record KeyValue(String key, String value) {}

    static NodeProvenance of(List<Provenance.Step> steps) {
        List<Map<String, String>> runs =
                steps.stream().map(NodeProvenance::collectValues).toList();
        List<KeyValue> commonValues = new ArrayList<>();
        List<String> varyingKeys = new ArrayList<>();
        for (String key :
                runs.stream().flatMap(run -> run.keySet().stream()).distinct().toList()) {
            List<String> values = runs.stream()
                    .map(run -> run.getOrDefault(key, ""))
                    .distinct()
                    .toList();
            if (values.size() > 1) {
                varyingKeys.add(key);
            } else if (!values.get(0).isEmpty()) {
                commonValues.add(new KeyValue(key, values.get(0)));
            }
        }
        return new NodeProvenance(
                steps.get(0).node(),
                ProseFormat.formatCount(steps.size(), "run"),
                commonValues,
                varyingKeys,
                runs.stream()
                        .map(run -> varyingKeys.stream()
                                .map(key -> run.getOrDefault(key, ""))
                                .toList())
                        .toList());
    }

    boolean hasVaryingKeys() {
        return !varyingKeys.isEmpty();
    }

    /** A fact may have the key of a setting, for example when the node resolves a setting's automatic value. */
    private static Map<String, String> collectValues(Provenance.Step step) {
        Map<String, String> values = new LinkedHashMap<>(step.settings());
        step.facts()
                .forEach((key, fact) -> values.merge(
                        key,
                        fact,
                        (settingValue, factValue) -> settingValue.isEmpty() || settingValue.equals(factValue)
                                ? factValue
                                : settingValue + " (" + factValue + ")"));
        values.remove(ModelSummary.FACT_KEY);
        values.put("Ventral", step.version());
        return values;
    }
}
