package org.ventral.learn.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.learn.dqn.ReplayBuffer.Transition;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.spec.Preprocessing;

class ReplayBufferTest {
    @TempDir
    Path directory;

    private static RgbImage createFrame(int value) {
        return new RgbImage(1, 1, new byte[] {(byte) value, 0, 0});
    }

    private static Set<Transition> sampleAllTransitions(ReplayBuffer buffer, int returnSteps) {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> buffer.sampleTransition(random, returnSteps, 0.5))
                .limit(200)
                .collect(Collectors.toSet());
    }

    private ReplayBuffer createBuffer(int capacity, int imageSize, int frameCount) throws IOException {
        return new ReplayBuffer(
                TestTrainingContexts.BACKEND,
                directory,
                capacity,
                Preprocessing.createPlain(imageSize).withFrameCount(frameCount));
    }

    /** The first byte of each frame. */
    private static List<Integer> readValues(FrameBatch batch) {
        return batch.toImages().frames().stream()
                .map(frame -> (int) frame.rgb()[0])
                .toList();
    }

    @Test
    void stacksStayInsideTheirEpisodeAndSkipEvictedFrames() throws IOException {
        try (ReplayBuffer buffer = createBuffer(7, 1, 3)) {
            buffer.addInitialFrame(createFrame(10));
            for (int step = 1; step <= 5; step++) {
                buffer.addStep(0, 0, createFrame(10 + step), step == 5);
            }
            buffer.addInitialFrame(createFrame(20));
            assertThat(readValues(buffer.getNewestStack())).containsExactly(20, 20, 20);
            buffer.addStep(0, 0, createFrame(21), false);

            assertThat(sampleAllTransitions(buffer, 1))
                    .extracting(Transition::frameIndex)
                    .containsExactlyInAnyOrder(3, 4, 6);
            assertThat(readValues(buffer.getStacks(List.of(3, 5, 7))))
                    .containsExactly(11, 12, 13, 13, 14, 15, 20, 20, 21);
        }
    }

    @Test
    void truncationBootstrapsFromFinalFrameAndTerminationDoesNot() throws IOException {
        try (ReplayBuffer buffer = createBuffer(10, 1, 1)) {
            buffer.addInitialFrame(createFrame(10));
            buffer.addStep(1, 2, createFrame(11), false);
            buffer.addInitialFrame(createFrame(20));
            buffer.addStep(0, 3, createFrame(21), true);
            buffer.addInitialFrame(createFrame(30));

            assertThat(sampleAllTransitions(buffer, 3))
                    .containsExactlyInAnyOrder(new Transition(0, 1, 2, 1, 0.5f), new Transition(2, 0, 3, 3, 0));
            assertThat(readValues(buffer.getStacks(List.of(1)))).containsExactly(11);
        }
    }

    @Test
    void accumulatesNStepReturnsAndEvictsOldestFrames() throws IOException {
        try (ReplayBuffer buffer = createBuffer(4, 1, 1)) {
            buffer.addInitialFrame(createFrame(0));
            for (int step = 1; step <= 5; step++) {
                buffer.addStep(step, 4 * step, createFrame(step), false);
            }

            assertThat(sampleAllTransitions(buffer, 2))
                    .containsExactlyInAnyOrder(
                            new Transition(2, 3, 12 + 8, 4, 0.25f),
                            new Transition(3, 4, 16 + 10, 5, 0.25f),
                            new Transition(4, 5, 20, 5, 0.5f));
            assertThat(readValues(buffer.getStacks(List.of(2, 5)))).containsExactly(2, 5);
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void capacityBeyondDiskSpaceIsRejectedWithRequiredSize() {
        assertThatThrownBy(() -> createBuffer(2_000_000_000, 128, 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("98,304.0 GB")
                .hasMessageContaining("Lower the replay size");
    }
}
