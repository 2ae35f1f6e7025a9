package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.formats.SampleFiles;

class Hdf5Test extends ArrayFixtures {
    private static final List<String> LAYOUTS = List.of(
            "single_chunk",
            "implicit",
            "fixed",
            "fixed_larger_maxshape",
            "unlimited_first",
            "unlimited_middle",
            "unlimited_last",
            "two_unlimited");

    private ArrayFile openChunked(String libver) throws IOException {
        try (ZipFile zip = new ZipFile(copyFixture("chunks.zip").toFile())) {
            Path file = directory.resolve(libver);
            Files.copy(zip.getInputStream(zip.getEntry(libver)), file);
            return ArrayFormats.DEFAULT.open(file, openFiles);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest", "v110", "latest"})
    void readsEveryChunkIndexType(String libver) throws IOException {
        ArrayFile file = openChunked(libver);
        double[] full = IntStream.range(0, 5 * 7 * 9).asDoubleStream().toArray();
        double[] partial = IntStream.range(0, 5 * 7 * 9)
                .mapToDouble(i -> i / 63 >= 3 && i / 9 % 7 < 2 && i % 9 >= 5 ? i : -1)
                .toArray();

        for (String layout : LAYOUTS) {
            assertThat(readValues(file, "full/" + layout)).as(layout).isEqualTo(full);
            assertThat(readValues(file, "partial/" + layout)).as(layout).isEqualTo(partial);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest", "v110", "latest"})
    void readsPagedIndexesWithUninitialisedPages(String libver) throws IOException {
        ArrayFile file = openChunked(libver);
        Set<Integer> written = Set.of(3, 70_900, 139_999);
        double[] expected = IntStream.range(0, 140_000)
                .mapToDouble(i -> written.contains(i) ? i : -1)
                .toArray();

        assertThat(readValues(file, "paged/fixed")).isEqualTo(expected);
        assertThat(readValues(file, "paged/unlimited")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest", "v110", "latest"})
    void readsStringsAndBooleans(String libver) throws IOException {
        ArrayFile file = openChunked(libver);

        assertThat(getVariable(file, "ids").readTexts()).containsExactly(IDS);
        assertThat(getVariable(file, "fixed_length_ids").readTexts()).containsExactly(IDS);
        assertThat(readValues(file, "flags")).containsExactly(1, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "zstd,uses the unsupported HDF5 filter zstd (32015)",
        "scaled,uses the unsupported HDF5 filter scaleoffset (6)",
        "external,uses external storage",
        "virtual,is a virtual dataset",
        "compound,has the unsupported HDF5 datatype 'compound'",
        "link,is a soft or external HDF5 link"
    })
    void namesUnsupportedFeature(String variable, String expectedReason) throws IOException {
        ArrayFile file = openFixture("unsupported.h5");

        assertThat(file.getUnreadableVariables().get(variable)).startsWith(expectedReason);
        assertThatThrownBy(() -> readValues(file, variable))
                .hasMessageStartingWith("'" + variable + "' in unsupported.h5 " + expectedReason)
                .hasMessageNotContaining("damaged");
    }

    @Test
    void readsDataBesideUnsupportedDatasets() throws IOException {
        assertThat(chooseData(openFixture("unsupported.h5")).readValues()).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void doesNotSubstituteAnotherMatrixForUnreadableData() throws IOException {
        ArrayFile file = openFixture("unsupported_data.h5");

        assertThatThrownBy(() -> chooseData(file))
                .hasMessageContainingAll("'spikes' uses the unsupported HDF5 filter zstd", "variable to eye_position");
        assertThat(readValues(file, "eye_position")).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void reportsTruncatedFileAsCorrupt() throws IOException {
        byte[] content = SampleFiles.readResource("arrays/unsupported.h5");
        Path file = SampleFiles.writeFile(directory.resolve("a.h5"), Arrays.copyOf(content, 100));

        assertThatThrownBy(() -> ArrayFormats.DEFAULT.open(file, openFiles))
                .hasMessageContaining("a.h5 is damaged or truncated");
    }
}
