package org.ventral.knime.dialog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseColumn;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.TableSpec;

class SettingsFormTest {
    @TempDir
    Path directory;

    private FormDriver openDialog(String nodeId, Map<String, ?> values, PortSpec... inputs) {
        return new FormDriver(nodeId, values, FileChooser.KNIME_5_8, directory, inputs);
    }

    private static List<Map<String, Object>> createRows(Object... values) {
        return List.of(values).stream().map(value -> Map.of("value", value)).toList();
    }

    @Test
    void settingIsVisibleOnlyWhileItApplies() {
        FormDriver predictivity = openDialog("NeuralPredictivity", Map.of());
        assertThat(predictivity.listVisibleKeys()).contains("components").doesNotContain("alpha");
        assertThat(predictivity.setValue("method", "ridge").listVisibleKeys())
                .contains("alpha")
                .doesNotContain("components");

        FormDriver environment = openDialog("DoomEnvironment", Map.of());
        assertThat(environment.listVisibleKeys()).doesNotContain("vizdoom__selector");
        assertThat(environment.setValue("engine", "vizdoom").listVisibleKeys()).contains("vizdoom__selector");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            untrained         | true  | false
            pixels            | false | false
            a.onnx            | false | true
            pixels, Untrained | true  | false
            a.onnx,untrained  | true  | true
            """)
    void conditionHoldsIfAnyElementSatisfiesIt(String models, boolean showsSeed, boolean showsMeans) {
        List<String> visibleKeys =
                openDialog("ModelReader", Map.of("model", models)).listVisibleKeys();

        assertThat(visibleKeys.contains("seed")).isEqualTo(showsSeed);
        assertThat(visibleKeys.contains("means__selector")).isEqualTo(showsMeans);
    }

    @Test
    void offersColumnsRegionsAndLayersOfInputs() {
        TableSpec recordings = TableSpec.of(
                Columns.STIMULUS_ID,
                Column.ofText("category"),
                Columns.createNeuroid("V1:1"),
                Columns.createNeuroid("V1:2"),
                new ResponseColumn("IT", "S1", List.of("1")).toColumn());

        FormDriver predictivity =
                openDialog("NeuralPredictivity", Map.of("region", "V9"), PortSpec.UNKNOWN, recordings);
        FormDriver extractor =
                openDialog("ActivationExtractor", Map.of(), new ArtifactSpec(Map.of(), List.of("conv1", "fc")));

        assertThat(predictivity.listEntries("region")).containsExactly("V1", "IT", "V9");
        assertThat(predictivity.listEntries("group__selector"))
                .containsExactly(FormData.EMPTY_CHOICE, "stimulus_id", "category", FormData.CUSTOM_CHOICE);
        assertThat(extractor.listEntries("layers")).containsExactly("conv1", "fc");
        assertThat(extractor
                        .setValue("layers", List.of("fc"))
                        .setValue("layers__additional", List.of("a", "b"))
                        .applyData())
                .containsEntry("layers", "fc,a,b");
    }

    @Test
    void readerChoicesFollowSelectedFile() throws IOException {
        Path file = directory.resolve("responses.npz");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            String header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2), }\n";
            for (String name : List.of("early", "late")) {
                zip.putNextEntry(new ZipEntry(name + ".npy"));
                zip.write(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + "\1\2\3\4")
                        .getBytes(StandardCharsets.ISO_8859_1));
            }
        }
        FormDriver dialog = openDialog("NeuralDataReader", Map.of());

        assertThat(dialog.listEntries("region")).containsExactly("V1", "V2", "V4", "IT");
        assertThat(dialog.setValue("recordings__selector", "majajhong2015").listEntries("region"))
                .containsExactly("V4", "IT");
        dialog.setValue("recordings__selector", FormData.CUSTOM_CHOICE);
        assertThat(dialog.setValue("recordings", file.toString()).listEntries("variable__selector"))
                .contains("early", "late");
        assertThat(dialog.setValue("recordings", file + ".missing").listEntries("variable__selector"))
                .containsExactly(FormData.EMPTY_CHOICE, FormData.CUSTOM_CHOICE);
    }

    @Test
    void onlyPathsInWorkflowAreSavedRelativeToIt() {
        FormDriver dialog = openDialog("ImageReader", Map.of()).setValue("images__selector", FormData.CUSTOM_CHOICE);
        String outside = directory + "-other";

        dialog.setValue("images", directory.resolve("data/my images.zip") + ";" + outside);

        assertThat(dialog.applyData())
                .containsEntry("images", "knime://knime.workflow/data/my%20images.zip;" + outside);
    }

    @Test
    void editorHasAbsolutePathOfRelativeLocation() {
        FormDriver dialog = openDialog("FeatureReader", Map.of("features", "knime://knime.workflow/data/a.csv"));

        assertThat(dialog.getData().get("features__selector").getAsString())
                .isEqualTo("knime://knime.workflow/data/a.csv");
        assertThat(dialog.getData().get("features").getAsString())
                .isEqualTo(directory.resolve("data/a.csv").toString());
    }

    @ParameterizedTest
    @CsvSource({
        "LOCAL, results, results",
        "relative-to-embedded-data, results, knime://knime.workflow/data/results",
        "CUSTOM_URL, knime://knime.workflow/../a, knime://knime.workflow/../a"
    })
    void directoryChooserValueIsSavedAsText(String category, String path, String expected) {
        FormDriver dialog = openDialog("ResultWriter", Map.of())
                .setValue("out__selector", FormData.DIRECTORY_CHOICE)
                .setValue("out__directory", Map.of("path", Map.of("fsCategory", category, "path", path)));

        assertThat(dialog.applyData()).containsEntry("out", expected);
    }

    @ParameterizedTest
    @CsvSource({
        "5, 8, localFileChooser, fileChooser",
        "5, 9, stringFileChooser, stringFileChooser",
        "5, 11, stringFileChooser, stringFileChooser"
    })
    void fileChooserFormatFollowsVersion(int major, int minor, String fileFormat, String directoryFormat) {
        FormDriver dialog = new FormDriver("ImageReader", Map.of(), FileChooser.forVersion(major, minor), directory);

        assertThat(dialog.getOptions("images").get("format").getAsString()).isEqualTo(fileFormat);
        assertThat(dialog.getOptions("images__directory").get("format").getAsString())
                .isEqualTo(directoryFormat);
    }

    @Test
    void rowsKeepRepeatedAndEmptyElements() {
        FormDriver reader = openDialog("ModelReader", Map.of()).setValue("strides__selector", FormData.CUSTOM_CHOICE);
        FormDriver writer = openDialog("ResultWriter", Map.of()).setValue("names__selector", FormData.CUSTOM_CHOICE);

        assertThat(reader.setValue("strides", createRows(2, 2, 1)).applyData()).containsEntry("strides", "2,2,1");
        assertThat(writer.setValue("names", createRows("", "b")).applyData()).containsEntry("names", ",b");
        assertThatThrownBy(reader.setValue("strides", createRows(2, 1.5))::applyData)
                .isInstanceOf(InputException.class)
                .hasMessage("Strides (strides) must be a list of integers, not '2,1.5'.");
    }

    @Test
    void invalidSavedValueIsEditableAndFailsApply() {
        FormDriver dialog = openDialog("DoomEnvironment", Map.of("frame_skip", "many", "frame_skp", 2));

        assertThat(dialog.getData().get("frame_skip").getAsString()).isEqualTo("many");
        assertThatThrownBy(dialog::applyData).isInstanceOf(InputException.class).hasMessageContaining("not 'many'");
        assertThat(dialog.setValue("frame_skip", "3").applyData())
                .containsEntry("frame_skip", 3)
                .doesNotContainKey("frame_skp");
    }

    @Test
    void numberControlHasUnitAndBounds() {
        FormDriver dialog = openDialog("DoomEnvironment", Map.of());

        assertThat(dialog.getProperties("schema")
                        .getAsJsonObject("frame_skip")
                        .get("title")
                        .getAsString())
                .isEqualTo("Frame skip (tics)");
        assertThat(dialog.getOptions("frame_skip")
                        .getAsJsonObject("validation")
                        .getAsJsonObject("max")
                        .getAsJsonObject("parameters")
                        .get("max")
                        .getAsInt())
                .isEqualTo(100);
        assertThatThrownBy(dialog.setValue("frame_skip", 0)::applyData).hasMessageContaining("from 1 to 100, not '0'");
    }
}
