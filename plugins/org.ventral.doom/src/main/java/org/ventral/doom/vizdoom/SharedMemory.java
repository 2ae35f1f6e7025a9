package org.ventral.doom.vizdoom;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.ventral.core.RgbImage;
import org.ventral.doom.GameVariable;

/** The engine's shared memory: the game state, then the buttons, then the screen. */
final class SharedMemory implements Closeable {
    /** Releases 1.1.9 to 1.2.4, and the later commits that report 1.2.5, share one layout. */
    private static final Pattern KNOWN_VERSIONS = Pattern.compile("1\\.1\\.(9|1[0-4])|1\\.2\\.[0-5]");

    // Byte offsets on 64-bit Linux.
    static final int VERSION = 4;
    static final int REGION_SIZES = 80;
    static final int MAP_TIC = 208;
    static final int MAP_TIC_LIMIT = 212;
    static final int MAP_REWARD = 216;
    static final int KILLS = 460;
    static final int MAP_ENDED = 472;
    static final int DEAD = 474;
    static final int HEALTH = 628;
    static final int AMMO = 644;
    static final int POSITION = 728;
    static final int BUTTON_VALUES = 2_337_912;
    static final int BUTTONS_AVAILABLE = BUTTON_VALUES + 344;
    static final int SCREEN = BUTTON_VALUES + 776;

    private static final int VERSION_BYTES = 8;
    private static final double FIXED_POINT_ONE = 65_536;

    private final RandomAccessFile file;
    private final ByteBuffer memory;

    SharedMemory(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        try {
            memory = file.getChannel()
                    .map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                    .order(ByteOrder.nativeOrder());
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Decodes a NUL-terminated UTF-8 string. */
    static String decodeCString(ByteBuffer bytes) {
        return StandardCharsets.UTF_8.decode(bytes).toString().split("\0", 2)[0];
    }

    String getVersion() {
        return memory.capacity() < VERSION + VERSION_BYTES ? "" : decodeCString(memory.slice(VERSION, VERSION_BYTES));
    }

    static boolean isKnownVersion(String version) {
        return KNOWN_VERSIONS.matcher(version).matches();
    }

    /** Whether the offsets are valid. Checks the region sizes too, since a modified engine keeps its version number. */
    boolean hasKnownLayout() {
        return isKnownVersion(getVersion())
                && getRegionSize(0) == BUTTON_VALUES
                && getRegionSize(1) == SCREEN - BUTTON_VALUES
                && getRegionSize(2) == ViZDoomEngine.SCREEN_BYTES;
    }

    private long getRegionSize(int region) {
        return memory.getLong(REGION_SIZES + Long.BYTES * region);
    }

    int getTic() {
        return memory.getInt(MAP_TIC);
    }

    /** The cumulative reward from the map's script. Like the variables and the screen, it changes only on an update. */
    double getScriptReward() {
        return memory.getInt(MAP_REWARD) / FIXED_POINT_ONE;
    }

    boolean isPlayerDead() {
        return memory.get(DEAD) != 0;
    }

    boolean hasMapEnded() {
        int ticLimit = memory.getInt(MAP_TIC_LIMIT);
        return memory.get(MAP_ENDED) != 0 || (ticLimit > 0 && getTic() >= ticLimit);
    }

    double readVariable(GameVariable variable) {
        return switch (variable) {
            case HEALTH -> memory.getInt(HEALTH);
            case AMMO -> memory.getInt(AMMO);
            case KILLS -> memory.getInt(KILLS);
            case X -> memory.getDouble(POSITION);
            case Y -> memory.getDouble(POSITION + Double.BYTES);
        };
    }

    void setButtonAvailable(ViZDoomButton button, boolean isAvailable) {
        memory.put(BUTTONS_AVAILABLE + button.ordinal(), (byte) (isAvailable ? 1 : 0));
    }

    void setButtonPressed(ViZDoomButton button, boolean isPressed) {
        memory.putDouble(BUTTON_VALUES + Double.BYTES * button.ordinal(), isPressed ? 1 : 0);
    }

    void copyScreen(RgbImage destination) {
        memory.get(SCREEN, destination.rgb());
    }

    /**
     * Truncates the file to free its pages, since Java unmaps them only at a later garbage collection. The engine must
     * have exited.
     */
    @Override
    public void close() throws IOException {
        try (file) {
            if (file.getFD().valid()) {
                file.setLength(0);
            }
        }
    }
}
