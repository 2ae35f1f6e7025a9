package org.ventral.formats.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ventral.core.Progress;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.stimuli.StimulusOrigin;

class FeatureFileTest {
    private static List<String> readRows(String name, byte[] content, List<String> variables, String... images)
            throws IOException {
        return SampleFiles.withFile(name, content, file -> {
            try (OpenFiles openFiles = new OpenFiles()) {
                StimulusNames stimuli = new StimulusNames(List.of(images), List.of(images), StimulusOrigin.UNNAMED);
                FeatureFile features =
                        FeatureFile.open(file, variables, List.of(), stimuli, PairingOptions.DEFAULT, openFiles);
                List<String> rows = new ArrayList<>(features.getWarnings());
                features.describeColumns().ifPresent(rows::add);
                features.read(
                        Progress.NONE,
                        row -> rows.add(row.layer() + " " + row.stimulus() + " " + Arrays.toString(row.values())));
                return rows;
            }
        });
    }

    private static List<String> readTable(String text) throws IOException {
        return readRows("f.csv", text.getBytes(StandardCharsets.UTF_8), List.of());
    }

    @Test
    void excludesRowNamesAndLabels() throws IOException {
        assertThat(readTable(",stimulus_id,layer,label,0,1\n5,007,fc,3,0.5,2"))
                .containsExactly(
                        "Feature columns of f.csv (2): 0, 1. Other numeric columns, treated as metadata (1): label.",
                        "fc 007 [0.5, 2.0]");
    }

    @Test
    void trialNumbersAndCovariatesAreNotFeatures() throws IOException {
        assertThat(readTable("stimulus_id,trial,f0,f1,RT: ms\ns1,1,0.5,2,310")).endsWith("features s1 [0.5, 2.0]");
        assertThatThrownBy(() -> readTable("stimulus_id,pc1,pc2,rating1,rating2\ns1,1,2,3,4"))
                .hasMessageContainingAll("[pc1, pc2], [rating1, rating2]", "feature_columns");
    }

    @Test
    void reportsMissingValueAndDuplicateId() {
        assertThatThrownBy(() -> readTable("stimulus_id,a\ns1,1\ns2,NA"))
                .hasMessageContaining("line 3: 'NA' in column 'a'");
        assertThatThrownBy(() -> readTable("stimulus_id,a\ns1,1\ns1,2")).hasMessageContaining("line 3: stimulus 's1'");
        assertThatThrownBy(() ->
                        readRows("f.npy", SampleFiles.createNpy(new int[] {2}, 1, Double.NaN), List.of(), "a", "b"))
                .hasMessageContaining("layer 'features' is NaN for stimulus 'b'");
    }

    @Test
    void readsEachSelectedArrayAsFlattenedLayer() throws IOException {
        byte[] file = SampleFiles.createZip(
                Map.of("conv.npy", SampleFiles.createRangeNpy(3, 2, 2), "fc.npy", SampleFiles.createRangeNpy(2, 3)));

        assertThat(readRows("f.npz", file, List.of("conv", "fc"), "a", "b", "c"))
                .hasSize(6)
                .contains("conv b [4.0, 5.0, 6.0, 7.0]", "fc b [1.0, 4.0]");
        assertThatThrownBy(() -> readRows("f.npz", file, List.of()))
                .hasMessageEndingWith("conv (3 x 2 x 2), fc (2 x 3).");
    }

    @Test
    void usesOrRejectsIdVectorOfAnyName() throws IOException {
        byte[] values = SampleFiles.createRangeNpy(2, 3);
        byte[] named = SampleFiles.createZip(
                Map.of("x.npy", values, "shown.npy", SampleFiles.createStringNpy(new int[] {2}, "b", "a")));
        byte[] pickled = SampleFiles.createZip(
                Map.of("x.npy", values, "shown.npy", SampleFiles.createNpy("|O", false, new int[] {2}, new byte[9])));

        assertThat(readRows("f.npz", named, List.of(), "a", "b"))
                .containsExactly("x b [0.0, 1.0, 2.0]", "x a [3.0, 4.0, 5.0]");
        assertThatThrownBy(() -> readRows("f.npz", pickled, List.of(), "a", "b"))
                .hasMessageContainingAll("'shown'", "id_variable");
    }

    @Test
    void prefersStoredIdsToImageIds() throws IOException {
        byte[] file = SampleFiles.createZip(Map.of(
                "x.npy",
                SampleFiles.createRangeNpy(2, 3),
                "stimulus_id.npy",
                SampleFiles.createStringNpy(new int[] {2}, "é", "007")));

        assertThat(readRows("f.npz", file, List.of(), "a", "b", "c"))
                .containsExactly("x é [0.0, 1.0, 2.0]", "x 007 [3.0, 4.0, 5.0]");
    }
}
