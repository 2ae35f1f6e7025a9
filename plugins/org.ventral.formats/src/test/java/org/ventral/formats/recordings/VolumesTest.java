package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.formats.SampleFiles;

class VolumesTest {
    private static final int LARGE_VOXEL_COUNT = 101 * 100 * 100;
    private static final String VOLUME_AXES = "neuroid,neuroid,neuroid,stimulus";
    private static final String[] REGIONS = {"V1", "V4", "V4", "V1", "V1", "V4"};

    private static RecordingsRequest createRequest(String axes, String... regions) {
        return new RecordingsRequest(
                "", List.of(axes.split(",")), List.of(regions), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());
    }

    /** A 2 x 3 volume for 2 stimuli, whose value at (x, y, stimulus) is the number with those digits. */
    private static byte[] createVolume(boolean fortran) {
        ByteBuffer data = ByteBuffer.allocate(12);
        for (int i = 0; i < 12; i++) {
            int x = i / 6;
            int y = i / 2 % 3;
            int stimulus = i % 2;
            data.put(fortran ? x + 2 * y + 6 * stimulus : i, (byte) (100 * x + 10 * y + stimulus));
        }
        return SampleFiles.createNpy("|u1", fortran, new int[] {2, 3, 2}, data.array());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void namesVoxelsByTheirIndices(boolean fortran) throws IOException {
        ReadResult read = ReadResult.of("betas.npy", createVolume(fortran), createRequest("neuroid,neuroid,stimulus"));

        assertThat(read.columns()).containsExactly("all:0_0", "all:0_1", "all:0_2", "all:1_0", "all:1_1", "all:1_2");
        assertThat(read.trials())
                .containsExactly(
                        "0001 [0.0, 10.0, 20.0, 100.0, 110.0, 120.0]", "0002 [1.0, 11.0, 21.0, 101.0, 111.0, 121.0]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void selectsVoxelsByRegionVolume(boolean fortran) throws IOException {
        byte[] file = SampleFiles.createZip(Map.of(
                "betas.npy",
                createVolume(fortran),
                "region.npy",
                SampleFiles.createStringNpy(new int[] {2, 3}, REGIONS)));

        ReadResult read = ReadResult.of("a.npz", file, createRequest("neuroid,neuroid,stimulus", "V4"));

        assertThat(read.columns()).containsExactly("V4:0_1", "V4:0_2", "V4:1_2");
        assertThat(read.trials()).containsExactly("0001 [10.0, 20.0, 120.0]", "0002 [11.0, 21.0, 121.0]");
    }

    @Test
    void doesNotTakeRegionCodesForResponses() throws IOException {
        byte[] file = SampleFiles.createZip(Map.of(
                "betas.npy",
                createVolume(false),
                "roi.npy",
                SampleFiles.createNpy(new int[] {2, 3}, 0, 0, 0, 0, 4, 0)));

        ReadResult read = ReadResult.of("a.npz", file, createRequest("neuroid,neuroid,stimulus", "4"));

        assertThat(read.trials()).containsExactly("0001 [110.0]", "0002 [111.0]");
    }

    @Test
    void averagesTimeWhereNeuroidAxesAreNotAdjacent() throws IOException {
        ReadResult read = ReadResult.of(
                "a.npy", SampleFiles.createRangeNpy(2, 2, 2, 2), createRequest("neuroid,stimulus,neuroid,time"));

        assertThat(read.trials()).containsExactly("0001 [0.5, 2.5, 8.5, 10.5]", "0002 [4.5, 6.5, 12.5, 14.5]");
    }

    @Test
    void rejectsFlatRegionVector() throws IOException {
        byte[] file = SampleFiles.createZip(Map.of(
                "betas.npy", createVolume(false), "region.npy", SampleFiles.createStringNpy(new int[] {6}, REGIONS)));

        assertThatThrownBy(() -> ReadResult.of("a.npz", file, createRequest("neuroid,neuroid,stimulus", "V4")))
                .hasMessageContaining("Save it with the shape [2, 3]");
    }

    /** A float32 volume of 101 x 100 x 100 voxels for 2 stimuli. Voxel 0_0_1 has a mean of 0. */
    private static byte[] createLargeVolume(float background) {
        ByteBuffer data = ByteBuffer.allocate(2 * LARGE_VOXEL_COUNT * Float.BYTES);
        while (data.hasRemaining()) {
            data.putFloat(background);
        }
        data.rewind().asFloatBuffer().put(2, new float[] {-1, 1}).put(2 * 1_000_203, new float[] {0, 7});
        return SampleFiles.createNpy(">f4", false, new int[] {101, 100, 100, 2}, data.array());
    }

    @ParameterizedTest
    @ValueSource(floats = {0, Float.NaN})
    void excludesBackgroundFromVolumeAboveLimit(float background) throws IOException {
        ReadResult read = ReadResult.of("a.npy", createLargeVolume(background), createRequest(VOLUME_AXES));

        assertThat(read.columns()).containsExactly("all:0_0_1", "all:100_2_3");
        assertThat(read.trials()).containsExactly("0001 [-1.0, 0.0]", "0002 [1.0, 7.0]");
    }

    @Test
    void appliesLimitToSelectedRegions() throws IOException {
        byte[] regionCodes = new byte[LARGE_VOXEL_COUNT];
        regionCodes[1_000_203] = 4;
        byte[] file = SampleFiles.createZip(Map.of(
                "betas.npy",
                createLargeVolume(1),
                "roi.npy",
                SampleFiles.createNpy("|u1", false, new int[] {101, 100, 100}, regionCodes)));

        assertThat(ReadResult.of("a.npz", file, createRequest(VOLUME_AXES, "4")).trials())
                .containsExactly("0001 [0.0]", "0002 [7.0]");
        assertThatThrownBy(() -> ReadResult.of("a.npz", file, createRequest(VOLUME_AXES)))
                .hasMessageContaining("more than a million neuroids");
    }
}
