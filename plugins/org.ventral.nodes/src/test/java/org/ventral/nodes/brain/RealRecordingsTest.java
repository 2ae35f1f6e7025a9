package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.TestData;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.NeuralDataReader;

class RealRecordingsTest {
    @Test
    void macaqueV4HasBrainScoresCeiling(@TempDir Path directory) {
        Path data = TestData.getPath("data/cowley2023-v4");
        TestHost host = new TestHost(directory);
        TestHost.Outputs read = host.createCall(
                        new NeuralDataReader(),
                        Map.of(
                                "stimuli",
                                data.resolve("images/images_210325.zip"),
                                "recordings",
                                data.resolve("responses_raw/responses_210325.npy"),
                                "axes",
                                "neuroid,stimulus,repetition",
                                "region",
                                "V4"))
                .run();
        Table activations = host.createCall(new ActivationExtractor(), Map.of("layers", "conv4"))
                .with(
                        ActivationExtractor.MODEL,
                        host.createCall(new ModelReader(), Map.of()).run().get(ModelReader.MODEL))
                .with(ActivationExtractor.IMAGES, read.get(NeuralDataReader.IMAGES))
                .run()
                .get(ActivationExtractor.ACTIVATIONS);

        Table scores = host.createCall(new NeuralPredictivity(), Map.of())
                .with(NeuralPredictivity.ACTIVATIONS, activations)
                .with(NeuralPredictivity.RECORDINGS, read.get(NeuralDataReader.RECORDINGS))
                .run()
                .get(NeuralPredictivity.SCORES);

        assertThat((Double) readColumn(scores, "ceiling").get(0)).isCloseTo(0.759, within(0.0005));
        assertThat((Double) readColumn(scores, "low").get(0)).isGreaterThan(0.1);
        assertThat((Double) readColumn(scores, "shuffled").get(0)).isCloseTo(0, within(0.05));
        assertThat(host.warnings).isEmpty();
    }
}
