package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.formats.SampleFiles;

class NpzIdsTest extends ArrayFixtures {
    @Test
    void readsObjectVectorsOfStringsAndIntegers() throws IOException {
        ArrayFile file = openFixture("objects.npz");

        assertThat(getVariable(file, "strings").readTexts()).containsExactly("b10", "café", "a", "b10", "");
        assertThat(getVariable(file, "single").readTexts()).containsExactly("a");
        assertThat(getVariable(file, "integers").readTexts()).containsExactly("7", "300", "-70000");
        assertThat(getVariable(file, "many").readTexts())
                .isEqualTo(
                        IntStream.range(0, 1_200).mapToObj(i -> "id" + i % 600).toList());
    }

    @Test
    void listsOtherObjectsAsUnreadable() throws IOException {
        ArrayFile file = openFixture("objects.npz");

        assertThat(file.getUnreadableVariables()).containsOnlyKeys("paths", "settings", "spectrum");
        assertThat(file.getUnreadableVariables().get("paths")).contains("dtype object", ".astype(str)");
        assertThat(getVariable(file, "paths").shape()).containsExactly(3);
        assertThat(chooseData(file).readValues()).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void readsDataBesideMemberWithTooManyAxes() throws IOException {
        byte[] content = SampleFiles.createZip(Map.of(
                "a.npy",
                SampleFiles.createRangeNpy(2, 2),
                "b.npy",
                SampleFiles.createRangeNpy(1, 1, 1, 1, 1, 1, 1, 1, 1)));
        ArrayFile file =
                ArrayFormats.DEFAULT.open(SampleFiles.writeFile(directory.resolve("a.npz"), content), openFiles);

        assertThat(chooseData(file).readValues()).containsExactly(0, 1, 2, 3);
        assertThat(file.getUnreadableVariables().get("b")).startsWith("has more than 8 axes");
    }

    @Test
    void rejectsIntegerIdsThatWouldBeRounded() throws IOException {
        byte[] ids = ByteBuffer.allocate(Long.BYTES).putLong((1L << 53) + 1).array();
        byte[] content = SampleFiles.createNpy(">i8", false, new int[] {1}, ids);
        ArrayFile file =
                ArrayFormats.DEFAULT.open(SampleFiles.writeFile(directory.resolve("ids.npy"), content), openFiles);

        assertThatThrownBy(() -> getVariable(file, "ids").readTexts()).hasMessageContaining("integers of 2^53 or more");
    }
}
