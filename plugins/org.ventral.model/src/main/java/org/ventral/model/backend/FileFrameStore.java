package org.ventral.model.backend;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.UUID;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;

/**
 * Frames in a temporary file, which the operating system's page cache keeps in memory where
 * possible. The file is deleted when it is closed or its process exits. It is not memory-mapped, because Java 17 cannot
 * unmap a file, and a full disk crashes a write to a mapping.
 */
public final class FileFrameStore implements FrameStore {
    private final FileChannel channel;
    private final int width;
    private final int height;
    private final int frameBytes;

    /**
     * Throws if the disk of {@code directory} has too little free space.
     *
     * @param remedy for the error message: what the user can do besides choosing another directory
     */
    public FileFrameStore(Path directory, long frameCount, int width, int height, String remedy) throws IOException {
        this.width = width;
        this.height = height;
        frameBytes = RgbImage.CHANNEL_COUNT * width * height;
        long freeBytes = directory.toFile().getUsableSpace();
        if (frameCount * frameBytes > freeBytes) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "Training needs %,.1f GB for %,d images, but the temporary directory has %,.1f GB free. %s, or"
                            + " choose a temporary directory on a larger disk.",
                    frameCount * frameBytes / 1e9,
                    frameCount,
                    freeBytes / 1e9,
                    remedy));
        }
        this.channel = FileChannel.open(
                directory.resolve("frames-" + UUID.randomUUID()),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    @Override
    public void write(int slot, RgbImage frame) throws IOException {
        if (frame.width() != width || frame.height() != height) {
            throw new IllegalArgumentException("Expected a frame of " + width + " x " + height + " pixels, but got "
                    + frame.width() + " x " + frame.height());
        }
        ByteBuffer buffer = ByteBuffer.wrap(frame.rgb());
        while (buffer.hasRemaining()) {
            channel.write(buffer, (long) slot * frameBytes + buffer.position());
        }
    }

    @Override
    public RgbImage read(int slot) throws IOException {
        RgbImage frame = RgbImage.createBlack(width, height);
        read(slot, frame);
        return frame;
    }

    /** Overwrites {@code frame}, which has the store's size. */
    public void read(int slot, RgbImage frame) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(frame.rgb());
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, (long) slot * frameBytes + buffer.position()) < 0) {
                throw new EOFException("slot " + slot + " was never written");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
