package org.ventral.nodes.train;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Environment;
import org.ventral.core.table.TableSchema;
import org.ventral.doom.ScenarioPreset;
import org.ventral.learn.agent.AgentCurvePoint;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Execution;

/**
 * Connects a reinforcement learning algorithm and its settings to {@link AbstractAgentTrainer}.
 *
 * @param <P> a row of its learning curve
 */
interface AgentAlgorithm<P extends Record & AgentCurvePoint> {
    /**
     * What is being trained, and on what.
     *
     * @param environments as many as {@link #getEnvironmentCount}, with the reward shaping applied
     * @param environmentKey identifies them in the checkpoint cache
     */
    record Task(
            String agentName,
            Weights initialWeights,
            ScenarioPreset preset,
            List<Environment> environments,
            Map<String, Object> environmentKey) {}

    AgentSettings agent();

    int getEnvironmentCount(ScenarioPreset preset);

    ScenarioPreset.Schedule getSchedule(ScenarioPreset preset);

    StudyArchitecture.Head getHead();

    List<String> getOutputNames(List<String> actions);

    TableSchema getCurveSchema();

    @Nullable
    Object[] createCurveRow(String agentName, P point);

    /** Also records the resolved hyperparameters in {@code execution}, since an empty setting does not show them. */
    TrainingOutcome<AgentResult<P>> train(Task task, TrainingContext<P> context, Execution execution)
            throws IOException;
}
