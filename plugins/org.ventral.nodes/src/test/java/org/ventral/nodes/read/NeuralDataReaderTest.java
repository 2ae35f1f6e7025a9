package org.ventral.nodes.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.core.image.ImageCodec;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.formats.datasets.PublicDataset;
import org.ventral.formats.datasets.PublicDatasets;
import org.ventral.formats.datasets.RemoteFile;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.formats.recordings.Neuroid;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;

class NeuralDataReaderTest {
    @TempDir
    Path directory;

    private TestHost.Call createCall(Map<String, ?> settings) {
        return new TestHost(directory).createCall(new NeuralDataReader(), settings);
    }

    private void writeImages(String directoryName, String... names) throws IOException {
        for (String name : names) {
            Files.write(
                    Files.createDirectories(directory.resolve(directoryName)).resolve(name + ".png"),
                    ImageCodec.encodePng(RgbImage.createBlack(8, 8)));
        }
    }

    /** A dataset whose only file is already cached and has no URL. */
    private PublicDataset createCachedDataset(String name, String region, double degrees, String table)
            throws IOException {
        Files.writeString(Files.createDirectories(directory.resolve(name)).resolve("r.csv"), table);
        RemoteFile file = new RemoteFile("r.csv", List.of(), List.of(DigestUtils.sha1Hex(table)));
        return new PublicDataset(
                name, List.of(region), List.of(file), "The " + name + " lab", (files, request, openFiles) -> {
                    StimulusSet images = StimulusSet.open(directory.resolve(name), "", openFiles);
                    return RecordingsFormats.DEFAULT.open(
                            files.get(0),
                            request,
                            images.withField(MetadataField.DEGREES, index -> degrees),
                            openFiles);
                });
    }

    @Test
    void defaultRecordingsAreFlaggedAsSimulated() {
        TestHost.Outputs outputs = createCall(Map.of("region", "V4")).run();

        Table images = outputs.get(NeuralDataReader.IMAGES);
        Table recordings = outputs.get(NeuralDataReader.RECORDINGS);
        assertThat(TestHost.readColumn(images, "simulated")).containsOnly(true);
        assertThat(TestHost.readColumn(recordings, "simulated")).containsOnly(true);
        assertThat(Set.copyOf(TestHost.readColumn(recordings, "stimulus_id")))
                .isEqualTo(Set.copyOf(TestHost.readColumn(images, "stimulus_id")));
        assertThat(recordings.spec().columns())
                .map(Column::name)
                .contains("stratum", "V4:0")
                .doesNotContain("V1:0");
    }

    @Test
    void simulationOnUserImagesIsDeterministic() throws IOException {
        writeImages("own", "a", "b");

        Table first = createCall(Map.of("stimuli", "own")).run().get(NeuralDataReader.RECORDINGS);
        Table second = createCall(Map.of("stimuli", "own")).run().get(NeuralDataReader.RECORDINGS);

        assertThat(TestHost.readColumn(first, "stimulus_id")).containsOnly("a", "b");
        assertThat(TestHost.readColumn(first, "IT:3")).isEqualTo(TestHost.readColumn(second, "IT:3"));
    }

    @Test
    void declaresColumnsOnConfigureAndRecordsHashOnExecute() throws IOException {
        String table = "stimulus_id,degrees,V4:1\nb.png,6,2\n007,6,NA\n";
        Files.writeString(directory.resolve("r.csv"), table);
        writeImages("images", "007", "b");
        TestHost.Call call = createCall(Map.of("recordings", "r.csv", "stimuli", "images"));

        assertThat(call.configure()).hasOnlyElementsOfType(TableSpec.class);
        TestHost.Outputs outputs = call.run();

        Table images = outputs.get(NeuralDataReader.IMAGES);
        assertThat(TestHost.readColumn(images, "stimulus_id")).containsExactly("007", "b.png");
        assertThat(TestHost.readColumn(images, "degrees")).containsOnly(6.0);
        assertThat(TestHost.readColumn(outputs.get(NeuralDataReader.RECORDINGS), "V4:1"))
                .containsExactly(2.0, null);
        assertThat(images.provenance().steps().get(0).facts())
                .containsEntry("recordings_sha256", DigestUtils.sha256Hex(table))
                .containsKey("images_sha256");
        assertThat(images.provenance().toJson()).doesNotContain(directory.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "absent.csv,'','',Cannot find the recordings",
        "r.csv,absent,'',Cannot find the stimuli",
        "r.csv,images,'',The stimuli do not match the recordings",
        "majajhong,'','',neither a file nor a public dataset",
        "majajhong2015,images,'',includes its images",
        "majajhong2015,'',V1,There is no region 'V1' in majajhong2015",
        "simulated,'',MT,There is no region 'MT'"
    })
    void configureRejectsInvalidSettings(String recordings, String stimuli, String region, String message)
            throws IOException {
        Files.writeString(directory.resolve("r.csv"), "stimulus_id,V4:1\na,1\n");
        writeImages("images", "b");

        assertThatThrownBy(
                        createCall(Map.of("recordings", recordings, "stimuli", stimuli, "region", region))::configure)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void severalSetsKeepTheirOwnStimuliAndRegions() throws IOException {
        List<PublicDataset> sets = List.of(
                createCachedDataset("one", "V1", 4, "stimulus_id,stratum,V1:0\na,noise,1\n"),
                createCachedDataset("two", "V4", 8, "stimulus_id,repetition,V4:0\nb,0,2\nb,1,3\n"),
                createCachedDataset("three", "V4", 2, "stimulus_id,V4:0\nc,4\n"));
        writeImages("one", "a");
        writeImages("two", "b");
        writeImages("three", "c");

        TestHost.Outputs outputs = new TestHost(directory)
                .createCall(new NeuralDataReader(sets, directory::resolve), Map.of("recordings", "one, two,three"))
                .run();

        Table recordings = outputs.get(NeuralDataReader.RECORDINGS);
        assertThat(TestHost.readColumn(recordings, "V1:0")).containsExactly(1.0, null, null, null);
        assertThat(TestHost.readColumn(recordings, "V4 (two):0")).containsExactly(null, 2.0, 3.0, null);
        assertThat(TestHost.readColumn(recordings, "stratum")).containsExactly("noise", null, null, null);
        assertThat(TestHost.readColumn(outputs.get(NeuralDataReader.IMAGES), "degrees"))
                .containsExactly(4.0, 8.0, 2.0);
        assertThat(recordings.provenance().steps().get(0).citations()).contains("The one lab", "The two lab");
    }

    @Test
    void theDialogSuggestsEveryPublicSet() {
        assertThat(NodeCall.getSettingFields(new NeuralDataReader())
                        .get(0)
                        .annotation()
                        .suggestions())
                .containsAll(
                        PublicDatasets.ALL.stream().map(PublicDataset::name).toList());
    }

    @Test
    void wideRecordingsGetAVectorColumnUnlessNumbersAreRequested() throws IOException {
        Files.writeString(
                directory.resolve("r.csv"),
                IntStream.range(0, 2001).mapToObj(i -> ",V1:" + i).collect(Collectors.joining("", "stimulus_id", "\na"))
                        + ",0.5".repeat(2000) + ",7\n");

        Table vectors = createCall(Map.of("recordings", "r.csv")).run().get(NeuralDataReader.RECORDINGS);
        Table numbers = createCall(Map.of("recordings", "r.csv", "response_cells", "numbers"))
                .run()
                .get(NeuralDataReader.RECORDINGS);

        assertThat((float[]) TestHost.readColumn(vectors, "V1:*").get(0))
                .hasSize(2001)
                .endsWith(0.5f, 7);
        assertThat(TestHost.readColumn(numbers, "V1:2000")).containsExactly(7.0);
    }

    @Test
    void subjectVariableGivesEachSubjectItsOwnColumn() {
        Path assembly = TestData.getRepositoryPath("plugins/org.ventral.formats/src/test/resources/assembly.nc");
        Map<String, Object> settings =
                new HashMap<>(Map.of("recordings", assembly, "time_bins", "keep", "subject_variable", "neuroid_id"));

        Table recordings = createCall(settings).run().get(NeuralDataReader.RECORDINGS);

        assertThat(recordings.size()).isEqualTo(6 * 4);
        assertThat(recordings.spec().columns())
                .map(Column::name)
                .contains("time_start")
                .endsWith("V1:* (7)", "V2:* (8)", "V1:* (9)");
        assertThat((float[]) TestHost.readColumn(recordings, "V1:* (9)").get(2)).containsExactly(220);
        settings.put("subject_variable", "animal");
        assertThatThrownBy(createCall(settings)::run).hasMessageContaining("There is no vector 'animal'");
    }

    @Test
    void simulatedVoxelsAreOnTheRecordedGrid() throws IOException {
        writeImages("own", "a", "b");

        Table recordings = createCall(Map.of("recordings", "simulated-fmri", "stimuli", "own", "region", "V1"))
                .run()
                .get(NeuralDataReader.RECORDINGS);

        Map<String, String> facts = recordings.provenance().steps().get(0).facts();
        VoxelGrid grid = VoxelGrid.fromJson(facts.get(VoxelGrid.FACT_KEY));
        assertThat(facts).containsEntry("simulated", "true");
        assertThat(recordings.spec().columns())
                .filteredOn(Columns::isNeuroid)
                .hasSize(162)
                .allMatch(column ->
                        grid.parseVoxelId(Neuroid.parse(column.name()).id()).isPresent());
    }

    @Test
    void hashOfNiftiResponsesCoversTheEventsBesideThem() throws IOException {
        Files.copy(
                TestData.getRepositoryPath("plugins/org.ventral.formats/src/test/resources/recordings/bold.nii.gz"),
                directory.resolve("bold.nii.gz"));
        List<String> hashes = new ArrayList<>();
        for (int onset : new int[] {0, 0, 2}) {
            Files.writeString(
                    directory.resolve("bold_events.tsv"), "onset\tduration\ttrial_type\n" + onset + "\t4\ta\n");
            Table recordings =
                    createCall(Map.of("recordings", "bold.nii.gz")).run().get(NeuralDataReader.RECORDINGS);
            hashes.add(recordings.provenance().steps().get(0).facts().get("responses_sha256"));
        }

        assertThat(hashes.get(0)).hasSize(64).isEqualTo(hashes.get(1)).isNotEqualTo(hashes.get(2));
    }
}
