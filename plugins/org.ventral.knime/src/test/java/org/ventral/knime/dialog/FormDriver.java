package org.ventral.knime.dialog;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ventral.knime.SavedSettings;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeContext;
import org.ventral.node.api.PortSpec;
import org.ventral.nodes.NodeCatalog;
import org.ventral.nodes.SettingChoices;

/** Opens a form, and reads and edits its JSON as KNIME's front end does. */
final class FormDriver {
    private final SettingsForm form;
    private final JsonObject json;
    private final Map<String, Object> savedValues;

    /** {@code values} replace the defaults, and {@code inputs} has the specs of the leading ports. */
    FormDriver(
            String nodeId, Map<String, ?> values, FileChooser fileChooser, Path workflowDirectory, PortSpec... inputs) {
        Node<?> node = findNode(nodeId);
        savedValues = SavedSettings.getDefaults(node);
        savedValues.putAll(values);
        List<List<PortSpec>> specs = new ArrayList<>();
        for (int i = 0; i < node.getDeclaration().inputs().size(); i++) {
            specs.add(i < inputs.length ? List.of(inputs[i]) : List.of());
        }
        form = new SettingsForm(
                new SettingChoices(node, specs, new WorkflowContext(workflowDirectory)), savedValues, fileChooser);
        json = JsonParser.parseString(form.toJson()).getAsJsonObject();
    }

    static Node<?> findNode(String id) {
        return NodeCatalog.getNodes().stream()
                .filter(node -> node.getDeclaration().id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    SettingsForm getForm() {
        return form;
    }

    Map<String, Object> getSavedValues() {
        return savedValues;
    }

    JsonObject getData() {
        return json.getAsJsonObject("data").getAsJsonObject("model");
    }

    /** The entry for each control in {@code schema} or {@code persist}. */
    JsonObject getProperties(String section) {
        return json.getAsJsonObject(section)
                .getAsJsonObject("properties")
                .getAsJsonObject("model")
                .getAsJsonObject("properties");
    }

    FormDriver setValue(String dataKey, Object value) {
        getData().add(dataKey, new Gson().toJsonTree(value));
        return this;
    }

    FormDriver bindVariable(String key) {
        json.add(
                "flowVariableSettings",
                new Gson().toJsonTree(Map.of("model." + key, Map.of("controllingFlowVariableName", "variable"))));
        return this;
    }

    Map<String, Object> applyData() {
        return form.readAppliedValues(json, savedValues);
    }

    /** The ids of a list's entries for the current data. */
    List<String> listEntries(String dataKey) {
        return new Gson()
                .toJsonTree(form.listChoiceUpdates(getData())).getAsJsonArray().asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(update -> getDataKey(update).equals(dataKey))
                        .flatMap(
                                update -> update
                                        .getAsJsonArray("values")
                                        .get(0)
                                        .getAsJsonObject()
                                        .getAsJsonArray("value")
                                        .asList()
                                        .stream())
                        .map(entry -> entry.getAsJsonObject().get("id").getAsString())
                        .toList();
    }

    List<JsonObject> listControls(boolean visibleOnly) {
        List<JsonObject> controls = new ArrayList<>();
        collectControls(json.getAsJsonObject("ui_schema").getAsJsonArray("elements"), visibleOnly, controls);
        return controls;
    }

    List<String> listVisibleKeys() {
        return listControls(true).stream().map(FormDriver::getDataKey).toList();
    }

    JsonObject getOptions(String dataKey) {
        return listControls(false).stream()
                .filter(control -> getDataKey(control).equals(dataKey))
                .findFirst()
                .orElseThrow()
                .getAsJsonObject("options");
    }

    static String getDataKey(JsonObject scoped) {
        return scoped.get("scope").getAsString().replace("#/properties/model/properties/", "");
    }

    private void collectControls(JsonArray elements, boolean visibleOnly, List<JsonObject> controls) {
        for (JsonElement entry : elements) {
            JsonObject element = entry.getAsJsonObject();
            JsonObject rule = element.getAsJsonObject("rule");
            if (visibleOnly
                    && rule != null
                    && !isValid(getData(), rule.getAsJsonObject("condition").get("schema"))) {
                continue;
            }
            if (element.has("elements")) {
                collectControls(element.getAsJsonArray("elements"), visibleOnly, controls);
            } else {
                controls.add(element);
            }
        }
    }

    /** Evaluates the JSON Schema keywords that visibility rules use. */
    private static boolean isValid(JsonElement value, JsonElement schema) {
        return schema.getAsJsonObject().entrySet().stream().allMatch(keyword -> {
            JsonElement argument = keyword.getValue();
            return switch (keyword.getKey()) {
                case "allOf" -> argument.getAsJsonArray().asList().stream().allMatch(part -> isValid(value, part));
                case "anyOf" -> argument.getAsJsonArray().asList().stream().anyMatch(part -> isValid(value, part));
                case "not" -> !isValid(value, argument);
                case "const" -> value.equals(argument);
                case "enum" -> argument.getAsJsonArray().contains(value);
                case "pattern" ->
                    Pattern.compile(argument.getAsString())
                            .matcher(value.getAsString())
                            .find();
                case "maxItems" -> value.getAsJsonArray().size() <= argument.getAsInt();
                case "contains" -> value.getAsJsonArray().asList().stream().anyMatch(item -> isValid(item, argument));
                case "properties" ->
                    argument.getAsJsonObject().entrySet().stream()
                            .allMatch(property -> !value.getAsJsonObject().has(property.getKey())
                                    || isValid(value.getAsJsonObject().get(property.getKey()), property.getValue()));
                default -> throw new AssertionError("Unexpected keyword " + keyword.getKey());
            };
        });
    }

    private record WorkflowContext(Path directory) implements NodeContext {
        @Override
        public Path resolve(Location location) {
            return location.text().startsWith("knime://knime.workflow")
                    ? Path.of(directory
                            + URI.create(location.text().replace(" ", "%20")).getPath())
                    : Path.of(location.text()).toAbsolutePath();
        }

        @Override
        public void warn(String message) {}
    }
}
