package org.ventral.nodes.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.core.table.Column;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

/** Files that the field's own tools wrote. The expected values were read with NumPy, h5py and SciPy. */
class RealFilesTest {
    @TempDir
    Path directory;

    private static Path getDataPath(String relative) {
        return TestData.getPath("data/" + relative);
    }

    private TestHost.Outputs runReader(Map<String, ?> settings) {
        return new TestHost(directory)
                .createCall(new NeuralDataReader(), settings)
                .run();
    }

    private static List<String> getColumnNames(Table table) {
        return table.spec().columns().stream().map(Column::name).toList();
    }

    /** Absolute values, because z-scores sum to 0 even if they are misread. */
    private static double sumAbsoluteValues(Table table, String column) {
        return TestHost.readColumn(table, column).stream()
                .filter(Objects::nonNull)
                .mapToDouble(cell -> Math.abs((Double) cell))
                .sum();
    }

    @Test
    void cowleyV4KeepsItsUnequalRepetitions() {
        TestHost.Outputs read = runReader(Map.of(
                "stimuli",
                getDataPath("cowley2023-v4/images/images_210325.zip"),
                "recordings",
                getDataPath("cowley2023-v4/responses_raw/responses_210325.npy"),
                "axes",
                "neuroid,stimulus,repetition",
                "region",
                "V4"));

        Table recordings = read.get(NeuralDataReader.RECORDINGS);
        assertThat(getColumnNames(recordings)).hasSize(52).startsWith("stimulus_id", "repetition", "V4:0");
        assertThat(recordings.size()).isEqualTo(4840);
        assertThat(sumAbsoluteValues(recordings, "V4:7")).isEqualTo(23375.0);
        assertThat(TestHost.readColumn(read.get(NeuralDataReader.IMAGES), "stimulus_id"))
                .hasSize(640)
                .startsWith("image0001", "image0002");
    }

    @Test
    void theMajajExcerptIsJoinedWithItsStimulusList() {
        TestHost.Outputs read = runReader(Map.of(
                "recordings", getDataPath("majaj2015-excerpt/test_data.nc"),
                "stimuli", getDataPath("majaj2015-excerpt/images"),
                "region", "it"));

        Table recordings = read.get(NeuralDataReader.RECORDINGS);
        assertThat(recordings.size()).isEqualTo(700);
        assertThat(getColumnNames(recordings)).contains("repetition", "object_name", "stimulus_order");
        assertThat(getColumnNames(recordings))
                .filteredOn(name -> name.contains(":"))
                .hasSize(168);
        assertThat(sumAbsoluteValues(recordings, "IT:Chabo_L_M_6_9")).isCloseTo(545.318322, within(1e-6));
        assertThat(read.get(NeuralDataReader.IMAGES).size()).isEqualTo(25);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "formats/brainio/assy_test_TestMe.nc||6|all:beta|57",
                "formats/brainio/assy_test_package_assembly.nc||6|all:B|57",
                "formats/hdf5/sample_neuron.h5|stimulus,repetition|40320|all:0|65836.6023",
                "seven-roi-fmri/derived_roi_data.npz|stimulus,neuroid|81|all:3|46.2868",
                "seven-roi-fmri/recordings.csv||81|EVC:3|46.2868",
                "seven-roi-fmri/alexnet.mat|stimulus,neuroid|81|all:3|6131.8467"
            })
    void recordingsNeedNoStimuli(String file, String axes, int expectedRowCount, String column, double expectedSum) {
        Table recordings = runReader(Map.of("recordings", getDataPath(file), "axes", Objects.toString(axes, "")))
                .get(NeuralDataReader.RECORDINGS);

        assertThat(recordings.size()).isEqualTo(expectedRowCount);
        assertThat(sumAbsoluteValues(recordings, column)).isCloseTo(expectedSum, within(1e-3));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cowley2023-v4/responses_raw/responses_210325.npy|(50 x 640 x 10) in responses_210325.npy are ambiguous",
                "formats/brainio_collection/assy_movshon_FreemanZiemba2013_V1_properties.nc|neuronal_property",
                "formats/brainio/assy_test_package_assembly_extras.nc|has no numeric array of a suitable shape",
                "formats/onnx/mnist.onnx|has an unsupported format",
                "nwb/sub-4_ses-4_ecephys+image.nwb|Set variable to one of recognition_table, timediscrimination_table"
            })
    void rejectsAmbiguousOrUnsupportedFile(String file, String message) {
        Path recordings = getDataPath(file);

        assertThatThrownBy(() -> runReader(Map.of("recordings", recordings))).hasMessageContaining(message);
    }

    @Test
    void matlabV73IsRead() {
        Table recordings = runReader(Map.of(
                        "recordings", getDataPath("formats/pymvpa/v73.mat"), "variable", "x", "axes", "stimulus"))
                .get(NeuralDataReader.RECORDINGS);

        assertThat(TestHost.readColumn(recordings, "all:0")).containsExactly(0.0, 1.0, 2.0, 3.0, 4.0, 5.0);
    }

    @Test
    void brainScoresActivationsKeepTheirLayers() {
        Table activations = new TestHost(directory)
                .createCall(
                        new FeatureReader(), Map.of("features", getDataPath("formats/model-tools/alexnet-rgb-1000.nc")))
                .run()
                .get(FeatureReader.ACTIVATIONS);

        assertThat(TestHost.readColumn(activations, "layer")).containsExactly("features.12", "classifier.5");
        assertThat(TestHost.readColumn(activations, "stimulus_id")).containsOnly("rgb");
        assertThat((float[]) TestHost.readColumn(activations, "activation").get(0))
                .hasSize(1000);
    }

    @Test
    void readsImagesFromMatlabStructArray() {
        Table images = new TestHost(directory)
                .createCall(
                        new ImageReader(),
                        Map.of("images", getDataPath("kriegeskorte92/Kriegeskorte_Neuron2008_supplementalData.mat")))
                .run()
                .get(ImageReader.IMAGES);

        assertThat(images.size()).isEqualTo(92);
        RgbImage second = ((Picture) TestHost.readColumn(images, "image").get(1)).toImage();
        assertThat(second.width()).isEqualTo(175);
        assertThat(Arrays.copyOfRange(second.rgb(), 3 * (175 * 80 + 90), 3 * (175 * 80 + 91)))
                .containsExactly(244, 168, 116);
    }

    @Test
    void readsDegreesFromBrainIoStimulusSet() {
        Table images = new TestHost(directory)
                .createCall(
                        new ImageReader(),
                        Map.of(
                                "images",
                                getDataPath("formats/brainio_collection/image_dicarlo_Marques2020_orientation.zip")))
                .run()
                .get(ImageReader.IMAGES);

        assertThat(TestHost.readColumn(images, "stimulus_id")).hasSize(864).startsWith("0", "1", "2");
        assertThat(TestHost.readColumn(images, "degrees")).containsOnly(12.0);
    }

    @Test
    void haxbyRunsAreAveragedInTheAtlasVoxels() {
        Table recordings = runReader(Map.of(
                        "recordings",
                        getDataPath("haxby2001/haxby2001/sub001"),
                        "mask",
                        getDataPath("haxby2001/haxby2001/sub001/masks/25mm/hoc.nii.gz")))
                .get(NeuralDataReader.RECORDINGS);

        assertThat(recordings.size()).isEqualTo(96);
        assertThat(Set.copyOf(TestHost.readColumn(recordings, "stimulus_id")))
                .hasSize(8)
                .contains("face");
        assertThat(getColumnNames(recordings))
                .filteredOn(name -> name.contains(":"))
                .hasSize(45);
        assertThat(sumAbsoluteValues(recordings, "roi1:1_6_6")).isCloseTo(40.0948149437201, within(1e-9));
    }

    @Test
    void humanUnitsAreCountedAsPynwbReadsThem() {
        Table recordings = runReader(Map.of(
                        "recordings",
                        getDataPath("nwb/sub-4_ses-4_ecephys+image.nwb"),
                        "variable",
                        "recognition_table",
                        "window_start",
                        "200",
                        "window_end",
                        "1200"))
                .get(NeuralDataReader.RECORDINGS);

        assertThat(recordings.size()).isEqualTo(180);
        assertThat(Set.copyOf(TestHost.readColumn(recordings, "stimulus_id"))).hasSize(134);
        assertThat(sumAbsoluteValues(recordings, "hippocampus_right:0")).isEqualTo(1249);
        assertThat(sumAbsoluteValues(recordings, "amygdala_right:34")).isEqualTo(116);
    }
}
