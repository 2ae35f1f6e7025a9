package org.ventral.nodes.train;

import org.ventral.core.table.AgentSchemas;
import org.ventral.node.api.NestedSettings;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Setting;

/** Trains an agent by the algorithm that a setting selects, since a workflow variable cannot select a node. */
public final class AgentTrainer extends AbstractAgentTrainer<AgentTrainer.Settings> {
    /** The values of the setting {@code algorithm}. */
    public enum Algorithm {
        DQN,
        PPO
    }

    public record Settings(
            @Setting(
                    key = "algorithm",
                    label = "Algorithm",
                    help = "Deep Q-learning or proximal policy optimisation.",
                    value = "dqn")
            Algorithm algorithm,

            @NestedSettings AgentSettings agent,
            @NestedSettings(visibleWhen = "algorithm=dqn") DqnSettings dqn,
            @NestedSettings(visibleWhen = "algorithm=ppo") PpoSettings ppo) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "AgentTrainer",
                        AgentSchemas.AGENT_TRAINER,
                        NodeDeclaration.Category.MODELS,
                        "Trains a network to play Doom by DQN or PPO, as a setting selects.",
                        """
                        Gives the same outputs as the DQN Trainer or the PPO Trainer, and shares their checkpoints. Use it where a \
                        flow variable or a sweep selects the algorithm.

                        """ + SHARED_DESCRIPTION)
                .inputs(ENVIRONMENT, INITIAL_MODEL)
                .outputs(MODEL, EPISODES, CURVE)
                .keywords("reinforcement learning", "DQN", "PPO", "agent", "Doom")
                .citations(
                        DqnAlgorithm.CITATION,
                        DqnAlgorithm.DUELING_CITATION,
                        PpoAlgorithm.CITATION,
                        PpoAlgorithm.GAE_CITATION)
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
        return switch (settings.algorithm()) {
            case DQN -> new DqnAlgorithm(settings.agent(), settings.dqn());
            case PPO -> new PpoAlgorithm(settings.agent(), settings.ppo());
        };
    }
}
