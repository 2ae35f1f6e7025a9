package org.ventral.nodes.train;

import org.ventral.core.table.AgentSchemas;
import org.ventral.node.api.NestedSettings;
import org.ventral.node.api.NodeDeclaration;

/** Trains an agent by proximal policy optimisation. */
public final class PpoTrainer extends AbstractAgentTrainer<PpoTrainer.Settings> {
    public record Settings(
            @NestedSettings AgentSettings agent,
            @NestedSettings PpoSettings ppo) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "PpoTrainer",
                        AgentSchemas.PPO_TRAINER,
                        NodeDeclaration.Category.MODELS,
                        "Trains a network to play Doom by proximal policy optimisation.",
                        """
                        PPO with a clipped objective and generalised advantage estimation, on several games in parallel. The \
                        network is the DQN Trainer's up to `fc`. Its layer `output` has a logit for each action, and then \
                        the state's value.

                        """ + SHARED_DESCRIPTION)
                .inputs(ENVIRONMENT, INITIAL_MODEL)
                .outputs(MODEL, EPISODES, CURVE)
                .keywords("reinforcement learning", "policy gradient", "actor-critic", "agent", "Doom")
                .citations(PpoAlgorithm.CITATION, PpoAlgorithm.GAE_CITATION)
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
        return new PpoAlgorithm(settings.agent(), settings.ppo());
    }
}
