package org.ventral.model.backend;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;

/**
 * A network's input for a batch of samples. Each sample has {@link #frameCount()} consecutive frames, oldest first:
 * either as many as the network's {@code Preprocessing.getFrameCount()}, or one, which is repeated through the stack.
 */
public sealed interface FrameBatch {
    /** Per sample. */
    int frameCount();

    int getSampleCount();

    /** The same samples in host memory. Throws {@link UncheckedIOException} if a store cannot be read. */
    Images toImages();

    /** One sample per image. */
    static Images ofStills(List<RgbImage> images) {
        return new Images(images, 1);
    }

    /** Images of any size in host memory, by sample and frame. They are shared, not copied. */
    record Images(List<RgbImage> frames, int frameCount) implements FrameBatch {
        public Images {
            checkLength(frames.size(), frameCount);
        }

        @Override
        public int getSampleCount() {
            return frames.size() / frameCount;
        }

        public List<RgbImage> getSample(int sampleIndex) {
            return frames.subList(sampleIndex * frameCount, (sampleIndex + 1) * frameCount);
        }

        @Override
        public Images toImages() {
            return this;
        }
    }

    /** Slots of a store at the network's input size, by sample and frame. A slot may occur any number of times. */
    record Slots(FrameStore store, int[] slots, int frameCount) implements FrameBatch {
        public Slots {
            checkLength(slots.length, frameCount);
        }

        @Override
        public int getSampleCount() {
            return slots.length / frameCount;
        }

        @Override
        public Images toImages() {
            return new Images(ParallelExecutor.map(slots.length, this::readFrame), frameCount);
        }

        private RgbImage readFrame(int index) {
            try {
                return store.read(slots[index]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static void checkLength(int length, int frameCount) {
        if (frameCount < 1 || length % frameCount != 0) {
            throw new IllegalArgumentException(
                    length + " frames do not divide into samples of frameCount " + frameCount);
        }
    }
}
