package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.formats.SampleFiles;

class Algonauts2023Test {
    private final RecordingFixtures reader = new RecordingFixtures();

    @TempDir
    Path directory;

    private void writeFile(String name, byte[] content) throws IOException {
        SampleFiles.writeFile(directory.resolve(name), content);
    }

    @BeforeEach
    void writeKit() throws IOException {
        SampleFiles.writeImages(
                directory.resolve("training_split/training_images"),
                "train-0001_nsd-00013.png",
                "train-0002_nsd-00027.png");
        SampleFiles.writeImages(directory.resolve("test_split/test_images"), "test-0001_nsd-00845.png");
        writeFile("training_split/training_fmri/lh_training_fmri.npy", SampleFiles.createRangeNpy(2, 3));
        writeFile(
                "training_split/training_fmri/rh_training_fmri.npy",
                SampleFiles.createNpy(new int[] {2, 2}, 10, 11, 12, 13));
        for (String name : List.of("mapping_prf-visualrois.npy", "mapping_streams.npy")) {
            RecordingFixtures.copyFixture(name, directory.resolve("roi_masks/" + name));
        }
        writeFile("roi_masks/lh.prf-visualrois_challenge_space.npy", SampleFiles.createNpy(new int[] {3}, 0, 2, 1));
        writeFile("roi_masks/rh.prf-visualrois_challenge_space.npy", SampleFiles.createNpy(new int[] {2}, 0, 1));
        writeFile("roi_masks/lh.streams_challenge_space.npy", SampleFiles.createNpy(new int[] {3}, 0, 0, 1));
        writeFile("roi_masks/rh.streams_challenge_space.npy", SampleFiles.createNpy(new int[] {2}, 0, 0));
    }

    @Test
    void readsBothHemispheresAndTheirImages() throws IOException {
        RecordingFixtures.Contents contents = reader.read(directory);

        assertThat(contents.getNeuroidNames()).containsExactly("lh:lh_0", "lh:lh_1", "lh:lh_2", "rh:rh_0", "rh:rh_1");
        assertThat(contents.getResponses()[1]).containsExactly(3, 4, 5, 12, 13);
        assertThat(contents.images()).containsOnlyKeys("train-0001_nsd-00013", "train-0002_nsd-00027");
    }

    @Test
    void regionNamesRoisAndClassesThatMayOverlap() throws IOException {
        reader.regions = List.of("prf-visualrois", "Early");

        RecordingFixtures.Contents contents = reader.read(directory);

        assertThat(contents.getNeuroidNames()).containsExactly("V1v:lh_2", "V1d:lh_1", "early:lh_2", "V1v:rh_1");
        assertThat(contents.getResponses()[1]).containsExactly(5, 4, 5, 13);
        reader.regions = List.of("FFA-1");
        reader.assertRejected(directory, "There is no region 'FFA-1'", "streams");
    }

    @Test
    void releasedTestResponsesGiveASplit() throws IOException {
        writeFile("test_split/test_fmri/lh_test_fmri.npy", SampleFiles.createRangeNpy(1, 3));
        writeFile("test_split/test_fmri/rh_test_fmri.npy", SampleFiles.createRangeNpy(1, 2));

        RecordingFixtures.Contents contents = reader.read(directory);

        assertThat(contents.getMetadata("split")).containsExactly("train", "train", "test");
        assertThat(contents.getIds()).endsWith("test-0001_nsd-00845");
    }

    @Test
    void rejectsMissingImage() throws IOException {
        Files.delete(directory.resolve("training_split/training_images/train-0001_nsd-00013.png"));

        reader.assertRejected(directory, "does not have a row for each of the 1 images");
    }
}
