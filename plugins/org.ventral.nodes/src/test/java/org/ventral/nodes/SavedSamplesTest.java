package org.ventral.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.SavedSamples;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.NeuralDataReader;
import org.ventral.nodes.results.SavedResults;

/** Reads the models and result directories that the first release wrote. */
class SavedSamplesTest {
    @TempDir
    Path directory;

    @BeforeEach
    void extractSamples() throws IOException {
        for (String archiveName : List.of("all-nodes.knwf", "results.zip", "sweep.zip")) {
            SavedSamples.extractArchive(archiveName, directory);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"results/agent.zip", "all-nodes/DQN Trainer (#4)/filestore/000/000/artifact"})
    void modelReproducesStoredActivations(String modelFile) throws IOException {
        Files.copy(directory.resolve(modelFile), directory.resolve("model.zip"));
        TestHost host = new TestHost(directory);
        Artifact model = host.createCall(new ModelReader(), Map.of("model", "model.zip"))
                .run()
                .get(ModelReader.MODEL);
        Table images = host.createCall(
                        new NeuralDataReader(),
                        Map.of("recordings", "all-nodes/data/recordings.csv", "stimuli", "all-nodes/data/stimuli.zip"))
                .run()
                .get(NeuralDataReader.IMAGES);

        Table actual = host.createCall(new ActivationExtractor(), Map.of("layers", "conv2,fc", "pool", "2"))
                .with(ActivationExtractor.MODEL, model)
                .with(ActivationExtractor.IMAGES, images)
                .run()
                .get(ActivationExtractor.ACTIVATIONS);

        List<String> lines = Files.readAllLines(SavedSamples.getPath("activations.csv"));
        assertThat(actual.size()).isEqualTo(160).isEqualTo(lines.size() - 1);
        List<Object> steps = TestHost.readColumn(actual, "step");
        List<Object> layers = TestHost.readColumn(actual, "layer");
        List<Object> stimulusIds = TestHost.readColumn(actual, "stimulus_id");
        List<Object> vectors = TestHost.readColumn(actual, "activation");
        for (int rowIndex = 0; rowIndex < actual.size(); rowIndex++) {
            String rowKey = steps.get(rowIndex) + "," + layers.get(rowIndex) + "," + stimulusIds.get(rowIndex) + ",";
            String line = lines.get(rowIndex + 1);
            assertThat(line).startsWith(rowKey);
            assertThat((float[]) vectors.get(rowIndex))
                    .as(rowKey)
                    .containsExactly(parseVector(line.substring(rowKey.length())), within(1e-5f));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"results", "all-nodes/data/results"})
    void readsResultDirectoryOfEitherHost(String resultDirectory) throws IOException {
        List<Table> tables = SavedResults.read(directory.resolve(resultDirectory), Map.of());

        assertThat(tables).map(Table::size).containsExactly(10L, 2L, 2L);
        assertThat(TestHost.readColumn(tables.get(0), "raw"))
                .startsWith(0.361678774902702)
                .endsWith(0.8033990368440159);
        assertThat(TestHost.readColumn(tables.get(1), "baseline")).containsExactly("calibrated", "calibrated");
        assertThat(TestHost.readColumn(tables.get(2), "mean_return")).containsExactly(-335.0, -335.0);
        assertThat(tables.get(0).provenance().steps())
                .extracting("node")
                .contains("DQN Trainer", "Batch Norm Calibrator", "Neural Predictivity");
    }

    @Test
    void readsRunAndMergedResultsOfSweep() throws IOException {
        Table run = SavedResults.read(directory.resolve("sweep/runs/split_seed=2_e050fa15"), Map.of())
                .get(0);
        Table merged = SavedResults.read(directory.resolve("sweep"), Map.of()).get(0);

        assertThat(TestHost.readColumn(run, "raw")).containsExactly(0.2519823315444071);
        assertThat(TestHost.readColumn(merged, "split_seed")).containsExactly("1", "2");
        assertThat(TestHost.readColumn(merged, "raw")).containsExactly(0.13682569289533625, 0.2519823315444071);
    }

    private static float[] parseVector(String text) {
        String[] fields = text.split(" ");
        float[] values = new float[fields.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = Float.parseFloat(fields[index]);
        }
        return values;
    }
}
