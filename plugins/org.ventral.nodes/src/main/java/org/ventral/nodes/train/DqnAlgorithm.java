package org.ventral.nodes.train;

import static org.ventral.nodes.train.Trainers.formatNumber;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.TableSchema;
import org.ventral.doom.ScenarioPreset;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.dqn.Dqn;
import org.ventral.learn.dqn.DqnConfig;
import org.ventral.learn.dqn.DqnCurvePoint;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Execution;

/** Runs {@link Dqn} with a node's settings. */
record DqnAlgorithm(AgentSettings agent, DqnSettings settings) implements AgentAlgorithm<DqnCurvePoint> {
    static final String CITATION =
            "Mnih V, Kavukcuoglu K, Silver D, et al. (2015). Human-level control through deep reinforcement"
                    + " learning. Nature 518, 529-533.";
    static final String DUELING_CITATION =
            "Wang Z, Schaul T, Hessel M, van Hasselt H, Lanctot M, de Freitas N (2016). Dueling network"
                    + " architectures for deep reinforcement learning. ICML.";

    @Override
    public int getEnvironmentCount(ScenarioPreset preset) {
        return 1;
    }

    @Override
    public ScenarioPreset.Schedule getSchedule(ScenarioPreset preset) {
        return preset.dqn();
    }

    @Override
    public StudyArchitecture.Head getHead() {
        return StudyArchitecture.Head.DUELING;
    }

    @Override
    public List<String> getOutputNames(List<String> actions) {
        return actions;
    }

    @Override
    public TableSchema getCurveSchema() {
        return AgentSchemas.CURVE;
    }

    @Override
    public @Nullable Object[] createCurveRow(String agentName, DqnCurvePoint point) {
        return new @Nullable Object[] {
            point.updateCount(),
            point.stepCount(),
            point.loss(),
            point.meanReturn(),
            point.episodeCount(),
            point.epsilon(),
            point.meanQ(),
            point.updateCount() == 0 ? null : point.liveUnitCount(),
            agentName
        };
    }

    @Override
    public TrainingOutcome<AgentResult<DqnCurvePoint>> train(
            Task task, TrainingContext<DqnCurvePoint> context, Execution execution) throws IOException {
        DqnConfig config = createConfig(task.initialWeights().spec(), task.preset());
        TrainingOutcome<AgentResult<DqnCurvePoint>> outcome =
                Dqn.train(task.environments().get(0), task.environmentKey(), config, task.initialWeights(), context);
        if (outcome.result().getLastPoint().updateCount() == 0) {
            execution.warn("Training ended before its first update, so the agent is untrained. Set steps ("
                    + config.stepCount() + ") above warm_up (" + settings.warmUp() + ").");
        }
        recordConfig(task.agentName(), config, execution);
        return outcome;
    }

    private DqnConfig createConfig(ModelSpec spec, ScenarioPreset preset) {
        return new DqnConfig(
                spec,
                agent.seed(),
                agent.steps().orElse(preset.dqn().stepCount()),
                new DqnConfig.TargetConfig(
                        agent.discount().orElse(preset.discount()),
                        settings.returnSteps().orElse(preset.returnSteps()),
                        settings.doubleQ(),
                        settings.targetPeriod().orElse(preset.targetPeriod())),
                new DqnConfig.EpsilonSchedule(settings.finalEpsilon(), settings.explorationShare()),
                new DqnConfig.UpdateSchedule(settings.batchSize(), settings.updatePeriod(), settings.warmUp()),
                agent.createLearningRates(preset.dqn()),
                settings.replay(),
                agent.snapshots());
    }

    private static void recordConfig(String name, DqnConfig config, Execution execution) {
        DqnConfig.TargetConfig targets = config.targets();
        execution.recordFact("steps", config.stepCount());
        execution.recordFact("discount", targets.discount());
        execution.recordFact("return_steps", targets.returnSteps());
        execution.recordFact("target_period", targets.period());
        execution.recordMethod(String.format(
                Locale.ROOT,
                "The agent '%s' (seed %d) was trained for %,d steps by dueling %sDQN with %d-step returns, discount %s"
                        + " and the Huber loss. A batch of %d was drawn from a replay of %,d frames every %d steps"
                        + " after the first %,d, and the target network was replaced every %,d. Epsilon fell from 1 to"
                        + " %s over the first %s%% of training.",
                name,
                config.seed(),
                config.stepCount(),
                targets.doubleQ() ? "double " : "",
                targets.returnSteps(),
                formatNumber(targets.discount()),
                config.updates().batchSize(),
                config.replayCapacity(),
                config.updates().period(),
                config.updates().warmUpSteps(),
                targets.period(),
                formatNumber(config.exploration().finalEpsilon()),
                formatNumber(100 * config.exploration().decayFraction())));
    }
}
