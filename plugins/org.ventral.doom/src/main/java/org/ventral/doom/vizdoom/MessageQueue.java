package org.ventral.doom.vizdoom;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.slf4j.LoggerFactory;
import org.ventral.core.CacheDirectory;
import org.ventral.libs.Logs;

/** A Boost.Interprocess queue of ViZDoom's messages, each a code and a string. Not thread-safe. */
final class MessageQueue implements Closeable {
    static final int NO_MESSAGE = -1;

    private static final String LIBRARY_RESOURCE = "/vizdoom/libmessage_queue.so";
    private static final int TEXT_BYTES = 128;
    private static final boolean AVAILABLE = loadLibrary();

    private final ByteBuffer message = ByteBuffer.allocateDirect(1 + TEXT_BYTES);
    private long handle;

    /** Opens or creates the queue {@code name}. */
    MessageQueue(String name) throws IOException {
        handle = open(name, message.capacity());
    }

    /** Whether this platform's fragment contains the JNI library, and it loads. */
    static boolean isAvailable() {
        return AVAILABLE;
    }

    void send(int code) throws IOException {
        if (!trySend(getHandle(), message.put(0, (byte) code))) {
            throw new IOException("the engine takes no more messages");
        }
    }

    void send(int code, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        message.put(1, bytes).put(1 + bytes.length, (byte) 0);
        send(code);
    }

    /** The code of the next message, or {@link #NO_MESSAGE} after a timeout of {@code millis}. */
    int receive(int millis) throws IOException {
        return tryReceive(getHandle(), message, millis) ? Byte.toUnsignedInt(message.get(0)) : NO_MESSAGE;
    }

    /** The text of the last message. */
    String getText() {
        return SharedMemory.decodeCString(message.slice(1, TEXT_BYTES));
    }

    @Override
    public void close() {
        release(handle);
        handle = 0;
    }

    private long getHandle() {
        if (handle == 0) {
            throw new IllegalStateException("The game is closed");
        }
        return handle;
    }

    private static boolean loadLibrary() {
        // The library is in a fragment of the libs bundle, but only the class loader that loads it may call it.
        try (InputStream library = Logs.class.getResourceAsStream(LIBRARY_RESOURCE)) {
            if (library == null) {
                return false;
            }
            Path copy = Files.createTempFile(CacheDirectory.createSubdirectory("vizdoom"), "library", ".so");
            try {
                Files.copy(library, copy, StandardCopyOption.REPLACE_EXISTING);
                System.load(copy.toAbsolutePath().toString());
            } finally {
                Files.delete(copy);
            }
            return true;
        } catch (IOException | UnsatisfiedLinkError e) {
            LoggerFactory.getLogger(MessageQueue.class)
                    .warn("The JNI library for ViZDoom does not load: {}", e.getMessage());
            return false;
        }
    }

    private static native long open(String name, int messageBytes) throws IOException;

    private static native boolean trySend(long handle, ByteBuffer message) throws IOException;

    private static native boolean tryReceive(long handle, ByteBuffer message, int millis) throws IOException;

    private static native void release(long handle);
}
