package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.brain.NeuralPredictivity.PREDICTIONS;
import static org.ventral.nodes.brain.NeuralPredictivity.SCORES;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.results.ModelComparison;

/** Each image has four ids, and its features are unrelated to its responses, so the true score is 0. */
class LeakageTest {
    private static final int IMAGE_COUNT = 100;
    private static final int STIMULUS_COUNT = 4 * IMAGE_COUNT;
    private static final TableFixture FEATURES = createFeatures();
    private static final TableFixture RESPONSES = createResponses();

    private TestHost host;

    @BeforeEach
    void createHost(@TempDir Path directory) {
        host = new TestHost(directory);
    }

    private static TableFixture createFeatures() {
        List<Object[]> images =
                TableFixture.createNoiseLayer("fc", IMAGE_COUNT, 110, 1).rows();
        return TableFixture.createLayer("fc", STIMULUS_COUNT, i -> (float[]) images.get(i % IMAGE_COUNT)[3]);
    }

    private static TableFixture createResponses() {
        Random random = new Random(2);
        TableFixture responses = new TableFixture(
                List.of(Columns.STIMULUS_ID),
                IntStream.range(0, STIMULUS_COUNT)
                        .mapToObj(i -> new Object[] {TableFixture.formatId(i)})
                        .toList());
        for (int neuroid = 0; neuroid < 11; neuroid++) {
            double[] signal = random.doubles(IMAGE_COUNT).toArray();
            responses = responses.withColumn(
                    Column.ofDouble("V4:" + neuroid),
                    row -> signal[TableFixture.parseStimulusIndex(row) % IMAGE_COUNT] + 0.1 * random.nextGaussian());
        }
        return responses.withColumn(
                Column.ofText("set"), row -> TableFixture.parseStimulusIndex(row) < 50 ? "test" : "train");
    }

    private TestHost.Outputs scoreTable(Table activations, Map<String, ?> settings) {
        return host.createCall(new NeuralPredictivity(), settings)
                .with(NeuralPredictivity.ACTIVATIONS, activations)
                .with(NeuralPredictivity.RECORDINGS, RESPONSES.toTable())
                .run();
    }

    private static double getRaw(TestHost.Outputs outputs) {
        return (Double) readColumn(outputs.get(SCORES), "raw").getFirst();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pls", "ridge", "ridgecv"})
    void copiesOfAFeatureVectorDoNotPredictEachOther(String method) {
        TestHost.Outputs outputs = scoreTable(FEATURES.shuffleRows().toTable(), Map.of("method", method));

        assertThat(getRaw(outputs)).isCloseTo(0, within(0.2));
        assertThat(readColumn(outputs.get(PREDICTIONS), "group"))
                .isEqualTo(readColumn(outputs.get(PREDICTIONS), "stimulus_id").stream()
                        .map(id ->
                                TableFixture.formatId(TableFixture.parseStimulusIndex(new Object[] {id}) % IMAGE_COUNT))
                        .toList());
        assertThat(outputs.get(SCORES).provenance().steps().getFirst().facts().get("copies"))
                .startsWith("s100 = s000, s101 = s001");
        assertThat(getRaw(scoreTable(FEATURES.toTable(), Map.of("method", method, "detect_copies", false))))
                .isGreaterThan(0.7);
    }

    @Test
    void copiesOfTestStimuliAreRemovedFromTheTrainingSet() {
        TestHost.Outputs outputs = scoreTable(FEATURES.toTable(), Map.of("test_set", "set"));

        assertThat(getRaw(outputs)).isCloseTo(0, within(0.2));
        assertThat(outputs.get(PREDICTIONS).size()).isEqualTo(50);
        assertThat(host.warnings).anyMatch(warning -> warning.contains("copies of test stimuli (150): s100"));
    }

    @Test
    void copiesOfAnImageGiveEveryModelTheSameSplits() {
        Table images = new TableFixture(
                        List.of(Columns.STIMULUS_ID, Columns.IMAGE),
                        IntStream.range(0, STIMULUS_COUNT)
                                .mapToObj(i -> new Object[] {TableFixture.formatId(i), createPicture(i)})
                                .toList())
                .toTable();
        Table oneUnit = host.createCall(new ActivationExtractor(), Map.of("layers", "output"))
                .with(
                        ActivationExtractor.MODEL,
                        host.createCall(new ModelReader(), Map.of("outputs", 1, "maps", "2,2,2,2"))
                                .run()
                                .get(ModelReader.MODEL))
                .with(ActivationExtractor.IMAGES, images)
                .run()
                .get(ActivationExtractor.ACTIVATIONS);

        TestHost.Call comparison = host.createCall(new ModelComparison(), Map.of());
        Stream.of(oneUnit, FEATURES.toTable())
                .map(activations -> scoreTable(activations, Map.of()).get(PREDICTIONS))
                .forEach(predictions -> comparison.with(ModelComparison.PREDICTIONS, predictions));

        assertThat(readColumn(comparison.run().get(ModelComparison.COMPARISON), "model"))
                .containsExactly("net");
    }

    /** Half of the copies are PNG files, and the others the same pixels in memory. */
    private static Picture createPicture(int stimulus) {
        RgbImage image = RgbImage.createBlack(4, 4);
        new Random(stimulus % IMAGE_COUNT).nextBytes(image.rgb());
        return stimulus < STIMULUS_COUNT / 2
                ? Picture.of(image)
                : Picture.ofEncoded(Picture.of(image).toPng());
    }
}
