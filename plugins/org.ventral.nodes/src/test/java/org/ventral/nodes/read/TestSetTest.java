package org.ventral.nodes.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.core.image.ImageCodec;
import org.ventral.node.api.Node;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

/** Training and test sets in separate variables or files, in both readers. */
class TestSetTest {
    private static final Path MATLAB_FILE =
            TestData.getRepositoryPath("plugins/org.ventral.formats/src/test/resources/recordings/splits.mat");

    @TempDir
    Path directory;

    private TestHost.Outputs runNode(Node<?> node, Object... keysAndValues) {
        Map<String, Object> settings = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return new TestHost(directory).createCall(node, settings).run();
    }

    private void writeImages(String... paths) throws IOException {
        for (String path : paths) {
            Files.createDirectories(directory.resolve(path).getParent());
            Files.write(directory.resolve(path), ImageCodec.encodePng(RgbImage.createBlack(4, 4)));
        }
    }

    @Test
    void matlabVariablesGetOneImageScaleAndTheSameIdsInBothReaders() {
        TestHost.Outputs outputs = runNode(
                new NeuralDataReader(),
                "recordings",
                MATLAB_FILE,
                "variable",
                "fmriTrn",
                "test_variable",
                "fmriTest",
                "stimuli",
                MATLAB_FILE,
                "stimuli_variable",
                "stimTrn",
                "test_stimuli_variable",
                "stimTest");
        Table features = runNode(
                        new FeatureReader(),
                        "features",
                        MATLAB_FILE,
                        "variable",
                        "stimTrn",
                        "test_variable",
                        "stimTest",
                        "axes",
                        "stimulus,feature")
                .get(FeatureReader.ACTIVATIONS);

        Table recordings = outputs.get(NeuralDataReader.RECORDINGS);
        Table images = outputs.get(NeuralDataReader.IMAGES);
        for (Table table : List.of(recordings, images, features)) {
            assertThat(TestHost.readColumn(table, "stimulus_id"))
                    .containsExactly("train0001", "train0002", "train0003", "train0004", "test0001", "test0002");
        }
        assertThat(TestHost.readColumn(recordings, "split")).endsWith("train", "test", "test");
        assertThat(TestHost.readColumn(recordings, "all:1")).containsExactly(1.0, 4.0, 7.0, 10.0, 13.0, 16.0);
        assertThat(TestHost.readColumn(features, "layer")).containsOnly("stimTrn");
        byte[] testImage = ((Picture) TestHost.readColumn(images, "image").get(4))
                .toImage()
                .rgb();
        assertThat(new byte[] {testImage[3 * 15], testImage[3 * 16 * 15]}).containsExactly(80, 95);
        assertThat(images.provenance().steps().get(0).method()).contains("as a 16 x 16 image in column-major order");
    }

    @Test
    void imageNamesThatBothSplitsUseStayDistinct() throws IOException {
        writeImages("a/1.png", "a/2.png", "b/1.png");
        Files.writeString(directory.resolve("train.csv"), "stimulus_id,V4:1\n1.png,1\n2.png,2\n");
        Files.writeString(directory.resolve("test.csv"), "stimulus_id,V4:1\n1.png,3\n");

        TestHost.Outputs outputs = runNode(
                new NeuralDataReader(),
                "recordings",
                "train.csv",
                "test_recordings",
                "test.csv",
                "stimuli",
                "a",
                "test_stimuli",
                "b");

        assertThat(TestHost.readColumn(outputs.get(NeuralDataReader.IMAGES), "stimulus_id"))
                .containsExactly("train/1.png", "train/2.png", "test/1.png");
        assertThatThrownBy(() -> runNode(
                        new NeuralDataReader(),
                        "recordings",
                        "train.csv",
                        "test_recordings",
                        "test.csv",
                        "stimuli",
                        "a"))
                .hasMessageContaining("'1.png' is in both the training and the test set");
    }

    @Test
    void splitDirectoriesDivideTheStimuli() throws IOException {
        writeImages(
                "images/train/1.png",
                "images/train/2.png",
                "images/train/3.png",
                "images/train/10.png",
                "images/test/1.png",
                "images/test/2.png");

        Table recordings = runNode(
                        new NeuralDataReader(),
                        "recordings",
                        MATLAB_FILE,
                        "variable",
                        "fmriTrn",
                        "test_variable",
                        "fmriTest",
                        "stimuli",
                        "images")
                .get(NeuralDataReader.RECORDINGS);

        assertThat(TestHost.readColumn(recordings, "stimulus_id"))
                .containsExactly("train/1", "train/2", "train/3", "train/10", "test/1", "test/2");
    }

    @Test
    void rejectsSplitsOfDifferentWidths() {
        assertThatThrownBy(() -> runNode(
                        new NeuralDataReader(),
                        "recordings",
                        MATLAB_FILE,
                        "variable",
                        "fmriTrn",
                        "test_variable",
                        "stimTest",
                        "axes",
                        "stimulus,neuroid"))
                .hasMessageContaining("training recordings have 3 neuroids, and the test recordings have 256");
        assertThatThrownBy(() -> runNode(
                        new FeatureReader(),
                        "features",
                        MATLAB_FILE,
                        "variable",
                        "fmriTrn",
                        "test_variable",
                        "stimTest",
                        "axes",
                        "stimulus,feature"))
                .hasMessageContaining("has 3 features in the training set, and 256 in the test set");
    }
}
