package org.ventral.learn.ppo;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.core.EpisodeSeeds;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;
import org.ventral.core.RolloutCollector;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.FrameStore;
import org.ventral.model.spec.Preprocessing;

/**
 * Steps several environments in parallel, starts a new episode wherever one ends, and writes each frame once to a
 * {@link FrameStore}. An observation is the slots of a frame stack, and stays valid for one rollout. An environment is
 * deterministic given its seed and actions, so a checkpoint stores only the actions of the running episodes.
 */
final class VectorEnvironment implements AutoCloseable {
    /**
     * The outcome of one environment's step.
     *
     * @param nextObservation what the step led to, even if a new episode has started since; null for a terminal state
     */
    record StepResult(double reward, boolean endsEpisode, int @Nullable [] nextObservation) {}

    /** {@code finalFrame} is null unless the step truncated {@code endedEpisode}. */
    private record SimulatedStep(
            double reward,
            @Nullable EpisodeResult endedEpisode,
            @Nullable RgbImage finalFrame,
            RgbImage frame) {}

    private final Preprocessing input;
    private final int seed;
    private final int slotsPerEnvironment;
    private final FrameStore store;
    private final List<Worker> workers = new ArrayList<>();
    private final List<EpisodeResult> episodes = new ArrayList<>();

    VectorEnvironment(
            List<? extends Environment> environments, PpoConfig config, Backend backend, Path temporaryDirectory)
            throws IOException {
        input = config.spec().getPreprocessing();
        seed = config.seed();
        // A step that truncates an episode writes two frames.
        slotsPerEnvironment = input.getFrameCount() + 2 * config.rollouts().maxLength();
        environments.forEach(environment -> workers.add(new Worker(workers.size(), environment)));
        store = backend.createFrameStore(
                temporaryDirectory,
                workers.size() * slotsPerEnvironment,
                input.width(),
                input.height(),
                "Lower environments or rollout_steps");
    }

    /** Starts each environment's first episode. */
    void start() throws IOException {
        for (Worker worker : workers) {
            worker.replayEpisode(0, new byte[0]);
        }
    }

    /** The finished episodes, by their last step and then by environment. */
    List<EpisodeResult> getEpisodes() {
        return Collections.unmodifiableList(episodes);
    }

    /** By environment. */
    List<int[]> getObservations() {
        return workers.stream().map(worker -> worker.observation).toList();
    }

    FrameBatch toBatch(List<int[]> observations) {
        return new FrameBatch.Slots(
                store, observations.stream().flatMapToInt(IntStream::of).toArray(), input.getFrameCount());
    }

    /** {@code actions} and the results are by environment. */
    List<StepResult> step(int[] actions) throws IOException {
        List<SimulatedStep> steps =
                ParallelExecutor.map(workers.size(), i -> workers.get(i).simulateStep(actions[i]));
        List<StepResult> results = new ArrayList<>();
        for (Worker worker : workers) {
            results.add(worker.recordStep(steps.get(worker.index)));
        }
        return results;
    }

    void saveState(DataOutput out) throws IOException {
        CheckpointCodec.writeRecords(out, episodes);
        for (Worker worker : workers) {
            out.writeInt(worker.episodeIndex);
            CheckpointCodec.writeBytes(out, worker.actions.toByteArray());
            CheckpointCodec.writeRecord(out, worker.collector.getEpisodeResult());
        }
    }

    /** Re-simulates the running episodes. Returns whether their lengths and returns were reproduced. */
    boolean restoreState(DataInput in) throws IOException {
        episodes.addAll(CheckpointCodec.readRecords(in, EpisodeResult.class));
        for (Worker worker : workers) {
            worker.replayEpisode(in.readInt(), CheckpointCodec.readBytes(in));
            if (!worker.collector.getEpisodeResult().equals(CheckpointCodec.readRecord(in, EpisodeResult.class))) {
                return false;
            }
        }
        return true;
    }

    /** Leaves the environments open. */
    @Override
    public void close() throws IOException {
        store.close();
    }

    /** One environment, with its running episode and its own ring of slots. */
    private final class Worker implements RolloutCollector.Listener {
        private final int index;
        private final Environment environment;
        private final RolloutCollector collector;
        private final ByteArrayOutputStream actions = new ByteArrayOutputStream();
        private int episodeIndex;
        private double lastReward;
        private int ringPosition;
        /** Replaced at each step and never modified. */
        private int[] observation = new int[input.getFrameCount()];

        Worker(int index, Environment environment) {
            this.index = index;
            this.environment = environment;
            collector = new RolloutCollector(environment, this);
        }

        @Override
        public void afterStep(int action, double reward) {
            actions.write(action);
            lastReward = reward;
        }

        /** Runs on any thread, so it does not write to the store. */
        SimulatedStep simulateStep(int action) {
            try {
                collector.step(action);
                if (collector.isEpisodeRunning()) {
                    return new SimulatedStep(lastReward, null, null, readFrame());
                }
                EpisodeResult episode = collector.getEpisodeResult();
                RgbImage finalFrame =
                        episode.status().isTerminal() ? null : readFrame().copy();
                startEpisode(episodeIndex + 1);
                return new SimulatedStep(lastReward, episode, finalFrame, readFrame());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        StepResult recordStep(SimulatedStep step) throws IOException {
            if (step.endedEpisode == null) {
                return new StepResult(step.reward, false, pushFrame(step.frame, false));
            }
            episodes.add(step.endedEpisode);
            StepResult result = new StepResult(
                    step.reward, true, step.finalFrame == null ? null : pushFrame(step.finalFrame, false));
            pushFrame(step.frame, true);
            return result;
        }

        /** Renders only the frames of the last stack. */
        void replayEpisode(int newEpisodeIndex, byte[] savedActions) throws IOException {
            startEpisode(newEpisodeIndex);
            pushFrame(readFrame(), true);
            for (int step = 0; step < savedActions.length && collector.isEpisodeRunning(); step++) {
                collector.step(Byte.toUnsignedInt(savedActions[step]));
                if (savedActions.length - step <= observation.length) {
                    pushFrame(readFrame(), false);
                }
            }
        }

        private void startEpisode(int newEpisodeIndex) throws IOException {
            episodeIndex = newEpisodeIndex;
            actions.reset();
            collector.startEpisode(EpisodeSeeds.getTrainingSeed(seed, episodeIndex * workers.size() + index));
        }

        private RgbImage readFrame() {
            return environment.getFrame().resize(input.width(), input.height());
        }

        /** Returns the new observation. An episode's first frame fills the whole stack. */
        private int[] pushFrame(RgbImage frame, boolean startsEpisode) throws IOException {
            int slot = index * slotsPerEnvironment + ringPosition;
            ringPosition = (ringPosition + 1) % slotsPerEnvironment;
            store.write(slot, frame);
            observation = Arrays.copyOfRange(observation, 1, observation.length + 1);
            Arrays.fill(observation, startsEpisode ? 0 : observation.length - 1, observation.length, slot);
            return observation;
        }
    }
}
