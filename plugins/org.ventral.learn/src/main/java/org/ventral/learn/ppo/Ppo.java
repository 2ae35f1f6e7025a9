package org.ventral.learn.ppo;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.agent.SnapshotRecorder;
import org.ventral.learn.agent.TrainingProgress;
import org.ventral.learn.checkpoint.ResumableTraining;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.StepRandom;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.Weights;

/**
 * Proximal policy optimisation (Schulman et al., 2017). Each iteration samples the policy in several environments, and
 * then takes some epochs of minibatch updates on that rollout.
 *
 * <p>Batch norm uses its running statistics in a rollout and the minibatch's in an update. The ratio's denominator is the
 * probability with which the action was sampled, so it is a valid importance weight although the two modes differ.
 */
public final class Ppo implements ResumableTraining<AgentResult<PpoCurvePoint>> {
    private record IterationStatistics(Minibatch.Statistics updates, double explainedVariance) {}

    private final PpoConfig config;
    private final TrainingContext<PpoCurvePoint> context;
    private final VectorEnvironment environments;
    private final TrainableNetwork network;
    private final SnapshotRecorder snapshots;
    private final List<PpoCurvePoint> curve = new ArrayList<>();
    private final List<IterationStatistics> iterationsSinceLastRow = new ArrayList<>();
    private int iteration;
    private int stepCount;
    private int updateCount;

    /**
     * Trains an agent, or resumes or reuses a cached run with the same inputs.
     *
     * @param environments separate instances of one environment, as many as {@code config} says
     * @param environmentKey every value that determines their frames and rewards, including any reward shaping
     */
    public static TrainingOutcome<AgentResult<PpoCurvePoint>> train(
            List<? extends Environment> environments,
            Map<String, ?> environmentKey,
            PpoConfig config,
            Weights initialWeights,
            TrainingContext<PpoCurvePoint> context)
            throws IOException {
        if (environments.size() != config.rollouts().environmentCount()) {
            throw new IllegalArgumentException("Got " + environments.size() + " environments for " + config.rollouts());
        }
        SnapshotRecorder.checkMemory(config.spec(), config.snapshotCount());
        return context.completeTraining(
                List.of(
                        "ppo",
                        new TreeMap<>(environmentKey),
                        config,
                        initialWeights.computeHash(),
                        context.selectBackend(config.spec()).getName()),
                () -> new Ppo(environments, config, initialWeights, context),
                in -> AgentResult.read(in, config.spec(), PpoCurvePoint.class));
    }

    private Ppo(
            List<? extends Environment> instances,
            PpoConfig config,
            Weights initialWeights,
            TrainingContext<PpoCurvePoint> context)
            throws IOException {
        this.config = config;
        this.context = context;
        snapshots = new SnapshotRecorder(config.spec(), config.snapshotCount(), config.getUpdateCount());
        Backend backend = context.selectBackend(config.spec());
        environments = new VectorEnvironment(instances, config, backend, context.temporaryDirectory());
        try {
            environments.start();
            network = backend.createNetwork(initialWeights);
        } catch (IOException | RuntimeException e) {
            environments.close();
            throw e;
        }
    }

    @Override
    public boolean isFinished() {
        return iteration == config.getIterationCount();
    }

    /** One iteration, so that a checkpoint holds no rollout. Each progress report within it checks for cancellation. */
    @Override
    public void runStep() throws IOException {
        if (iteration == 0) {
            snapshots.recordIfDue(updateCount, network);
            calibrateBatchNorm();
        }
        RandomGenerator random = StepRandom.of(config.seed(), iteration);
        List<Rollout.Sample> samples = collectRollout(random).estimateAdvantages(this::predictOutputs);
        iterationsSinceLastRow.add(
                new IterationStatistics(optimizePolicy(samples, random), computeExplainedVariance(samples)));
        iteration++;
        if (isFinished()
                || iteration % Math.max(1, config.getIterationCount() / TrainingProgress.CURVE_ROW_COUNT) == 0) {
            addCurvePoint();
        }
    }

    /**
     * The initial running statistics are far from any minibatch's, and would take many updates to converge. Until then,
     * a rollout's policy would not be the one that the updates optimise.
     */
    private void calibrateBatchNorm() {
        FrameBatch.Images stacks =
                environments.toBatch(environments.getObservations()).toImages();
        for (Layer layer : config.spec().getLayers()) {
            if (layer.operation() instanceof BatchNorm && !config.spec().isFrozen(layer)) {
                TrainableNetwork.Calibration calibration = network.startCalibration(layer);
                // An episode's first stack repeats one frame.
                calibration.add(
                        stacks.getSampleCount(),
                        index -> stacks.getSample(index).get(0));
                calibration.finish();
            }
        }
    }

    private Rollout collectRollout(RandomGenerator random) throws IOException {
        Rollout rollout = new Rollout(config.rollouts());
        int length = config.getRolloutLength(iteration);
        for (int step = 0; step < length; step++) {
            reportProgress(0);
            List<int[]> observations = environments.getObservations();
            float[][] outputs = predictOutputs(observations);
            int[] actions = new int[outputs.length];
            float[] actionLogProbabilities = new float[outputs.length];
            for (int i = 0; i < outputs.length; i++) {
                double[] logProbabilities = ActorCriticOutputs.computeLogProbabilities(outputs[i]);
                actions[i] = ActorCriticOutputs.sampleAction(logProbabilities, random);
                actionLogProbabilities[i] = (float) logProbabilities[actions[i]];
            }
            List<VectorEnvironment.StepResult> results = environments.step(actions);
            for (int i = 0; i < outputs.length; i++) {
                rollout.add(new Rollout.Transition(
                        observations.get(i),
                        actions[i],
                        actionLogProbabilities[i],
                        ActorCriticOutputs.getValue(outputs[i]),
                        results.get(i)));
            }
            stepCount += actions.length;
        }
        return rollout;
    }

    private Minibatch.Statistics optimizePolicy(List<Rollout.Sample> samples, RandomGenerator random) {
        PpoConfig.UpdateConfig updates = config.updates();
        List<Minibatch.Statistics> statistics = new ArrayList<>();
        for (int epoch = 0; epoch < updates.epochCount(); epoch++) {
            for (Minibatch minibatch : Minibatch.partition(
                    samples, config.rollouts().environmentCount(), config.getMinibatchCount(iteration), random)) {
                reportProgress((double) epoch / updates.epochCount());
                snapshots.recordIfDue(updateCount, network);
                LearningRates.BatchResult result = config.rates()
                        .updateNetwork(
                                network,
                                environments.toBatch(minibatch.getObservations()),
                                minibatch.createLoss(updates),
                                (double) iteration / config.getIterationCount());
                statistics.add(minibatch.computeStatistics(result, updates.clipRange()));
                updateCount++;
            }
        }
        return Minibatch.Statistics.average(statistics);
    }

    private float[][] predictOutputs(List<int[]> observations) {
        return network.predict(environments.toBatch(observations));
    }

    /** NaN if the value targets are all equal. */
    private static double computeExplainedVariance(List<Rollout.Sample> samples) {
        double targetVariance = Minibatch.computeVariance(samples, Rollout.Sample::valueTarget);
        return targetVariance == 0
                ? Double.NaN
                : 1 - Minibatch.computeVariance(samples, Rollout.Sample::advantage) / targetVariance;
    }

    private void reportProgress(double iterationFraction) {
        context.progress()
                .report(
                        (iteration + iterationFraction) / config.getIterationCount(),
                        TrainingProgress.formatMessage(
                                stepCount, config.getTotalStepCount(), environments.getEpisodes()));
    }

    private void addCurvePoint() {
        Minibatch.Statistics means = Minibatch.Statistics.average(iterationsSinceLastRow.stream()
                .map(IterationStatistics::updates)
                .toList());
        List<EpisodeResult> episodes = environments.getEpisodes();
        curve.add(new PpoCurvePoint(
                updateCount,
                stepCount,
                means.loss(),
                TrainingProgress.computeRecentReturn(episodes),
                episodes.size(),
                means.entropy(),
                means.approximateKl(),
                means.clipFraction(),
                TrainingProgress.computeMean(iterationsSinceLastRow, IterationStatistics::explainedVariance),
                network.countLiveUnits()));
        iterationsSinceLastRow.clear();
        context.curveListener().accept(List.copyOf(curve));
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
        out.writeInt(iteration);
        out.writeInt(stepCount);
        out.writeInt(updateCount);
        CheckpointCodec.writeRecords(out, iterationsSinceLastRow);
        CheckpointCodec.writeRecords(out, curve);
        snapshots.saveState(out);
        network.saveState(out);
        environments.saveState(out);
    }

    @Override
    public boolean restoreState(DataInput in) throws IOException {
        iteration = in.readInt();
        stepCount = in.readInt();
        updateCount = in.readInt();
        iterationsSinceLastRow.addAll(CheckpointCodec.readRecords(in, IterationStatistics.class));
        curve.addAll(CheckpointCodec.readRecords(in, PpoCurvePoint.class));
        snapshots.loadState(in);
        network.loadState(in);
        return environments.restoreState(in);
    }

    @Override
    public AgentResult<PpoCurvePoint> getResult() {
        return new AgentResult<>(
                snapshots.listWithFinalWeights(updateCount, network), environments.getEpisodes(), curve);
    }

    @Override
    public void close() throws IOException {
        network.close();
        environments.close();
    }
}
