package org.ventral.doom;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.ventral.core.Environment;
import org.ventral.core.RgbImage;

/**
 * A uniform reservoir sample of the frames of a run of unknown length. The pixels are stored in a file, so the sample
 * need not fit the heap.
 */
public final class FrameReservoir implements Closeable {
    /** One sampled frame, and the action chosen for it. */
    public record SampledFrame(int episode, int step, int action, int slot) {}

    private final int capacity;
    private final SplittableRandom random;
    private final RandomAccessFile pixelFile;
    private final List<SampledFrame> samples = new ArrayList<>();
    private long offeredCount;

    public FrameReservoir(int capacity, long seed, Path file) throws IOException {
        this.capacity = capacity;
        random = new SplittableRandom(seed);
        pixelFile = new RandomAccessFile(file.toFile(), "rw");
    }

    /** Renders the current frame only if it enters the sample. */
    public void offer(Environment game, int episode, int step, int action) throws IOException {
        long slot = offeredCount < capacity ? offeredCount : random.nextLong(offeredCount + 1);
        offeredCount++;
        if (slot >= capacity) {
            return;
        }
        byte[] rgb = game.getFrame().rgb();
        pixelFile.seek(slot * rgb.length);
        pixelFile.write(rgb);
        SampledFrame sample = new SampledFrame(episode, step, action, (int) slot);
        if (slot == samples.size()) {
            samples.add(sample);
        } else {
            samples.set(sample.slot(), sample);
        }
    }

    /** Sorted by episode, then by step. */
    public List<SampledFrame> getSamples() {
        return samples.stream()
                .sorted(Comparator.comparingInt(SampledFrame::episode).thenComparingInt(SampledFrame::step))
                .toList();
    }

    public RgbImage readFrame(SampledFrame sample) throws IOException {
        RgbImage frame = RgbImage.createBlack(DoomGame.FRAME_SIZE, DoomGame.FRAME_SIZE);
        pixelFile.seek((long) sample.slot() * frame.rgb().length);
        pixelFile.readFully(frame.rgb());
        return frame;
    }

    @Override
    public void close() throws IOException {
        pixelFile.close();
    }
}
