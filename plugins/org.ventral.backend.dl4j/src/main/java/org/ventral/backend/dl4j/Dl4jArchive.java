package org.ventral.backend.dl4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.ventral.model.format.Dl4jZip;

/**
 * The entries of a zip that {@code ModelSerializer} wrote. That class itself is never used, because it
 * Java-deserialises {@code preprocessor.bin}.
 *
 * @param bytes the whole file
 * @param configurationJson has passed the {@link ClassAllowlist}
 */
record Dl4jArchive(
        byte[] bytes,
        String configurationJson,
        boolean isGraph,
        float[] parameters,
        Optional<StoredNormalizer> normalizer) {
    private static final Set<String> ENTRY_NAMES =
            Set.of(Dl4jZip.CONFIGURATION, Dl4jZip.COEFFICIENTS, Dl4jZip.NORMALIZER);
    private static final long MAX_COMPRESSION_RATIO = 20;

    /** Entries up to this size may have any compression ratio. */
    private static final long MIN_ENTRY_LIMIT = 64 << 20;

    static Dl4jArchive parse(byte[] bytes) throws IOException {
        Map<String, byte[]> entries = readEntries(bytes);
        byte[] configuration = entries.get(Dl4jZip.CONFIGURATION);
        byte[] coefficients = entries.get(Dl4jZip.COEFFICIENTS);
        if (configuration == null || coefficients == null) {
            throw new EOFException("it lacks " + Dl4jZip.CONFIGURATION + " or " + Dl4jZip.COEFFICIENTS);
        }
        JsonObject json =
                JsonParser.parseString(new String(configuration, UTF_8)).getAsJsonObject();
        return new Dl4jArchive(
                bytes,
                ClassAllowlist.checkAndSerialize(json),
                json.has("vertices"),
                coefficients.length == 0
                        ? new float[0]
                        : Nd4jVectors.readVector(new DataInputStream(new ByteArrayInputStream(coefficients))),
                StoredNormalizer.parse(entries.getOrDefault(Dl4jZip.NORMALIZER, new byte[0])));
    }

    /** {@code ZipInputStream} verifies each entry's checksum. */
    private static Map<String, byte[]> readEntries(byte[] bytes) throws IOException {
        int maxSize =
                (int) Math.min(Integer.MAX_VALUE - 8, Math.max(MIN_ENTRY_LIMIT, MAX_COMPRESSION_RATIO * bytes.length));
        Map<String, byte[]> entries = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (ENTRY_NAMES.contains(entry.getName())) {
                    entries.put(entry.getName(), zip.readNBytes(maxSize));
                    if (zip.read() >= 0) {
                        throw new ZipException(entry.getName() + " expands to more than " + maxSize + " bytes");
                    }
                }
            }
        }
        return entries;
    }
}
