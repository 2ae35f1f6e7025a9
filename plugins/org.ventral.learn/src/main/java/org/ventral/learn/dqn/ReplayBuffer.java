package org.ventral.learn.dqn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.FrameStore;
import org.ventral.model.spec.Preprocessing;

/**
 * A ring buffer of frames, each stored once, with the action and reward that followed it. An episode of n steps takes n
 * + 1 frames, so its final frame is available for bootstrapping after a timeout. Frames are indexed in insertion order.
 */
final class ReplayBuffer implements AutoCloseable {
    /**
     * An n-step transition, whose target is {@code reward + bootstrapDiscount * V(nextFrameIndex)}.
     *
     * @param reward the discounted sum of the rewards up to {@code nextFrameIndex}
     * @param bootstrapDiscount the discount to the power n; 0 after a terminal state
     */
    record Transition(int frameIndex, int action, float reward, int nextFrameIndex, float bootstrapDiscount) {}

    /** Marker in {@code actions}: the frame is the newest, or the last of a truncated episode. */
    private static final short NO_ACTION = -1;

    /** Marker in {@code actions}: the frame is a terminal state. */
    private static final short TERMINAL = -2;

    private final FrameStore frames;
    private final int frameCount;
    private final short[] actions;
    private final float[] rewards;
    /** By slot: the index of the first frame of its episode. */
    private final int[] episodeStarts;

    private int episodeStart;
    private int startIndex;
    private int endIndex;

    /** {@code input} gives the size of a frame, and the number of frames in a stack. */
    ReplayBuffer(Backend backend, Path directory, int capacity, Preprocessing input) throws IOException {
        frames = backend.createFrameStore(
                directory, capacity, input.width(), input.height(), "Lower the replay size (replay)");
        frameCount = input.getFrameCount();
        episodeStarts = new int[capacity];
        actions = new short[capacity];
        rewards = new float[capacity];
    }

    int getCapacity() {
        return actions.length;
    }

    /** Empties the buffer. The next frame gets the index {@code frame}. */
    void clear(int frame) {
        startIndex = frame;
        endIndex = frame;
    }

    /** Adds the first frame of an episode. */
    void addInitialFrame(RgbImage frame) throws IOException {
        episodeStart = endIndex;
        appendFrame(frame, NO_ACTION);
    }

    /** Adds a transition from the newest frame. A timeout is not terminal. */
    void addStep(int action, float reward, RgbImage next, boolean isTerminal) throws IOException {
        actions[getSlot(endIndex - 1)] = (short) action;
        rewards[getSlot(endIndex - 1)] = reward;
        appendFrame(next, isTerminal ? TERMINAL : NO_ACTION);
    }

    /**
     * Samples uniformly among the steps whose whole stack is in the buffer, and accumulates up to {@code returnSteps}
     * rewards, never beyond the episode.
     */
    Transition sampleTransition(RandomGenerator random, int returnSteps, double discount) {
        int frame;
        do {
            frame = random.nextInt(startIndex, endIndex);
        } while (actions[getSlot(frame)] < 0 || getStackedFrame(frame, 0) < startIndex);
        double reward = 0;
        double bootstrapDiscount = 1;
        int next = frame;
        for (; next - frame < returnSteps && actions[getSlot(next)] >= 0; next++) {
            reward += bootstrapDiscount * rewards[getSlot(next)];
            bootstrapDiscount *= discount;
        }
        boolean isTerminal = actions[getSlot(next)] == TERMINAL;
        return new Transition(
                frame, actions[getSlot(frame)], (float) reward, next, isTerminal ? 0 : (float) bootstrapDiscount);
    }

    /** The stack that ends at each of {@code frameIndices}. */
    FrameBatch getStacks(List<Integer> frameIndices) {
        int[] slots = new int[frameIndices.size() * frameCount];
        Arrays.setAll(slots, i -> getSlot(getStackedFrame(frameIndices.get(i / frameCount), i % frameCount)));
        return new FrameBatch.Slots(frames, slots, frameCount);
    }

    /** The stack that ends at the newest frame. */
    FrameBatch getNewestStack() {
        return getStacks(List.of(endIndex - 1));
    }

    /** An episode's first frame fills the positions before it. */
    private int getStackedFrame(int lastFrame, int position) {
        return Math.max(episodeStarts[getSlot(lastFrame)], lastFrame - (frameCount - 1) + position);
    }

    private void appendFrame(RgbImage frame, short marker) throws IOException {
        frames.write(getSlot(endIndex), frame);
        actions[getSlot(endIndex)] = marker;
        episodeStarts[getSlot(endIndex)] = episodeStart;
        endIndex++;
        startIndex = Math.max(startIndex, endIndex - getCapacity());
    }

    private int getSlot(int frame) {
        return frame % getCapacity();
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }
}
