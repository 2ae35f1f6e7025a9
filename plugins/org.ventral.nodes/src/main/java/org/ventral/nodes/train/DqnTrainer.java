package org.ventral.nodes.train;

import org.ventral.core.table.AgentSchemas;
import org.ventral.node.api.NestedSettings;
import org.ventral.node.api.NodeDeclaration;

/** Trains an agent by deep Q-learning. */
public final class DqnTrainer extends AbstractAgentTrainer<DqnTrainer.Settings> {
    public record Settings(
            @NestedSettings AgentSettings agent,
            @NestedSettings DqnSettings dqn) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "DqnTrainer",
                        AgentSchemas.DQN_TRAINER,
                        NodeDeclaration.Category.MODELS,
                        "Trains a network to play Doom by deep Q-learning.",
                        """
                        Deep Q-learning with a dueling head, a target network, experience replay and epsilon-greedy \
                        play.

                        """ + SHARED_DESCRIPTION)
                .inputs(ENVIRONMENT, INITIAL_MODEL)
                .outputs(MODEL, EPISODES, CURVE)
                .keywords("reinforcement learning", "deep Q-network", "agent", "Doom")
                .citations(DqnAlgorithm.CITATION, DqnAlgorithm.DUELING_CITATION)
                .view("Learning curve")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    AgentAlgorithm<?> createAlgorithm(Settings settings) {
        return new DqnAlgorithm(settings.agent(), settings.dqn());
    }
}
