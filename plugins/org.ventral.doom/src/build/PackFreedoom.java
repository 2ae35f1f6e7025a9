import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Build step: finds Freedoom 0.12.1 and packs the listed lumps, decoded, for {@code FreedoomAssets}.
 *
 * <p>Arguments: the list of patches, the output directory, the directory of an installed copy, the release's URL.
 */
public final class PackFreedoom {
    private static final String RELEASE_SHA256 = "f42c6810fc89b0282de1466c2c9c7c9818031a8d556256a6db1b69f6a77b5806";

    /** Of freedoom2.wad in Debian's package 0.12.1-2. */
    private static final String WAD_SHA256 = "c72de2af7e2d0c17f6213e751a167e2f1913278aaf37ae6957854fe3cd6588ca";

    private record Freedoom(byte[] wad, byte[] licence) {}

    private interface Source {
        Freedoom fetch(Path tempDirectory) throws IOException, InterruptedException;
    }

    private PackFreedoom() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Freedoom freedoom = fetchFirstAvailable(List.of(
                Map.entry("the installed copy", tempDirectory -> readInstalledCopy(Path.of(args[2]))),
                Map.entry("the official release", tempDirectory -> downloadRelease(URI.create(args[3]), tempDirectory)),
                Map.entry("the distribution's package", PackFreedoom::downloadDebianPackage)));
        Path out = Files.createDirectories(Path.of(args[1]));
        Files.write(out.resolve("freedoom-licence.txt"), freedoom.licence());
        // The next build skips this step if the pack is newer than its inputs, so the pack is written atomically.
        Path partialFile = out.resolve("freedoom.part");
        writePack(new Wad(freedoom.wad()), Files.readAllLines(Path.of(args[0])), partialFile);
        Files.move(partialFile, out.resolve("freedoom.bin"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static Freedoom fetchFirstAvailable(List<Map.Entry<String, Source>> sources)
            throws IOException, InterruptedException {
        StringBuilder failures = new StringBuilder();
        for (Map.Entry<String, Source> source : sources) {
            Path tempDirectory = Files.createTempDirectory("freedoom");
            try {
                Freedoom freedoom = source.getValue().fetch(tempDirectory);
                System.out.println("Packing Freedoom's art from " + source.getKey());
                return freedoom;
            } catch (IOException e) {
                failures.append("\n  ").append(source.getKey()).append(": ").append(e);
            } finally {
                try (Stream<Path> files = Files.walk(tempDirectory)) {
                    files.sorted(Comparator.reverseOrder())
                            .forEach(file -> file.toFile().delete());
                }
            }
        }
        throw new IOException("Freedoom 0.12.1 was not found. Get freedoom-0.12.1.zip and build with"
                + " -Dfreedoom.url=file:///path/to/it. Tried:" + failures);
    }

    private static Freedoom readInstalledCopy(Path directory) throws IOException {
        byte[] wad = readVerified(directory.resolve("freedoom2.wad"), WAD_SHA256);
        return new Freedoom(wad, Files.readAllBytes(directory.resolve("../../doc/freedoom/copyright")));
    }

    private static Freedoom downloadRelease(URI url, Path tempDirectory) throws IOException {
        URLConnection connection = url.toURL().openConnection();
        connection.setConnectTimeout(10_000);
        connection.setReadTimeout(30_000);
        Path zip = tempDirectory.resolve("freedoom.zip");
        try (InputStream in = connection.getInputStream()) {
            Files.copy(in, zip);
        }
        readVerified(zip, RELEASE_SHA256);
        try (FileSystem files = FileSystems.newFileSystem(zip)) {
            return new Freedoom(
                    Files.readAllBytes(files.getPath("freedoom-0.12.1", "freedoom2.wad")),
                    Files.readAllBytes(files.getPath("freedoom-0.12.1", "COPYING.txt")));
        }
    }

    /** Needs no root: a fresh machine has no package lists, so apt keeps its own in the temporary directory. */
    private static Freedoom downloadDebianPackage(Path tempDirectory) throws IOException, InterruptedException {
        Files.createDirectories(tempDirectory.resolve("lists/partial"));
        String apt = "apt-get -qq -o Dir::State::Lists=\"$PWD/lists\" -o Dir::Cache=\"$PWD\"";
        String script = apt + " update; " + apt + " download freedoom && dpkg-deb -x freedoom_*.deb .";
        Process process = new ProcessBuilder("sh", "-c", script)
                .directory(tempDirectory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), US_ASCII);
        if (process.waitFor() != 0) {
            throw new IOException(output.strip());
        }
        return readInstalledCopy(tempDirectory.resolve("usr/share/games/doom"));
    }

    private static byte[] readVerified(Path file, String sha256) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try {
            if (!HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes))
                    .equals(sha256)) {
                throw new IOException(file.getFileName() + " does not have the checksum of release 0.12.1");
            }
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        return bytes;
    }

    /** The palette, its 32 colormaps, then each patch with its name. */
    private static void writePack(Wad wad, List<String> list, Path file) throws IOException {
        Map<String, DecodedPatch> patches = new TreeMap<>();
        for (String line : list) {
            String[] tokens = line.replaceAll("#.*", "").split(" +");
            for (String pattern : Arrays.copyOfRange(tokens, 1, tokens.length)) {
                Map<String, ByteBuffer> section = tokens[0].equals("textures") ? wad.textures : wad.lumps;
                section.forEach((name, data) -> {
                    if (name.matches(pattern)) {
                        patches.put(name, wad.decode(tokens[0], data));
                    }
                });
            }
        }
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            out.write(wad.readLumpPrefix("PLAYPAL", 256 * 3));
            out.write(wad.readLumpPrefix("COLORMAP", 256 * 32));
            out.writeInt(patches.size());
            for (Map.Entry<String, DecodedPatch> entry : patches.entrySet()) {
                out.writeUTF(entry.getKey());
                out.write(entry.getValue().toBytes());
            }
        }
    }

    /** Palette indices in column-major order, -1 where transparent. */
    private record DecodedPatch(int width, int height, int left, int top, short[] pixels) {
        static DecodedPatch createTransparent(int width, int height, int left, int top) {
            short[] pixels = new short[width * height];
            Arrays.fill(pixels, (short) -1);
            return new DecodedPatch(width, height, left, top, pixels);
        }

        /** Draws a patch, Doom's picture format: each column is a list of opaque runs that ends with 255. */
        DecodedPatch drawPatch(ByteBuffer patch, int originX, int originY) {
            for (int column = 0; column < patch.getShort(0); column++) {
                int run = patch.getInt(8 + 4 * column);
                while (patch.get(run) != -1) {
                    int length = patch.get(run + 1) & 255;
                    for (int i = 0; i < length; i++) {
                        setPixel(originX + column, originY + (patch.get(run) & 255) + i, patch.get(run + 3 + i));
                    }
                    run += length + 4;
                }
            }
            return this;
        }

        void setPixel(int x, int y, byte color) {
            if (x >= 0 && x < width && y >= 0 && y < height) {
                pixels[x * height + y] = (short) (color & 255);
            }
        }

        byte[] toBytes() {
            ByteBuffer bytes = ByteBuffer.allocate(16 + 2 * pixels.length);
            bytes.putInt(width)
                    .putInt(height)
                    .putInt(left)
                    .putInt(top)
                    .asShortBuffer()
                    .put(pixels);
            return bytes.array();
        }
    }

    private static final class Wad {
        final Map<String, ByteBuffer> lumps = new HashMap<>();
        final Map<String, ByteBuffer> textures = new HashMap<>();
        final List<String> patchNames = new ArrayList<>();

        Wad(byte[] bytes) {
            ByteBuffer file = sliceFrom(ByteBuffer.wrap(bytes), 0);
            for (int i = 0; i < file.getInt(4); i++) {
                int entry = file.getInt(8) + 16 * i;
                lumps.put(readName(file, entry + 8), sliceFrom(file, file.getInt(entry)));
            }
            ByteBuffer names = lumps.get("PNAMES");
            for (int i = 0; i < names.getInt(0); i++) {
                patchNames.add(readName(names, 4 + 8 * i));
            }
            ByteBuffer table = lumps.get("TEXTURE1");
            for (int i = 0; i < table.getInt(0); i++) {
                ByteBuffer texture = sliceFrom(table, table.getInt(4 + 4 * i));
                textures.put(readName(texture, 0), texture);
            }
        }

        byte[] readLumpPrefix(String lump, int length) {
            byte[] bytes = new byte[length];
            lumps.get(lump).get(0, bytes);
            return bytes;
        }

        DecodedPatch decode(String section, ByteBuffer data) {
            return switch (section) {
                case "flats" -> decodeFlat(data);
                case "textures" -> decodeTexture(data);
                case "patches" ->
                    DecodedPatch.createTransparent(
                                    data.getShort(0), data.getShort(2), data.getShort(4), data.getShort(6))
                            .drawPatch(data, 0, 0);
                default -> throw new IllegalArgumentException("Unknown section " + section);
            };
        }

        private static DecodedPatch decodeFlat(ByteBuffer data) {
            DecodedPatch decoded = DecodedPatch.createTransparent(64, 64, 0, 0);
            for (int i = 0; i < 64 * 64; i++) {
                decoded.setPixel(i % 64, i / 64, data.get(i));
            }
            return decoded;
        }

        private DecodedPatch decodeTexture(ByteBuffer data) {
            DecodedPatch decoded = DecodedPatch.createTransparent(data.getShort(12), data.getShort(14), 0, 0);
            for (int i = 0; i < data.getShort(20); i++) {
                int offset = 22 + 10 * i;
                decoded.drawPatch(
                        lumps.get(patchNames.get(data.getShort(offset + 4))),
                        data.getShort(offset),
                        data.getShort(offset + 2));
            }
            return decoded;
        }

        private static ByteBuffer sliceFrom(ByteBuffer buffer, int offset) {
            return buffer.slice(offset, buffer.limit() - offset).order(ByteOrder.LITTLE_ENDIAN);
        }

        private static String readName(ByteBuffer buffer, int offset) {
            return US_ASCII.decode(buffer.slice(offset, 8)).toString().replaceAll("(?s)\0.*", "");
        }
    }
}
