package org.ventral.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.recordings.ReadResult;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.stimuli.StimulusSet;

/** Small files that declare huge sizes are rejected in a JVM whose heap is far smaller than those sizes. */
class ReadLimitsTest {
    @TempDir
    Path directory;

    public static void main(String[] files) throws IOException {
        for (String name : files) {
            Path file = Path.of(name);
            try (OpenFiles openFiles = new OpenFiles()) {
                if (name.endsWith(".png") || name.endsWith(".zip")) {
                    StimulusSet.open(file, "", openFiles).load(Progress.NONE, image -> {});
                } else {
                    RecordingsFormats.DEFAULT.open(file, ReadResult.DEFAULT_REQUEST, StimulusSet.NONE, openFiles);
                }
            } catch (InputException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private static byte[] createPng(int size) {
        byte[] png = SampleFiles.createPng(0);
        ByteBuffer header = ByteBuffer.wrap(png).putInt(16, size).putInt(20, size);
        CRC32 checksum = new CRC32();
        checksum.update(png, 12, 17);
        header.putInt(29, (int) checksum.getValue());
        return png;
    }

    private static byte[] createZip(int declaredSize) throws IOException {
        byte[] zip = SampleFiles.createZip(Map.of("a.png", SampleFiles.createPng(0)));
        int entryOffset = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(entryOffset + 24, declaredSize);
        return zip;
    }

    @Test
    void rejectsOversizedFilesBeforeAllocating() throws IOException, InterruptedException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("wide.png", createPng(30_000));
        files.put("bomb.zip", createZip(2_000_000_000));
        files.put("large.zip", createZip(900_000_000));
        files.put("huge.npy", SampleFiles.createNpy("<f8", false, new int[] {1_000_000, 1_000_000}, new byte[8]));
        files.put("cut.npy", SampleFiles.createNpy("<f8", false, new int[] {100_000, 100_000}, new byte[8]));
        files.put("cells.csv", ("stimulus_id" + ",".repeat(2_000_000)).getBytes(StandardCharsets.UTF_8));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ReadLimitsTest.class.getName()));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            command.add(SampleFiles.writeFile(directory.resolve(file.getKey()), file.getValue())
                    .toString());
        }
        Path output = directory.resolve("output");

        Process reader = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean hasExited = reader.waitFor(2, TimeUnit.MINUTES);
        reader.destroyForcibly();

        assertThat(hasExited).isTrue();
        assertThat(output)
                .content()
                .containsSubsequence(
                        "wide.png: The image has 30000 x 30000 pixels",
                        "bomb.zip would expand to 1,907 MB",
                        "a.png: The file is larger than 256 MB",
                        "20 billion values",
                        "shorter than its header declares",
                        "over a million cells");
    }
}
