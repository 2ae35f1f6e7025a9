package org.ventral.formats.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.recordings.ReadResult;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;

/** Tests the datasets' loaders on small files, without downloads. */
class PublicDatasetsTest {
    @TempDir
    Path directory;

    private ReadResult readDataset(String name, byte[]... contents) throws IOException {
        PublicDataset set = PublicDataset.parseNames(name, PublicDatasets.ALL).get(0);
        DownloadCache cache = new DownloadCache(directory);
        for (int i = 0; i < contents.length; i++) {
            Files.write(cache.getPath(set.files().get(i)), contents[i]);
        }
        try (OpenFiles openFiles = new OpenFiles()) {
            return ReadResult.of(set.open(cache, ReadResult.DEFAULT_REQUEST, openFiles));
        }
    }

    @Test
    void freemanZiembaDefinesWindowDegreesAndStrata() throws IOException {
        ReadResult read = readDataset(
                "FreemanZiemba2013",
                SampleFiles.readResource("assembly.nc"),
                "image_id,filename,texture_type\na,0.png,noise\nb,1.png,texture\nc,2.png,noise"
                        .getBytes(StandardCharsets.UTF_8),
                SampleFiles.createZip(Map.of(
                        "0.png",
                        SampleFiles.createPng(0),
                        "1.png",
                        SampleFiles.createPng(1),
                        "2.png",
                        SampleFiles.createPng(2))));

        assertThat(read.columns()).endsWith("texture_type", "stratum", "V1:7", "V2:8", "V1:9");
        assertThat(read.trials().get(2)).isEqualTo("b 0 2 0 texture texture [17.0, 117.0, 217.0]");
        assertThat(read.presentedStimuli().stimuli())
                .extracting(s -> s.getMetadataText(MetadataField.DEGREES))
                .containsOnly("4.0");
    }

    @Test
    void kayLabelsAreOrderedCoarseToFine() throws IOException {
        ReadResult read = readDataset(
                "kay2008",
                SampleFiles.createStringNpy(new int[] {4, 2}, "animal", "plant", "b", "B", "c", "C", "d", "D"),
                SampleFiles.createStringNpy(new int[] {4, 1}, "fruit", "x", "y", "z"),
                SampleFiles.createZip(Map.of(
                        "responses.npy", SampleFiles.createRangeNpy(2, 2),
                        "responses_test.npy", SampleFiles.createRangeNpy(1, 2),
                        "roi.npy", SampleFiles.createNpy(new int[] {2}, 1, 2),
                        "stimuli.npy", SampleFiles.createRangeNpy(2, 5, 5),
                        "stimuli_test.npy", SampleFiles.createRangeNpy(1, 5, 5))));

        assertThat(read.trials())
                .endsWith("train0002 train plant B C D [2.0, 3.0]", "test0001 test fruit x y z [0.0, 1.0]");
    }

    @Test
    void neuromatchFileHasNoSecondSubject() throws IOException {
        Path file = SampleFiles.writeFile(
                directory.resolve("kay_images.npz"),
                SampleFiles.createZip(Map.of(
                        "responses.npy", SampleFiles.createRangeNpy(2, 2),
                        "responses_test.npy", SampleFiles.createRangeNpy(1, 2),
                        "roi.npy", SampleFiles.createNpy(new int[] {2}, 1, 2))));
        RecordingsRequest request =
                new RecordingsRequest("S2", List.of(), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

        try (OpenFiles openFiles = new OpenFiles()) {
            assertThatThrownBy(() -> RecordingsFormats.DEFAULT.open(file, request, StimulusSet.NONE, openFiles))
                    .hasMessageContaining("'S2'");
        }
    }

    @Test
    void brainScoreFilesAreRequestedAtTheirPinnedVersions() {
        assertThat(PublicDataset.parseNames("freemanziemba2013,majajhong2015", PublicDatasets.ALL))
                .flatExtracting(PublicDataset::files)
                .extracting(file -> file.addresses().get(0).getQuery())
                .hasSize(6)
                .startsWith("versionId=W2vx7jdh9utZdVumHHarXa4L1zOrA8Fd")
                .containsOnly("versionId=W2vx7jdh9utZdVumHHarXa4L1zOrA8Fd", "versionId=null");
    }

    @Test
    void unknownNameListsDatasets() {
        assertThat(PublicDataset.parseNames("data/recordings.csv", PublicDatasets.ALL))
                .isEmpty();
        assertThatThrownBy(() -> PublicDataset.parseNames("kay2008, majaj", PublicDatasets.ALL))
                .hasMessageContaining("majajhong2015");
    }

    @Test
    void cadenaOmitsStimuliThatSomeNeuroidLacks() throws IOException {
        // As in the published assembly, the neuroid axis is first, and there are no regions.
        ReadResult read = readDataset(
                "cadena2017",
                SampleFiles.createZip(Map.of(
                        "responses.npy",
                                SampleFiles.createNpy(
                                        new int[] {2, 4}, 1, 2, 3, 4, Double.NaN, Double.NaN, 7, Double.NaN),
                        "image_id.npy", SampleFiles.createStringNpy(new int[] {4}, "a", "b", "a", "b"))),
                "image_id,filename\na,0.png\nb,1.png".getBytes(StandardCharsets.UTF_8),
                SampleFiles.createZip(Map.of("0.png", SampleFiles.createPng(0), "1.png", SampleFiles.createPng(1))));

        assertThat(read.columns()).containsExactly("repetition", "V1:0", "V1:1");
        assertThat(read.trials()).containsExactly("a 0 [1.0, NaN]", "a 1 [3.0, 7.0]");
        assertThat(read.presentedStimuli().stimuli())
                .extracting(stimulus -> stimulus.getMetadataText(MetadataField.DEGREES))
                .containsExactly("2.0");
    }
}
