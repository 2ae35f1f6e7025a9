package org.ventral.knime.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.node.api.Location;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.NodeCatalog;

/** The JSON of every node's dialog and its round trip, for each version of the file chooser. */
@ParameterizedClass
@MethodSource("listDialogs")
class EveryDialogTest {
    private final String nodeId;
    private final FileChooser fileChooser;
    private final List<SettingField> fields;

    @TempDir
    Path directory;

    EveryDialogTest(String nodeId, FileChooser fileChooser) {
        this.nodeId = nodeId;
        this.fileChooser = fileChooser;
        fields = NodeCall.getSettingFields(FormDriver.findNode(nodeId));
    }

    static Stream<Arguments> listDialogs() {
        return NodeCatalog.getNodes().stream()
                .flatMap(node -> Stream.of(FileChooser.values())
                        .map(chooser -> Arguments.of(node.getDeclaration().id(), chooser)));
    }

    private FormDriver openDialog(Map<String, ?> values) {
        return new FormDriver(nodeId, values, fileChooser, directory);
    }

    /** A valid value of each setting that is not its default. */
    private Map<String, Object> createOtherValues() {
        Map<String, Object> values = new LinkedHashMap<>();
        fields.forEach(field -> values.put(field.key(), createOtherValue(field)));
        return values;
    }

    private static Object createOtherValue(SettingField field) {
        Setting setting = field.annotation();
        double number = Math.clamp(77, setting.min(), setting.max());
        if (field.type() == boolean.class) {
            return !(Boolean) field.getSavedDefault();
        } else if (field.type() == int.class) {
            return (int) number;
        } else if (field.type() == double.class) {
            return number;
        } else if (field.type() == OptionalInt.class) {
            return Integer.toString((int) number);
        } else if (field.type() == OptionalDouble.class) {
            return Double.toString(number);
        } else if (field.type().isEnum()) {
            List<String> choices = field.getChoices();
            return choices.get((choices.indexOf(setting.value()) + 1) % choices.size());
        } else if (field.type() == Location.class) {
            return "knime://knime.workflow/data/a%20b";
        }
        return setting.elementType().isPrimitive() ? "3,3,5" : "<b>\"ü\",b";
    }

    @Test
    void everyControlHasDataSchemaHelpAndOneSavedKey() {
        FormDriver dialog = openDialog(Map.of());
        List<String> dataKeys =
                dialog.listControls(false).stream().map(FormDriver::getDataKey).toList();

        assertThat(dataKeys)
                .doesNotHaveDuplicates()
                .isSubsetOf(dialog.getData().keySet())
                .allSatisfy(dataKey -> {
                    JsonObject schema = dialog.getProperties("schema").getAsJsonObject(dataKey);
                    assertThat(schema.get("title").getAsString()).isNotBlank();
                    assertThat(schema.get("description").getAsString())
                            .contains("Key <code>")
                            .doesNotContain("`");
                    assertThat(schema.get("type").getAsString().replace("integer", "number"))
                            .isEqualTo(getJsonType(dialog.getData().get(dataKey)));
                });
        assertThat(dataKeys.stream()
                        .map(dataKey -> dialog.getProperties("persist")
                                .getAsJsonObject(dataKey)
                                .get("configPaths")
                                .getAsString())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        fields.stream().map(SettingField::key).toList());
    }

    @Test
    void applyWithoutEditsKeepsSavedValues() {
        for (Map<String, Object> values : List.of(Map.<String, Object>of(), createOtherValues())) {
            FormDriver dialog = openDialog(values);

            assertThat(dialog.applyData()).containsExactlyEntriesOf(dialog.getSavedValues());
        }
    }

    @Test
    void editedValuesAreSavedWithTheirTypes() {
        FormDriver dialog = openDialog(Map.of());
        FormDriver edited = openDialog(createOtherValues());

        edited.getData().entrySet().forEach(entry -> dialog.setValue(entry.getKey(), entry.getValue()));

        assertThat(dialog.applyData()).containsExactlyEntriesOf(createOtherValues());
    }

    @Test
    void flowVariableIsPreviewedButDoesNotReplaceTypedValue() {
        for (SettingField field : fields) {
            FormDriver dialog = openDialog(Map.of());
            Map<String, Object> overwritten = new LinkedHashMap<>(dialog.getSavedValues());
            overwritten.put(field.key(), createOtherValue(field));
            JsonObject preview = new Gson()
                    .toJsonTree(dialog.getForm().toPreviewData(overwritten))
                    .getAsJsonObject();
            preview.entrySet().forEach(entry -> dialog.setValue(entry.getKey(), entry.getValue()));

            assertThat(dialog.applyData()).isEqualTo(overwritten);
            assertThat(dialog.bindVariable(field.key()).applyData()).isEqualTo(dialog.getSavedValues());
        }
    }

    @Test
    void selectedEntriesAreListed() {
        for (Map<String, Object> values : List.of(Map.<String, Object>of(), createOtherValues())) {
            FormDriver dialog = openDialog(values);
            for (String dataKey : dialog.getData().keySet()) {
                if (dataKey.endsWith(FormData.SELECTOR_SUFFIX)) {
                    assertThat(dialog.listEntries(dataKey))
                            .contains(dialog.getData().get(dataKey).getAsString());
                }
            }
        }
    }

    @Test
    void declarationsReferToExistingPortsSettingsAndChoices() {
        List<String> portNames = FormDriver.findNode(nodeId).getDeclaration().inputs().stream()
                .map(Port::name)
                .toList();
        for (SettingField field : fields) {
            Setting setting = field.annotation();
            assertThat(Stream.of(setting.port()).filter(name -> !name.isEmpty()))
                    .isSubsetOf(portNames);
            assertThat(Stream.of(setting.fileKey()).filter(key -> !key.isEmpty()))
                    .isSubsetOf(fields.stream().map(SettingField::key).toList());
            for (String condition : field.visibleWhen()) {
                String[] sides = condition.split("!?=", -1);
                SettingField other = fields.stream()
                        .filter(candidate -> candidate.key().equals(sides[0]))
                        .findFirst()
                        .orElseThrow();
                if (other.type().isEnum()) {
                    assertThat(sides[1].split("\\|")).as(condition).isSubsetOf(other.getChoices());
                }
            }
        }
    }

    private static String getJsonType(JsonElement value) {
        if (!value.isJsonPrimitive()) {
            return value.isJsonArray() ? "array" : "object";
        }
        return value.getAsJsonPrimitive().isBoolean()
                ? "boolean"
                : value.getAsJsonPrimitive().isNumber() ? "number" : "string";
    }
}
