package org.ventral.nodes.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.TestData;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class FeatureReaderTest {
    @TempDir
    Path directory;

    private Table readActivations(Map<String, ?> settings) {
        return new TestHost(directory)
                .createCall(new FeatureReader(), settings)
                .run()
                .get(FeatureReader.ACTIVATIONS);
    }

    @Test
    void modelNameDefaultsToFileName() throws IOException {
        Files.writeString(directory.resolve("alexnet.csv"), "stimulus_id,a,b\n007,0.5,2\n");

        Table activations = readActivations(Map.of("features", "alexnet.csv"));

        assertThat(TestHost.readColumn(activations, "model")).containsExactly("alexnet");
        assertThat(TestHost.readColumn(activations, "stimulus_id")).containsExactly("007");
        assertThat(TestHost.readColumn(activations, "activation")).containsExactly(new float[] {0.5f, 2});
    }

    @Test
    void defaultFeaturesHaveSimulatedStimulusIds() {
        assertThat(TestHost.readColumn(readActivations(Map.of()), "stimulus_id"))
                .isEqualTo(SimulatedInputs.generateStimuli().getIds());
    }

    @Test
    void arrayTakesIdsFromTable() {
        Table activations = readActivations(Map.of(
                "features", TestData.getPath("data/seven-roi-fmri/alexnet.mat"),
                "stimuli", TestData.getPath("data/seven-roi-fmri/recordings.csv")));

        assertThat(TestHost.readColumn(activations, "stimulus_id")).hasSize(81).doesNotContain("0001");
        assertThat((float[]) TestHost.readColumn(activations, "activation").get(0))
                .hasSize(20);
    }
}
