package org.ventral.nodes.doom;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.ActionPolicy;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.table.AgentSchemas;
import org.ventral.doom.DoomGame;
import org.ventral.learn.agent.NetworkPolicy;
import org.ventral.learn.agent.NetworkPolicy.ActionSelector;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.nodes.model.Backends;
import org.ventral.nodes.model.ModelArtifacts;
import org.ventral.nodes.model.ModelFormats;

/**
 * Selects the policy, and checks that a model is compatible with the game. {@link PolicyEvaluation} runs it and writes
 * the outputs.
 */
public final class DoomPlayer implements Node<DoomPlayer.Settings> {
    public static final Port<Artifact> ENVIRONMENT = Port.ofEnvironment("environment", "The game to play.");
    public static final Port<Artifact> MODEL = Port.ofModel(
                    "model", "An agent. If connected, it overrides the policy setting.")
            .asOptional();
    public static final Port<Table> EPISODES =
            Port.ofTable(AgentSchemas.EVALUATION_EPISODES.getName(), "One row per episode.");
    public static final Port<Table> FRAMES =
            Port.ofTable("frames", "A random sample of the frames that the player saw, as an images table.");
    public static final Port<Picture> GAMEPLAY =
            Port.ofPicture("gameplay", "The first frame of a clip that the Result Writer saves as an animated GIF.");

    private static final Map<String, ActionPolicy> BASELINE_POLICIES =
            Map.of("random", ActionPolicy.RANDOM, "noop", ActionPolicy.NOOP);

    public record Settings(
            @Setting(
                    key = "policy",
                    label = "Policy",
                    help = "The policy if no model is connected: `random` presses a random button at each step, `noop` "
                            + "presses none, and anything else is a model file.",
                    value = "random",
                    chooser = Setting.Chooser.FILE,
                    suggestions = {"random", "noop"})
            Location policy,

            @Setting(key = "episodes", label = "Episodes", help = "The number of episodes.", value = "100", min = 1)
            int episodes,

            @Setting(
                    key = "seed",
                    label = "Seed",
                    help = "Determines the episodes and all random choices. No seed gives an episode used in training.",
                    value = "1")
            int seed,

            @Setting(
                    key = "frames",
                    label = "Frames to keep",
                    help = "The maximum row count of the frames table, sampled uniformly from all steps. 0 keeps none.",
                    value = "500",
                    min = 0)
            int frames,

            @Setting(
                    key = "epsilon",
                    label = "Exploration",
                    help = "The probability that a greedy agent takes a random action. With 0, an agent "
                            + "that observes one frame can oscillate indefinitely.",
                    value = "0.02",
                    min = 0,
                    max = 1,
                    advanced = true)
            double epsilon,

            @Setting(
                    key = "greedy",
                    label = "Greedy PPO agent",
                    help =
                            "A PPO agent takes its most probable action, subject to `epsilon`, instead of sampling its policy. A DQN agent is always greedy.",
                    value = "false",
                    advanced = true)
            boolean greedy,

            @Setting(
                    key = "step_limit",
                    label = "Step limit",
                    help = "Truncates an episode of a scenario that has no time limit.",
                    value = "10000",
                    min = 1,
                    advanced = true,
                    unit = "steps")
            int stepLimit) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "DoomPlayer",
                        "Doom Player",
                        NodeDeclaration.Category.DOOM,
                        "Plays episodes with a model, at random or idle.",
                        """
                        Measures how well an agent plays, on episodes that no training has used. With one seed every \
                        player meets the same episodes, so `random` and `noop` give an agent's baselines.

                        `return` is the sum of the scenario's own rewards, and `end` is `death`, `exit`, `timeout` or \
                        `step_limit`. The frames can be shown to a model like any images, for example by the Batch \
                        Norm Calibrator.""")
                .inputs(ENVIRONMENT, MODEL)
                .outputs(EPISODES, FRAMES, GAMEPLAY)
                .keywords("evaluate", "agent", "episodes", "ViZDoom", "GIF")
                .view("Gameplay")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        ModelArtifacts.checkSingleModel(configuration, MODEL);
        if (configuration.getSpecs(MODEL).isEmpty()
                && !BASELINE_POLICIES.containsKey(settings.policy().text())) {
            configuration.resolveExisting(settings.policy(), "policy (random, noop or a model file)");
        }
        configuration.declareOutput(EPISODES, PolicyEvaluation.EPISODES);
        configuration.declareOutput(FRAMES, PolicyEvaluation.FRAMES);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        Artifact environment = execution.get(ENVIRONMENT);
        String scenario = environment.spec().facts().getOrDefault(DoomEnvironment.SCENARIO, "");
        ActionPolicy baseline = BASELINE_POLICIES.get(settings.policy().text());
        try (DoomGame game = DoomGameFactory.openGame(environment, execution)) {
            PolicyEvaluation evaluation = new PolicyEvaluation(game, scenario, settings, execution);
            if (baseline != null && execution.find(MODEL).isEmpty()) {
                evaluation.evaluatePolicy(settings.policy().text(), baseline);
                return;
            }
            NetworkModel agent = NetworkModel.requireNetwork(readModel(settings, execution), "to play Doom");
            checkCompatibility(agent, game, environment, execution);
            boolean samplesActions = isActorCritic(agent) && !settings.greedy();
            ActionSelector selector = samplesActions
                    ? ActionSelector.createSampling()
                    : ActionSelector.createEpsilonGreedy(game.getActions().size(), settings.epsilon());
            Backend backend = Backends.Choice.AUTO.toSelector().selectForTraining(agent.spec());
            // A batch of one observation is too small to parallelise.
            ParallelExecutor.Scope singleThread = ParallelExecutor.limitThreads(1);
            try (singleThread;
                    TrainableNetwork network =
                            backend.createNetwork(agent.getLatestSnapshot().loadWeights())) {
                evaluation.evaluatePolicy(agent.description().name(), new NetworkPolicy(network, selector));
            }
            execution.recordMethod(describeSelection(samplesActions, settings.epsilon()));
        }
    }

    private static boolean isActorCritic(NetworkModel agent) {
        return agent.outputNames().contains(ActorCriticOutputs.VALUE_NAME);
    }

    private static String describeSelection(boolean samplesActions, double epsilon) {
        if (samplesActions) {
            return "It sampled each action from its policy.";
        }
        return epsilon == 0
                ? "It always took its best action."
                : "It took its best action, or with probability " + epsilon + " a random one.";
    }

    private static Model readModel(Settings settings, Execution execution) throws IOException {
        if (execution.find(MODEL).isPresent()) {
            return ModelArtifacts.readModel(execution.get(MODEL));
        }
        Path file = execution.resolve(settings.policy());
        Model model = ModelFormats.read(file);
        execution.recordFact("model_sha256", new DigestUtils("SHA-256").digestAsHex(file));
        return model;
    }

    private static void checkCompatibility(
            NetworkModel agent, DoomGame game, Artifact environment, Execution execution) {
        String model = "The model '" + agent.description().name() + "'";
        Map<String, String> trainingFacts = agent.description().facts();
        String trainingScenario = trainingFacts.get(DoomEnvironment.SCENARIO);
        if (trainingScenario == null) {
            throw new InputException(model + " was not trained to play Doom. Use a model from the DQN or PPO Trainer.");
        }
        List<String> actions =
                agent.outputNames().subList(0, agent.outputNames().size() - (isActorCritic(agent) ? 1 : 0));
        if (!actions.equals(game.getActions())) {
            throw new InputException(model + " chooses among " + actions + ", but this game's actions are "
                    + game.getActions() + ". Play it on " + trainingScenario + ", or train a model on this scenario.");
        }
        for (String key : List.of(DoomEnvironment.SCENARIO, DoomEnvironment.FRAME_SKIP)) {
            String trainingValue = trainingFacts.get(key);
            String currentValue = environment.spec().facts().get(key);
            if (trainingValue != null && !trainingValue.equals(currentValue)) {
                execution.warn(model + " was trained with " + key + " " + trainingValue + ", and plays with "
                        + currentValue + ".");
            }
        }
    }
}
