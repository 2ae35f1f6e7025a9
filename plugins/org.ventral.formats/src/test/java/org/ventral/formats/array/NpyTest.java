package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;

class NpyTest {
    private static <T> T withArray(byte[] content, Function<NumericArray, T> action) throws IOException {
        return SampleFiles.withFile("a.npy", content, file -> {
            try (OpenFiles openFiles = new OpenFiles()) {
                return action.apply(
                        ArrayFormats.DEFAULT.open(file, openFiles).selectArray("", "variable", array -> true));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "|b1,01,1",
        "|u1,ff,255",
        "|i1,ff,-1",
        "<u2,feff,65534",
        ">i2,fffe,-2",
        ">u4,ffffffff,4294967295",
        "<i8,feffffffffffffff,-2",
        "<f2,00c1,-2.5",
        ">f4,3fc00000,1.5",
        "<f8,000000000000f83f,1.5"
    })
    void readsEveryNumericDtype(String type, String bytes, double value) throws IOException {
        byte[] file =
                SampleFiles.createNpy(type, false, new int[] {1}, HexFormat.of().parseHex(bytes));

        assertThat(withArray(file, NumericArray::readValues)).containsExactly(value);
    }

    /** The last length makes some arrays span several tiles. */
    @Property(seed = "1", tries = 40)
    void slicesAreIndependentOfStorageOrder(
            @ForAll @IntRange(min = 1, max = 4) int rows,
            @ForAll @IntRange(min = 1, max = 4) int columns,
            @ForAll @IntRange(min = 1, max = 30_000) int depth,
            @ForAll boolean fortran,
            @ForAll boolean zipped)
            throws IOException {
        int size = rows * columns * depth;
        ByteBuffer data = ByteBuffer.allocate(Integer.BYTES * size);
        for (int value = 0; value < size; value++) {
            int columnMajor = value / depth / columns + rows * (value / depth % columns + columns * (value % depth));
            data.putInt(Integer.BYTES * (fortran ? columnMajor : value), value);
        }
        byte[] npy = SampleFiles.createNpy(">i4", fortran, new int[] {rows, columns, depth}, data.array());

        double[] last = withArray(
                zipped && size < 100_000 ? SampleFiles.createZip(Map.of("a.npy", npy)) : npy,
                array -> new SliceReader(array, 1, 0, 2).readSlice(columns - 1));

        assertThat(last)
                .isEqualTo(IntStream.range(0, size)
                        .filter(value -> value / depth % columns == columns - 1)
                        .asDoubleStream()
                        .toArray());
    }
}
