package org.ventral.doom.vizdoom;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A test double of ViZDoom's executable. Each tic of ATTACK adds a reward of 1 and a kill, USE exits, JUMP kills the
 * player, CROUCH hangs the engine and ZOOM reports an error. Every byte of the screen is the tic.
 */
final class FakeEngine {
    private final ByteBuffer memory;
    private boolean isRestartPending;
    private int killCount;

    private FakeEngine(String instanceId, String version) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(
                JniTransport.SHARED_MEMORY_DIRECTORY
                        .resolve(JniTransport.MEMORY_PREFIX + instanceId)
                        .toFile(),
                "rw")) {
            memory = file.getChannel()
                    .map(FileChannel.MapMode.READ_WRITE, 0, SharedMemory.SCREEN + ViZDoomEngine.SCREEN_BYTES)
                    .order(ByteOrder.nativeOrder());
        }
        memory.put(SharedMemory.VERSION, version.getBytes(StandardCharsets.US_ASCII))
                .putLong(SharedMemory.REGION_SIZES, SharedMemory.BUTTON_VALUES)
                .putLong(SharedMemory.REGION_SIZES + 8, SharedMemory.SCREEN - SharedMemory.BUTTON_VALUES)
                .putLong(SharedMemory.REGION_SIZES + 16, ViZDoomEngine.SCREEN_BYTES);
    }

    /** The first argument is the version to report, and the rest are ViZDoom's. */
    public static void main(String[] arguments) throws Exception {
        String instanceId = arguments[List.of(arguments).indexOf("+viz_instance_id") + 1];
        MessageQueue requestQueue = new MessageQueue(JniTransport.REQUEST_QUEUE_PREFIX + instanceId);
        MessageQueue replyQueue = new MessageQueue(JniTransport.REPLY_QUEUE_PREFIX + instanceId);
        FakeEngine engine = new FakeEngine(instanceId, arguments[0]);
        replyQueue.send(JniTransport.DONE);
        while (true) {
            int code = requestQueue.receive(600_000);
            if (code == JniTransport.COMMAND) {
                engine.isRestartPending |= requestQueue.getText().equals("map map01");
                continue;
            }
            if (engine.isPressed(ViZDoomButton.CROUCH)) {
                Thread.sleep(600_000);
            }
            if (engine.isPressed(ViZDoomButton.ZOOM)) {
                replyQueue.send(JniTransport.ERROR, "simulated engine error");
                return;
            }
            if (code != JniTransport.UPDATE) {
                engine.runTic();
            }
            if (code != JniTransport.TIC) {
                engine.updateState();
            }
            replyQueue.send(JniTransport.DONE);
        }
    }

    private boolean isPressed(ViZDoomButton button) {
        return memory.get(SharedMemory.BUTTONS_AVAILABLE + button.ordinal()) != 0
                && memory.getDouble(SharedMemory.BUTTON_VALUES + 8 * button.ordinal()) != 0;
    }

    private void runTic() {
        killCount = isRestartPending ? 0 : killCount + (isPressed(ViZDoomButton.ATTACK) ? 1 : 0);
        memory.putInt(SharedMemory.MAP_TIC, isRestartPending ? 1 : memory.getInt(SharedMemory.MAP_TIC) + 1)
                .put(SharedMemory.MAP_ENDED, (byte) (isPressed(ViZDoomButton.USE) ? 1 : 0))
                .put(SharedMemory.DEAD, (byte) (isPressed(ViZDoomButton.JUMP) ? 1 : 0));
        isRestartPending = false;
    }

    private void updateState() {
        byte[] screen = new byte[ViZDoomEngine.SCREEN_BYTES];
        Arrays.fill(screen, (byte) memory.getInt(SharedMemory.MAP_TIC));
        memory.putInt(SharedMemory.MAP_REWARD, killCount << 16)
                .putInt(SharedMemory.KILLS, killCount)
                .put(SharedMemory.SCREEN, screen);
    }
}
