package org.ventral.learn.dqn;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.core.EpisodeSeeds;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.RolloutCollector;
import org.ventral.learn.training.CheckpointCodec;

/**
 * Records consecutive training episodes in a replay buffer. The environment is deterministic given its seed and
 * actions, so a checkpoint stores only the actions, and {@link #restoreState} re-simulates the gigabytes of frames.
 */
final class ReplayRecorder implements RolloutCollector.Listener {
    private final Environment environment;
    private final ReplayBuffer replayBuffer;
    private final DqnConfig config;
    private final RolloutCollector collector;
    private final ByteArrayOutputStream actions = new ByteArrayOutputStream();
    private final List<EpisodeResult> episodes = new ArrayList<>();

    ReplayRecorder(Environment environment, ReplayBuffer replayBuffer, DqnConfig config) throws IOException {
        this.environment = environment;
        this.replayBuffer = replayBuffer;
        this.config = config;
        collector = new RolloutCollector(environment, this);
        startNextEpisode();
    }

    /** Over all episodes. */
    int getStepCount() {
        return actions.size();
    }

    /** The finished episodes. */
    List<EpisodeResult> getEpisodes() {
        return Collections.unmodifiableList(episodes);
    }

    /** Records one step, and starts the next episode if it was the last. */
    void recordStep(int action) throws IOException {
        collector.step(action);
    }

    @Override
    public void afterReset() throws IOException {
        replayBuffer.addInitialFrame(config.resizeFrame(environment.getFrame()));
    }

    @Override
    public void afterStep(int action, double reward) throws IOException {
        actions.write(action);
        RgbImage frame = config.resizeFrame(environment.getFrame());
        replayBuffer.addStep(
                action, (float) reward, frame, environment.getStatus().isTerminal());
        if (!collector.isEpisodeRunning()) {
            episodes.add(collector.getEpisodeResult());
            startNextEpisode();
        }
    }

    private void startNextEpisode() throws IOException {
        collector.startEpisode(EpisodeSeeds.getTrainingSeed(config.seed(), episodes.size()));
    }

    void saveState(DataOutput out) throws IOException {
        CheckpointCodec.writeBytes(out, actions.toByteArray());
        CheckpointCodec.writeRecords(out, episodes);
    }

    /** Re-simulates the episodes that were in the replay buffer. Returns whether their results were reproduced. */
    boolean restoreState(DataInput in, Progress progress) throws IOException {
        byte[] savedActions = CheckpointCodec.readBytes(in);
        List<EpisodeResult> savedEpisodes = CheckpointCodec.readRecords(in, EpisodeResult.class);
        int evictedFrameCount = savedActions.length + savedEpisodes.size() + 1 - replayBuffer.getCapacity();
        for (EpisodeResult episode : savedEpisodes) {
            if (getStepCount() + episodes.size() + episode.stepCount() + 1 > evictedFrameCount) {
                break;
            }
            actions.write(savedActions, getStepCount(), episode.stepCount());
            episodes.add(episode);
        }
        replayBuffer.clear(getStepCount() + episodes.size());
        startNextEpisode();
        while (getStepCount() < savedActions.length) {
            progress.report((double) savedActions.length / config.stepCount(), "refilling the replay buffer");
            collector.step(Byte.toUnsignedInt(savedActions[getStepCount()]));
        }
        return episodes.equals(savedEpisodes);
    }
}
