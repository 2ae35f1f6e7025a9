package org.ventral.nodes.train;

import static org.ventral.nodes.train.Trainers.formatNumber;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.TableSchema;
import org.ventral.doom.ScenarioPreset;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.ppo.Ppo;
import org.ventral.learn.ppo.PpoConfig;
import org.ventral.learn.ppo.PpoCurvePoint;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Execution;

/** Runs {@link Ppo} with a node's settings. */
record PpoAlgorithm(AgentSettings agent, PpoSettings settings) implements AgentAlgorithm<PpoCurvePoint> {
    static final String CITATION =
            "Schulman J, Wolski F, Dhariwal P, Radford A, Klimov O (2017). Proximal policy optimization"
                    + " algorithms. arXiv:1707.06347.";
    static final String GAE_CITATION =
            "Schulman J, Moritz P, Levine S, Jordan M, Abbeel P (2016). High-dimensional continuous control"
                    + " using generalized advantage estimation. ICLR.";

    /** In steps of all environments. */
    private static final int DEFAULT_ROLLOUT_SIZE = 256;

    private static final int MIN_DEFAULT_ROLLOUT_LENGTH = 8;

    @Override
    public int getEnvironmentCount(ScenarioPreset preset) {
        return settings.environmentCount().orElse(preset.ppoEnvironmentCount());
    }

    @Override
    public ScenarioPreset.Schedule getSchedule(ScenarioPreset preset) {
        return preset.ppo();
    }

    @Override
    public StudyArchitecture.Head getHead() {
        return StudyArchitecture.Head.PLAIN;
    }

    @Override
    public List<String> getOutputNames(List<String> actions) {
        return Stream.concat(actions.stream(), Stream.of(ActorCriticOutputs.VALUE_NAME))
                .toList();
    }

    @Override
    public TableSchema getCurveSchema() {
        return AgentSchemas.PPO_CURVE;
    }

    @Override
    public @Nullable Object[] createCurveRow(String agentName, PpoCurvePoint point) {
        return new @Nullable Object[] {
            point.updateCount(),
            point.stepCount(),
            point.loss(),
            point.meanReturn(),
            point.episodeCount(),
            point.entropy(),
            point.approximateKl(),
            point.clipFraction(),
            point.explainedVariance(),
            point.liveUnitCount(),
            agentName
        };
    }

    @Override
    public TrainingOutcome<AgentResult<PpoCurvePoint>> train(
            Task task, TrainingContext<PpoCurvePoint> context, Execution execution) throws IOException {
        PpoConfig config = createConfig(task.initialWeights().spec(), task.preset());
        recordConfig(task.agentName(), config, execution);
        return Ppo.train(task.environments(), task.environmentKey(), config, task.initialWeights(), context);
    }

    private PpoConfig createConfig(ModelSpec spec, ScenarioPreset preset) {
        int environmentCount = getEnvironmentCount(preset);
        return new PpoConfig(
                spec,
                agent.seed(),
                agent.steps().orElse(preset.ppo().stepCount()),
                new PpoConfig.RolloutConfig(
                        environmentCount,
                        settings.rolloutSteps()
                                .orElse(Math.max(MIN_DEFAULT_ROLLOUT_LENGTH, DEFAULT_ROLLOUT_SIZE / environmentCount)),
                        agent.discount().orElse(preset.discount()),
                        settings.gaeLambda()),
                new PpoConfig.UpdateConfig(
                        settings.updateEpochs(),
                        settings.minibatchSize(),
                        settings.clipRange(),
                        settings.valueCoefficient(),
                        settings.entropyCoefficient()),
                agent.createLearningRates(preset.ppo()),
                agent.snapshots());
    }

    private static void recordConfig(String name, PpoConfig config, Execution execution) {
        PpoConfig.RolloutConfig rollouts = config.rollouts();
        PpoConfig.UpdateConfig updates = config.updates();
        execution.recordFact("steps", config.getTotalStepCount());
        execution.recordFact("environments", rollouts.environmentCount());
        execution.recordFact("rollout_steps", rollouts.maxLength());
        execution.recordFact("discount", rollouts.discount());
        execution.recordMethod(String.format(
                Locale.ROOT,
                "The agent '%s' (seed %d) was trained for %,d steps by PPO, in %d parallel environments with rollouts of"
                        + " %d steps, discount %s and GAE lambda %s. Each rollout gave %d epochs of minibatches of %d, with"
                        + " standardised advantages, clip range %s, value coefficient %s and entropy coefficient %s.",
                name,
                config.seed(),
                config.getTotalStepCount(),
                rollouts.environmentCount(),
                rollouts.maxLength(),
                formatNumber(rollouts.discount()),
                formatNumber(rollouts.gaeLambda()),
                updates.epochCount(),
                updates.maxMinibatchSize(),
                formatNumber(updates.clipRange()),
                formatNumber(updates.valueCoefficient()),
                formatNumber(updates.entropyCoefficient())));
    }
}
