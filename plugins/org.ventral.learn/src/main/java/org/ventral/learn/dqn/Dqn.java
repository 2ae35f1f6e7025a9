package org.ventral.learn.dqn;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.agent.NetworkPolicy.ActionSelector;
import org.ventral.learn.agent.SnapshotRecorder;
import org.ventral.learn.agent.TrainingProgress;
import org.ventral.learn.checkpoint.ResumableTraining;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.learn.training.StepRandom;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.backend.Backend;
import org.ventral.model.spec.Weights;

/**
 * Deep Q-learning (Mnih et al., 2015): epsilon-greedy rollouts into a replay buffer, and updates against a target
 * network.
 */
public final class Dqn implements ResumableTraining<AgentResult<DqnCurvePoint>> {
    private static final int MIN_STEPS_PER_ROW = 100;

    private final DqnConfig config;
    private final TrainingContext<DqnCurvePoint> context;
    private final ReplayBuffer replayBuffer;
    private final ReplayRecorder recorder;
    private final QLearner learner;
    private final SnapshotRecorder snapshots;
    private final List<DqnCurvePoint> curve = new ArrayList<>();
    private final List<QLearner.UpdateStatistics> updatesSinceLastRow = new ArrayList<>();
    private int updateCount;
    private int liveUnitCount;
    private String progressMessage = "filling the replay buffer";

    /**
     * Trains an agent, or resumes or reuses a cached run with the same inputs.
     *
     * @param environmentKey every value that determines the environment's frames and rewards, including any reward shaping
     */
    public static TrainingOutcome<AgentResult<DqnCurvePoint>> train(
            Environment environment,
            Map<String, ?> environmentKey,
            DqnConfig config,
            Weights initialWeights,
            TrainingContext<DqnCurvePoint> context)
            throws IOException {
        SnapshotRecorder.checkMemory(config.spec(), config.snapshotCount());
        return context.completeTraining(
                List.of(
                        "dqn",
                        new TreeMap<>(environmentKey),
                        config,
                        initialWeights.computeHash(),
                        context.selectBackend(config.spec()).getName()),
                () -> new Dqn(environment, config, initialWeights, context),
                in -> AgentResult.read(in, config.spec(), DqnCurvePoint.class));
    }

    private Dqn(
            Environment environment, DqnConfig config, Weights initialWeights, TrainingContext<DqnCurvePoint> context)
            throws IOException {
        this.config = config;
        this.context = context;
        long plannedUpdateCount = ((long) config.stepCount() - config.updates().warmUpSteps())
                / config.updates().period();
        snapshots = new SnapshotRecorder(config.spec(), config.snapshotCount(), plannedUpdateCount);
        Backend backend = context.selectBackend(config.spec());
        replayBuffer = new ReplayBuffer(
                backend,
                context.temporaryDirectory(),
                config.getEffectiveReplayCapacity(),
                config.spec().getPreprocessing());
        try {
            recorder = new ReplayRecorder(environment, replayBuffer, config);
            learner = new QLearner(config, initialWeights, replayBuffer, backend);
        } catch (IOException | RuntimeException e) {
            replayBuffer.close();
            throw e;
        }
    }

    @Override
    public boolean isFinished() {
        return recorder.getStepCount() == config.stepCount();
    }

    @Override
    public void runStep() throws IOException {
        int step = recorder.getStepCount();
        double progressFraction = (double) step / config.stepCount();
        context.progress().report(progressFraction, progressMessage);
        snapshots.recordIfDue(updateCount, learner.getOnlineNetwork());
        RandomGenerator random = StepRandom.of(config.seed(), step);
        ActionSelector selector =
                ActionSelector.createEpsilonGreedy(config.spec().getOutputCount(), config.getEpsilon(step));
        recorder.recordStep(selector.selectAction(this::predictQValues, random));
        if (step >= config.updates().warmUpSteps()
                && recorder.getStepCount() % config.updates().period() == 0) {
            updatesSinceLastRow.add(learner.trainOnBatch(random, progressFraction));
            liveUnitCount = learner.getOnlineNetwork().countLiveUnits();
            updateCount++;
        }
        if (recorder.getStepCount() % config.targets().period() == 0) {
            learner.updateTargetNetwork();
        }
        if (isFinished()
                || recorder.getStepCount()
                                % Math.max(MIN_STEPS_PER_ROW, config.stepCount() / TrainingProgress.CURVE_ROW_COUNT)
                        == 0) {
            addCurvePoint();
        }
    }

    private float[] predictQValues() {
        return learner.getOnlineNetwork().predict(replayBuffer.getNewestStack())[0];
    }

    private void addCurvePoint() {
        List<EpisodeResult> episodes = recorder.getEpisodes();
        curve.add(new DqnCurvePoint(
                updateCount,
                recorder.getStepCount(),
                TrainingProgress.computeMean(updatesSinceLastRow, QLearner.UpdateStatistics::loss),
                TrainingProgress.computeRecentReturn(episodes),
                episodes.size(),
                config.getEpsilon(recorder.getStepCount() - 1),
                TrainingProgress.computeMean(updatesSinceLastRow, QLearner.UpdateStatistics::meanQ),
                liveUnitCount));
        updatesSinceLastRow.clear();
        progressMessage = TrainingProgress.formatMessage(recorder.getStepCount(), config.stepCount(), episodes);
        context.curveListener().accept(List.copyOf(curve));
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
        out.writeInt(updateCount);
        out.writeInt(liveUnitCount);
        CheckpointCodec.writeRecords(out, updatesSinceLastRow);
        CheckpointCodec.writeRecords(out, curve);
        snapshots.saveState(out);
        learner.saveState(out);
        recorder.saveState(out);
    }

    @Override
    public boolean restoreState(DataInput in) throws IOException {
        updateCount = in.readInt();
        liveUnitCount = in.readInt();
        updatesSinceLastRow.addAll(CheckpointCodec.readRecords(in, QLearner.UpdateStatistics.class));
        curve.addAll(CheckpointCodec.readRecords(in, DqnCurvePoint.class));
        snapshots.loadState(in);
        learner.loadState(in);
        progressMessage = "resumed from a checkpoint";
        return recorder.restoreState(in, context.progress());
    }

    @Override
    public AgentResult<DqnCurvePoint> getResult() {
        return new AgentResult<>(
                snapshots.listWithFinalWeights(updateCount, learner.getOnlineNetwork()), recorder.getEpisodes(), curve);
    }

    @Override
    public void close() throws IOException {
        learner.close();
        replayBuffer.close();
    }
}
