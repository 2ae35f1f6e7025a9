package org.ventral.doom.embedded;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/** Freedoom's palette and patches, from the resource that the build packs. Loaded once and immutable. */
final class FreedoomAssets {
    private static final NavigableMap<String, Patch> PATCHES = new TreeMap<>();
    static final DoomPalette PALETTE;

    static {
        try (InputStream resource = Objects.requireNonNull(
                        FreedoomAssets.class.getResourceAsStream("freedoom.bin"),
                        "The build has not packed Freedoom's art");
                DataInputStream in = new DataInputStream(new GZIPInputStream(resource))) {
            PALETTE = new DoomPalette(in.readNBytes(256 * 3), in.readNBytes(256 * DoomPalette.COLORMAP_COUNT));
            for (int count = in.readInt(); count > 0; count--) {
                PATCHES.put(in.readUTF(), readPatch(in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FreedoomAssets() {}

    static Patch getPatch(String name) {
        return Objects.requireNonNull(PATCHES.get(name), () -> name + " is not listed in freedoom-art.txt");
    }

    /**
     * The eight rotations of one sprite frame, the front first. The lump SARGA2A8 is frame A of SARG at rotation 2 and,
     * mirrored, at rotation 8; a frame with rotation 0 has a single patch.
     */
    static Patch[] getRotations(String sprite, char frame) {
        String prefix = sprite + frame;
        if (PATCHES.containsKey(prefix + '0')) {
            return new Patch[] {getPatch(prefix + '0')};
        }
        Patch[] rotations = new Patch[8];
        PATCHES.subMap(prefix, prefix + '~').forEach((name, patch) -> {
            rotations[name.charAt(5) - '1'] = patch;
            if (name.length() == 8) {
                rotations[name.charAt(7) - '1'] = patch.toMirrored();
            }
        });
        Objects.requireNonNull(rotations[0], () -> prefix + " is not listed in freedoom-art.txt");
        return rotations;
    }

    private static Patch readPatch(DataInputStream in) throws IOException {
        int width = in.readInt();
        int height = in.readInt();
        Patch patch = new Patch(width, height, in.readInt(), in.readInt(), new short[width * height]);
        ByteBuffer.wrap(in.readNBytes(2 * width * height)).asShortBuffer().get(patch.pixels());
        return patch;
    }
}
