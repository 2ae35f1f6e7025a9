package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ventral.core.InputException;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.recordings.ArrayRecordingsFormat;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.ReadResult;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.stimuli.StimulusSet;

class ArrayFormatsTest extends ArrayFixtures {
    /** A signature, a row count and a column count, then one byte per value in row-major order. */
    private static final class ByteMatrixFormat implements ArrayFormat {
        @Override
        public List<String> getExtensions() {
            return List.of("bytes.raw");
        }

        @Override
        public boolean canRead(Path file, String header) {
            return header.startsWith("BM");
        }

        @Override
        public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
            byte[] content = Files.readAllBytes(file);
            int[] shape = {content[2], content[3]};
            ElementType element = new ElementType('u', 1, ByteOrder.BIG_ENDIAN);
            TileSource.RangeReader reader = (first, count, destination) ->
                    element.decode(ByteBuffer.wrap(content, 4 + (int) first, count), destination, count);
            return List.of(new NumericArray(
                    "matrix",
                    shape,
                    false,
                    List.of(),
                    element,
                    () -> TileSource.createContiguous(shape, reader, () -> {})));
        }
    }

    private final ArrayFormats formats =
            new ArrayFormats(Stream.concat(ArrayFormats.DEFAULT.formats().stream(), Stream.of(new ByteMatrixFormat()))
                    .toList());

    @Test
    void registeredFormatIsReadAsRecordings() throws IOException {
        Path file = Files.write(directory.resolve("r.BYTES.raw"), new byte[] {'B', 'M', 2, 3, 1, 2, 3, 4, 5, 6});
        RecordingsRequest request = new RecordingsRequest(
                "", List.of("neuroid", "stimulus"), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

        Experiment experiment = new RecordingsFormats(List.of(new ArrayRecordingsFormat(formats)))
                .open(file, request, StimulusSet.NONE, openFiles);

        assertThat(ReadResult.of(experiment).trials())
                .containsExactly("0001 [1.0, 4.0]", "0002 [2.0, 5.0]", "0003 [3.0, 6.0]");
        assertThat(formats.isArrayFile(file)).isTrue();
        assertThat(ArrayFormats.DEFAULT.isArrayFile(file)).isFalse();
    }

    @Test
    void reportsExceptionOfRegisteredFormatAsInputError() throws IOException {
        Path file = Files.writeString(directory.resolve("r.bytes.raw"), "BM");

        assertThatThrownBy(() -> formats.open(file, openFiles))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("r.bytes.raw is damaged or truncated");
    }

    @Test
    void errorListsRegisteredExtensions() throws IOException {
        Path file = Files.writeString(directory.resolve("r.dat"), "unknown");

        assertThatThrownBy(() -> formats.open(file, openFiles))
                .hasMessageStartingWith("r.dat has an unsupported format")
                .hasMessageEndingWith(": .npy, .npz, .mat, .h5, .hdf5, .nc, .bytes.raw.");
    }

    @Test
    void rejectsNetCdf3AndTextPickleByName() throws IOException {
        Path netCdf = Files.writeString(directory.resolve("r.nc"), "CDF\1");
        Path pickle = Files.writeString(directory.resolve("r.pkl"), "(lp0\n.");

        assertThatThrownBy(() -> formats.open(netCdf, openFiles)).hasMessageContaining("NetCDF-3");
        assertThatThrownBy(() -> formats.open(pickle, openFiles)).hasMessageContaining("is a Python pickle");
    }
}
