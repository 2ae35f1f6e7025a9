package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetCdfTest extends ArrayFixtures {
    @ParameterizedTest
    @ValueSource(strings = {"f4", "f8", "i2", "u2", "i4", "u4", "i8", "u8"})
    void readsDefaultFillValueAsMissing(String type) throws IOException {
        assertThat(readValues(openFixture("conventions.nc"), "default_" + type))
                .isEqualTo(new double[] {1, 2, 3, Double.NaN});
    }

    @ParameterizedTest
    @CsvSource({
        "bytes,0 1 254 255",
        "no_prefill,1 2 3 NaN",
        "fill,1 -32767 3 NaN",
        "missing,1 NaN 3 4",
        "missing_list,1 NaN NaN NaN",
        "missing_text,1 NaN 3 4",
        "packed,10 11 NaN 12",
        "range,NaN 0 20 NaN",
        "unpacked_range,NaN 0 20 NaN",
        "min_max,NaN 0 0.1 NaN",
        "unsigned,1 128 254 NaN"
    })
    void appliesEncodingAttributes(String variable, String expected) throws IOException {
        assertThat(readValues(openFixture("conventions.nc"), variable))
                .isEqualTo(Arrays.stream(expected.split(" "))
                        .mapToDouble(Float::parseFloat)
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stimulus_id", "presentation"})
    void readsCharArrayAsStringVector(String name) throws IOException {
        ArrayVariable variable = getVariable(openFixture("conventions.nc"), name);

        assertThat(variable.readTexts()).containsExactly(IDS);
        assertThat(variable.shape()).containsExactly(3);
        assertThat(variable.dimensions()).containsExactly("presentation");
    }
}
