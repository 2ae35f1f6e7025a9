package org.ventral.nodes.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ventral.node.api.TestHost.readColumn;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Columns;
import org.ventral.model.NetworkModel;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.model.ModelArtifacts;
import org.ventral.nodes.model.ModelReader;
import org.ventral.report.chart.Figure;

class ImageClassifierTest {
    private static final TableSpec COLUMNS = TableSpec.of(Columns.IMAGE, Columns.LABEL);
    private static final Table TRAINING = createImagesTable(0, 40, "dark", "light");

    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void clearCheckpoints() throws IOException {
        host = new TestHost(directory);
        TestCache.clear();
    }

    /** Alternates dark noise with the first label and light noise with the second. */
    private static Table createImagesTable(int firstSeed, int endSeed, String... labels) {
        List<Object[]> rows = IntStream.range(firstSeed, endSeed)
                .mapToObj(seed -> {
                    RgbImage image = RgbImage.createBlack(12, 9);
                    SplittableRandom random = new SplittableRandom(seed);
                    for (int i = 0; i < image.rgb().length; i++) {
                        image.rgb()[i] = (byte) (random.nextInt(60) + 150 * (seed % 2));
                    }
                    return new Object[] {Picture.of(image), labels[seed % 2]};
                })
                .toList();
        return TestHost.createTable(COLUMNS, rows);
    }

    private TestHost.Outputs train(Table images, Table test) {
        return host.createCall(
                        new ImageClassifierTrainer(),
                        Map.of("epochs", 6, "maps", "8,8", "strides", "4,4", "batch_size", 8))
                .with(ImageClassifierTrainer.IMAGES, images)
                .with(ImageClassifierTrainer.TEST_IMAGES, test)
                .run();
    }

    @Test
    void perClassMetricsMatchPredictor() {
        Table test = createImagesTable(100, 107, "dark", "light");

        TestHost.Outputs trained = train(TRAINING, test);
        Table labelled = host.createCall(new ImageClassifierPredictor(), Map.of())
                .with(ImageClassifierPredictor.MODEL, trained.get(ImageClassifierTrainer.MODEL))
                .with(ImageClassifierPredictor.IMAGES, test)
                .run()
                .get(ImageClassifierPredictor.LABELLED);

        Table metrics = trained.get(ImageClassifierTrainer.METRICS);
        assertThat(readColumn(metrics, "split")).startsWith("test", "test", "test", "validation");
        assertThat(readColumn(metrics, "label")).startsWith("all classes", "dark", "light");
        assertThat(readColumn(metrics, "correct")).containsExactly(7, 4, 3, 4, 2, 2);
        assertThat(readColumn(trained.get(ImageClassifierTrainer.CONFUSION), "predicted_light"))
                .containsExactly(0, 3, 0, 2);
        assertThat(readColumn(trained.get(ImageClassifierTrainer.CURVE), "images_seen"))
                .endsWith(6L * 36);
        assertThat(readColumn(trained.get(ImageClassifierTrainer.CURVE), "kept"))
                .containsOnlyOnce(true);
        assertThat(readColumn(labelled, "predicted")).isEqualTo(readColumn(test, "label"));
        assertThat(readColumn(labelled, "predicted_probability")).allMatch(p -> (double) p > 0.5 && (double) p <= 1);
        String svg = new String(Figure.unpack(host.viewContent.get().toPng()).content(), StandardCharsets.UTF_8);
        assertThat(svg)
                .contains(
                        ">classifier<",
                        ">Images seen<",
                        ">Training accuracy<",
                        ">Validation accuracy<",
                        ">Training loss<",
                        ">Validation loss<")
                .doesNotContain(">Steps<");
    }

    @Test
    void fineTuningKeepsFrozenLayersAndReplacesHeadForOtherClasses() throws IOException {
        Artifact source = train(TRAINING, TRAINING).get(ImageClassifierTrainer.MODEL);
        List<float[]> before = readWeights(source).arrays();

        Weights frozen = readWeights(fineTune(source, TRAINING, Map.of("frozen_layers", "conv1")));
        Weights sameClasses = readWeights(fineTune(source, TRAINING, Map.of("learning_rate", 0)));
        Weights otherClasses =
                readWeights(fineTune(source, createImagesTable(0, 8, "light", "night"), Map.of("learning_rate", 0)));

        assertThat(frozen.spec()).isEqualTo(readWeights(source).spec());
        // conv1 has a bias, a kernel and batch norm's four arrays.
        assertThat(frozen.arrays().subList(0, 6)).containsExactlyElementsOf(before.subList(0, 6));
        assertThat(frozen.arrays().get(7)).isNotEqualTo(before.get(7));
        assertThat(sameClasses.arrays().getLast()).isEqualTo(before.getLast());
        assertThat(otherClasses.arrays().getLast()).isNotEqualTo(before.getLast());
        assertThat(otherClasses.arrays().get(7)).isEqualTo(before.get(7));
    }

    @Test
    void fineTuningAnotherModelDoesNotReuseTheResult() throws IOException {
        for (int seed = 2; seed <= 3; seed++) {
            Artifact source = host.createCall(new ModelReader(), Map.of("seed", seed, "maps", "8", "strides", "8"))
                    .run()
                    .get(ModelReader.MODEL);

            assertThat(readWeights(fineTune(source, TRAINING, Map.of("frozen_layers", "conv1")))
                            .arrays()
                            .get(1))
                    .isEqualTo(readWeights(source).arrays().get(1));
        }
    }

    private Artifact fineTune(Artifact source, Table images, Map<String, ?> overrides) {
        Map<String, Object> settings = new HashMap<>(overrides);
        settings.put("epochs", 1);
        return host.createCall(new ImageClassifierTrainer(), settings)
                .with(ImageClassifierTrainer.IMAGES, images)
                .with(ImageClassifierTrainer.INITIAL_MODEL, source)
                .run()
                .get(ImageClassifierTrainer.MODEL);
    }

    private static Weights readWeights(Artifact model) throws IOException {
        return ((NetworkModel) ModelArtifacts.readModel(model))
                .getLatestSnapshot()
                .loadWeights();
    }

    @Test
    void ignoresEmptyTestTableAndWarnsOfLeakage() {
        Table metrics =
                train(TRAINING, TestHost.createTable(TableSpec.of(), List.of())).get(ImageClassifierTrainer.METRICS);
        assertThat(readColumn(metrics, "split")).containsOnly("validation");

        train(TRAINING, createImagesTable(37, 45, "dark", "light"));
        assertThat(host.warnings).anyMatch(warning -> warning.startsWith("3 test images are also training images"));
    }

    @Test
    void rejectsInvalidLabels() {
        Table emptyTable = TestHost.createTable(COLUMNS, List.of());

        assertThatThrownBy(() -> train(createImagesTable(0, 4, "dark", "dark"), emptyTable))
                .hasMessageContaining("two classes");
        assertThatThrownBy(() -> train(createImagesTable(0, 4, "dark", null), emptyTable))
                .hasMessageContaining("Row 2 of the images");
        assertThatThrownBy(() -> train(TRAINING, createImagesTable(0, 4, "dark", "Light")))
                .hasMessageContaining("'Light'");
    }
}
