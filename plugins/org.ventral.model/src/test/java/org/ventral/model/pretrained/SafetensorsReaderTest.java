package org.ventral.model.pretrained;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafetensorsReaderTest {
    @Test
    void decodesEveryHalfPrecisionValue() {
        for (int bits = Short.MIN_VALUE; bits <= Short.MAX_VALUE; bits++) {
            assertThat(Float.floatToIntBits(SafetensorsReader.decodeHalf((short) bits)))
                    .isEqualTo(Float.floatToIntBits(Float.float16ToFloat((short) bits)));
        }
    }

    @Test
    void readsTensorOfSeveralChunks(@TempDir Path directory) throws IOException {
        byte[] header =
                "{\"__metadata__\":{},\"a\":{\"dtype\":\"F64\",\"shape\":[7,10000],\"data_offsets\":[8,560008]}} "
                        .getBytes(UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(8 + header.length + 560_008).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(header.length).put(header).putDouble(-1);
        float[] expected = new float[70_000];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = i;
            bytes.putDouble(i);
        }

        Map<String, StoredTensor> tensors =
                SafetensorsReader.readTensors("file", Files.write(directory.resolve("file"), bytes.array()));

        assertThat(tensors).containsOnlyKeys("a");
        assertThat(tensors.get("a").dimensions()).containsExactly(7, 10_000);
        assertThat(tensors.get("a").readValues()).isEqualTo(expected);
    }
}
