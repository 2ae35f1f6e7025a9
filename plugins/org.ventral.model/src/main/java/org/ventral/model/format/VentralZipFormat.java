package org.ventral.model.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.ventral.core.InputException;
import org.ventral.model.ImportedModel;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.PixelModel;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.Dl4jOperation;

/**
 * A model as one zip file. For a network of {@link Dl4jOperation}s it is
 * the zip that Deeplearning4j's {@code ModelSerializer} reads, with more
 * entries. Reading ignores Deeplearning4j's configuration, since that names classes to load, and unpacks nothing.
 */
public final class VentralZipFormat implements ModelFormat.Writable {
    static final String MANIFEST = "ventral.json";
    private static final String EMBEDDED_PREFIX = "model.";
    private static final int MAX_COMPRESSION_RATIO = 20;
    private static final int MAX_MANIFEST_BYTES = 16 << 20;

    /** Equal models give equal files. */
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final List<ModelFormat> foreignFormats;

    private interface EntryReader<T> {
        T read(DataInputStream in) throws IOException;
    }

    /** An {@link ImportedModel} is restored by the {@link ModelFormat.Embeddable} among {@code foreignFormats}. */
    public VentralZipFormat(List<ModelFormat> foreignFormats) {
        this.foreignFormats = List.copyOf(foreignFormats);
    }

    @Override
    public String getExtension() {
        return ".zip";
    }

    @Override
    public boolean isWrittenByVentral(Path file) {
        return canRead(file);
    }

    /** Closes {@code stream}. */
    @Override
    public void write(Model model, OutputStream stream) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(stream)) {
            // Weights hardly compress.
            zip.setLevel(Deflater.NO_COMPRESSION);
            startEntry(zip, MANIFEST).write(Manifest.of(model).toJson().getBytes(UTF_8));
            if (model instanceof NetworkModel network) {
                writeNetwork(network, zip);
            } else if (model instanceof ImportedModel imported) {
                imported.writeBytes(startEntry(zip, EMBEDDED_PREFIX + imported.getFormatName()));
            }
        }
    }

    /** A network's weights are loaded on demand. */
    @Override
    public Model read(Path file) throws IOException {
        if (!canRead(file)) {
            throw new InputException(file.getFileName() + " is not a Ventral model, or it is cut short. Choose a zip"
                    + " that the Model Writer or Deeplearning4j saved, or export the model as ONNX.");
        }
        String text = new String(readEntry(file, MANIFEST, in -> in.readNBytes(MAX_MANIFEST_BYTES)), UTF_8);
        Manifest manifest = Manifest.parse(text, String.valueOf(file.getFileName()));
        if (manifest.network() != null) {
            return readNetwork(file, manifest.description(), manifest.network());
        }
        Manifest.EmbeddedEntry embedded = manifest.embedded();
        if (embedded != null) {
            ModelFormat.Embeddable format = findEmbeddable(embedded.formatName(), file);
            byte[] bytes = readEntry(
                    file,
                    EMBEDDED_PREFIX + embedded.formatName(),
                    in -> readExactly(in, embedded.byteCount(), Files.size(file)));
            return format.restore(manifest.description(), manifest.preprocessing(), bytes);
        }
        return new PixelModel(manifest.description());
    }

    @Override
    public boolean canRead(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getEntry(MANIFEST) != null;
        } catch (IOException e) {
            return false;
        }
    }

    /** The SHA-256 of what {@code model}, which was read from {@code file}, computes: all but its description. */
    public static String computeContentHash(Model model, Path file) throws IOException {
        Manifest manifest = Manifest.of(model.withDescription(new ModelDescription("", null, Map.of())));
        MessageDigest digest = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), manifest.toJson());
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.getName().equals(MANIFEST)) {
                    DigestUtils.updateDigest(digest, entry.getName() + entry.getSize());
                    DigestUtils.updateDigest(digest, new BufferedInputStream(zip.getInputStream(entry), 1 << 16));
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private ModelFormat.Embeddable findEmbeddable(String formatName, Path file) {
        for (ModelFormat format : foreignFormats) {
            if (format instanceof ModelFormat.Embeddable embeddable
                    && embeddable.getName().equals(formatName)) {
                return embeddable;
            }
        }
        throw new InputException(file.getFileName() + " holds a model in the format '" + formatName
                + "', which this installation cannot read. Install its back end, or update Ventral.");
    }

    private static void writeNetwork(NetworkModel model, ZipOutputStream zip) throws IOException {
        if (Dl4jOperation.coversSpec(model.spec())) {
            startEntry(zip, Dl4jZip.CONFIGURATION)
                    .write(Dl4jConfiguration.toJson(model.spec()).getBytes(UTF_8));
            Dl4jArrays.writeNormalizer(startEntry(zip, Dl4jZip.NORMALIZER), model.preprocessing());
        }
        List<Integer> steps = model.getSteps();
        for (int i = 0; i < steps.size(); i++) {
            Dl4jArrays.writeCoefficients(
                    startEntry(zip, getEntryName(steps, i)),
                    model.snapshots().get(i).loadWeights());
        }
    }

    private static NetworkModel readNetwork(Path file, ModelDescription description, Manifest.NetworkEntry network) {
        List<Snapshot> snapshots = new ArrayList<>();
        for (int i = 0; i < network.steps().size(); i++) {
            String entry = getEntryName(network.steps(), i);
            snapshots.add(new Snapshot(
                    network.steps().get(i),
                    () -> readEntry(file, entry, in -> Dl4jArrays.readCoefficients(in, network.spec()))));
        }
        return new NetworkModel(description, network.spec(), network.outputNames(), snapshots);
    }

    private static String getEntryName(List<Integer> steps, int index) {
        return index == steps.size() - 1 ? Dl4jZip.COEFFICIENTS : "snapshots/" + steps.get(index) + ".bin";
    }

    private static DataOutputStream startEntry(ZipOutputStream zip, String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIME);
        zip.putNextEntry(entry);
        return new DataOutputStream(zip);
    }

    private static byte[] readExactly(DataInputStream in, int size, long zipSize) throws IOException {
        if (size < 0 || size > zipSize * MAX_COMPRESSION_RATIO) {
            throw new ZipException("it claims " + size + " bytes of model data");
        }
        return IOUtils.readFully(in, size);
    }

    /** Verifies the entry's checksum, which {@code ZipFile} does not. */
    private static <T> T readEntry(Path file, String name, EntryReader<T> reader) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                throw new ZipException("it lacks " + name);
            }
            CheckedInputStream checked = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
            T value = reader.read(new DataInputStream(checked));
            if (checked.read() >= 0 || checked.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(name + " has the wrong size or checksum");
            }
            return value;
        } catch (ZipException e) {
            throw createCorruptionError(String.valueOf(file.getFileName()), String.valueOf(e.getMessage()), e);
        } catch (EOFException e) {
            throw createCorruptionError(String.valueOf(file.getFileName()), name + " ends too soon", e);
        }
    }

    static InputException createCorruptionError(String fileName, String reason, Exception cause) {
        return new InputException(
                "The model " + fileName + " is damaged: " + reason + ". Copy or write it again.", cause);
    }
}
