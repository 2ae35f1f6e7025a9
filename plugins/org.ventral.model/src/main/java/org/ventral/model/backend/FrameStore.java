package org.ventral.model.backend;

import java.io.IOException;
import org.ventral.core.RgbImage;

/** Frames of one size, by slot, in memory that a {@link Backend} reads quickly. */
public interface FrameStore extends AutoCloseable {
    /** Copies {@code frame}, which has the store's size. For one thread at a time. */
    void write(int slot, RgbImage frame) throws IOException;

    /** Returns a copy of the frame last written to {@code slot}. Several threads may read at once. */
    RgbImage read(int slot) throws IOException;

    @Override
    void close() throws IOException;
}
