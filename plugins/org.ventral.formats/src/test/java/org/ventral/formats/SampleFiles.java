package org.ventral.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.RgbImage;
import org.ventral.core.image.ImageCodec;

/** Writes the small files that the tests read. */
public final class SampleFiles {
    private SampleFiles() {}

    public static byte[] readResource(String name) throws IOException {
        return IOUtils.resourceToByteArray(name, SampleFiles.class.getClassLoader());
    }

    public static Path writeFile(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    public static byte[] createPng(int greyLevel) {
        RgbImage image = RgbImage.createBlack(2, 2);
        Arrays.fill(image.rgb(), (byte) greyLevel);
        return ImageCodec.encodePng(image);
    }

    /** The images' grey levels count up from 0. */
    public static Path writeImages(Path directory, String... names) throws IOException {
        for (int i = 0; i < names.length; i++) {
            writeFile(directory.resolve(names[i]), createPng(i));
        }
        return directory;
    }

    public static byte[] createZip(Map<String, byte[]> members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> member : new TreeMap<>(members).entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue());
            }
        }
        return bytes.toByteArray();
    }

    public static byte[] createNpy(String type, boolean fortran, int[] shape, byte[] data) {
        String lengths = Arrays.stream(shape).mapToObj(length -> length + ", ").collect(Collectors.joining());
        byte[] header = ("{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': ("
                        + lengths + "), }\n")
                .getBytes(StandardCharsets.ISO_8859_1);
        return ByteBuffer.allocate(10 + header.length + data.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length)
                .put(header)
                .put(data)
                .array();
    }

    public static byte[] createNpy(int[] shape, double... values) {
        ByteBuffer data = ByteBuffer.allocate(Double.BYTES * values.length);
        data.asDoubleBuffer().put(values);
        return createNpy(">f8", false, shape, data.array());
    }

    /** An array that holds 0, 1, 2 and so on. */
    public static byte[] createRangeNpy(int... shape) {
        int size = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        return createNpy(shape, IntStream.range(0, size).asDoubleStream().toArray());
    }

    public static byte[] createStringNpy(int[] shape, String... texts) {
        String padded = Arrays.stream(texts)
                .map(text -> StringUtils.rightPad(text, 9, '\0'))
                .collect(Collectors.joining());
        return createNpy("<U9", false, shape, padded.getBytes(Charset.forName("UTF-32LE")));
    }

    /** For jqwik properties, which have no {@code TempDir}. */
    public static <T> T withFile(String name, byte[] content, IOFunction<Path, T> action) throws IOException {
        Path directory = Files.createTempDirectory("ventral");
        try {
            return action.apply(writeFile(directory.resolve(name), content));
        } finally {
            FileUtils.deleteQuietly(directory.toFile());
        }
    }
}
