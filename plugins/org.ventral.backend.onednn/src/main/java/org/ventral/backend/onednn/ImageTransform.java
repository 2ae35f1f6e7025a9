package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.NativeFloats;

/** Converts a group of images to and from the Winograd domain. */
interface ImageTransform {
    /** The size of the transform, and of a scratch buffer. */
    long getSize(int imageCount);

    void apply(
            WorkerBuffers buffers, NativeFloats images, int imageCount, NativeFloats transform, NativeFloats scratch);

    /** The adjoint of {@link #apply}. It may overwrite {@code transform}. */
    void applyTransposed(
            WorkerBuffers buffers,
            NativeFloats transform,
            NativeFloats scratch,
            NativeFloats images,
            int imageCount,
            boolean accumulates);
}
