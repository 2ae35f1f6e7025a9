package org.ventral.knime.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class StoredVectorTest {
    private static final String SAVED_BY_FORMAT_1 = "01" + "00000002" + "0000803f" + "000020c0";

    @Test
    void readsFormatVersion1() throws IOException {
        assertThat(readVector(SAVED_BY_FORMAT_1)).containsExactly(1f, -2.5f);
    }

    @Test
    void writesLittleEndianFloat32() throws IOException {
        var bytes = new ByteArrayOutputStream();
        StoredVector.write(new float[] {1f, -2.5f}, new DataOutputStream(bytes));
        assertThat(HexFormat.of().formatHex(bytes.toByteArray())).isEqualTo(SAVED_BY_FORMAT_1);
    }

    @Test
    void rejectsNewerFormatVersion() {
        assertThatIOException().isThrownBy(() -> readVector("0200000000")).withMessageContaining("newer Ventral");
    }

    private static float[] readVector(String hex) throws IOException {
        return StoredVector.read(
                new DataInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(hex))));
    }
}
