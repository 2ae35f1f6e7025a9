package org.ventral.nodes.train;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeResult;
import org.ventral.core.table.AgentSchemas;
import org.ventral.doom.DoomGame;
import org.ventral.doom.RewardShaping;
import org.ventral.doom.RewardShapingWrapper;
import org.ventral.doom.ScenarioPreset;
import org.ventral.learn.agent.AgentCurvePoint;
import org.ventral.learn.agent.AgentResult;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.model.ModelDescription;
import org.ventral.model.spec.ModelSpec;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.Port;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.doom.DoomGameFactory;
import org.ventral.nodes.model.ModelArtifacts;
import org.ventral.report.findings.LearningCurveChart;

/** The ports and the execution of the nodes that train an agent to play an environment. */
public abstract class AbstractAgentTrainer<S extends Record> implements Node<S> {
    public static final Port<Artifact> ENVIRONMENT = Port.ofEnvironment("environment", "The game to learn.");
    public static final Port<Artifact> INITIAL_MODEL = InitialNetwork.PORT;
    public static final Port<Artifact> MODEL = Port.ofModel("model", "The trained agent, with any snapshots.");
    public static final Port<Table> EPISODES = Port.ofTable(
            AgentSchemas.TRAINING_EPISODES.getName(),
            "Every finished training episode, with the scenario's own return.");
    public static final Port<Table> CURVE = Port.ofTable(
            AgentSchemas.CURVE.getName(),
            "The learning curve: loss, recent return and live dense units. The last row is the end of training.");

    /** The end of each node's description. */
    static final String SHARED_DESCRIPTION = """
            Settings that are left empty take defaults that suit the scenario. Scaled and shaped rewards serve \
            training only: every return that is reported is the scenario's own.

            """ + Trainers.CHECKPOINT_DESCRIPTION;

    private static final TableSpec EPISODE_COLUMNS = TableSpec.of(AgentSchemas.TRAINING_EPISODES);

    abstract AgentAlgorithm<?> createAlgorithm(S settings);

    @Override
    public final void configure(S settings, Configuration configuration) {
        AgentAlgorithm<?> algorithm = createAlgorithm(settings);
        List<String> layers =
                InitialNetwork.configure(algorithm.agent(), algorithm.agent().frozenLayers(), configuration);
        configuration
                .findArtifactSpec(ENVIRONMENT)
                .ifPresent(game -> configuration.declareOutput(
                        MODEL, ModelArtifacts.createSpec(createDescription(algorithm.agent(), game), layers)));
        configuration.declareOutput(EPISODES, EPISODE_COLUMNS);
        configuration.declareOutput(CURVE, TableSpec.of(algorithm.getCurveSchema()));
    }

    @Override
    public final void execute(S settings, Execution execution) throws IOException {
        AgentAlgorithm<?> algorithm = createAlgorithm(settings);
        Artifact environment = execution.get(ENVIRONMENT);
        List<DoomGame> games = new ArrayList<>();
        try {
            games.add(DoomGameFactory.openGame(environment, execution));
            ScenarioPreset preset = ScenarioPreset.findByName(getScenarioName(environment.spec()))
                    .orElseGet(() -> ScenarioPreset.estimateFromRandomPolicy(games.get(0), execution.getProgress()));
            while (games.size() < algorithm.getEnvironmentCount(preset)) {
                execution.getProgress().checkCancelled();
                games.add(DoomGameFactory.openGame(environment, execution));
            }
            trainAgent(algorithm, preset, games, execution);
        } finally {
            games.forEach(DoomGame::close);
        }
    }

    private static <P extends Record & AgentCurvePoint> void trainAgent(
            AgentAlgorithm<P> algorithm, ScenarioPreset preset, List<DoomGame> games, Execution execution)
            throws IOException {
        AgentSettings settings = algorithm.agent();
        ArtifactSpec environment = execution.get(ENVIRONMENT).spec();
        ModelDescription description = createDescription(settings, environment);
        String name = description.name();
        List<String> outputNames = algorithm.getOutputNames(games.get(0).getActions());
        InitialNetwork network = settings.createNetwork(outputNames, algorithm.getHead(), execution);
        ModelSpec spec = network.getSpec();
        Function<P, @Nullable Object[]> rowFactory = point -> createCurveRow(algorithm, name, point, spec);
        RewardShaping shaping = settings.createRewardShaping(preset);
        Map<String, Object> environmentKey = new HashMap<>(environment.facts());
        environmentKey.put("reward_shaping", shaping);
        List<Environment> environments = games.stream()
                .<Environment>map(game -> new RewardShapingWrapper(game, shaping))
                .toList();

        TrainingOutcome<AgentResult<P>> outcome = algorithm.train(
                new AgentAlgorithm.Task(name, network.weights(), preset, environments, environmentKey),
                Trainers.createContext(
                        execution,
                        settings.backend(),
                        execution.getProgress(),
                        curve -> LearningCurveChart.of(algorithm.getCurveSchema(), curve, rowFactory)),
                execution);

        AgentResult<P> result = outcome.result();
        Trainers.reportOrigin(outcome, name, execution);
        if (result.getLastPoint().updateCount() > 0) {
            Trainers.warnOfDeadUnits(result.getLastPoint().liveUnitCount(), spec, execution);
        }
        AgentProvenance.recordConfig(
                network, settings.createLearningRates(algorithm.getSchedule(preset)), shaping, execution);
        execution.set(
                MODEL,
                ModelArtifacts.createArtifact(
                        network.createModel(description, outputNames, result.snapshots()), execution));
        writeEpisodes(name, result.episodes(), execution);
        TableWriter curve = execution.createTableWriter(CURVE, TableSpec.of(algorithm.getCurveSchema()));
        for (P point : result.curve()) {
            curve.addRow(rowFactory.apply(point));
        }
    }

    /** {@code live_units} is missing for a network without a hidden dense layer. */
    private static <P extends Record & AgentCurvePoint> @Nullable Object[] createCurveRow(
            AgentAlgorithm<P> algorithm, String name, P point, ModelSpec spec) {
        @Nullable Object[] row = algorithm.createCurveRow(name, point);
        if (spec.findHiddenDenseLayer().isEmpty()) {
            row[
                    TableSpec.of(algorithm.getCurveSchema())
                            .findColumn("live_units")
                            .orElseThrow()] = null;
        }
        return row;
    }

    private static String getScenarioName(ArtifactSpec game) {
        return game.facts().getOrDefault(DoomEnvironment.SCENARIO, "agent").replaceFirst("\\.cfg$", "");
    }

    private static ModelDescription createDescription(AgentSettings settings, ArtifactSpec game) {
        Map<String, String> facts = new LinkedHashMap<>(game.facts());
        facts.keySet().retainAll(List.of(DoomEnvironment.SCENARIO, DoomEnvironment.FRAME_SKIP));
        return new ModelDescription(
                settings.name().isEmpty() ? getScenarioName(game) : settings.name(), settings.seed(), facts);
    }

    private static void writeEpisodes(String name, List<EpisodeResult> results, Execution execution)
            throws IOException {
        TableWriter episodes = execution.createTableWriter(EPISODES, EPISODE_COLUMNS);
        int episodeNumber = 0;
        for (EpisodeResult episode : results) {
            episodes.addRow(
                    ++episodeNumber,
                    episode.seed(),
                    episode.stepCount(),
                    episode.totalReward(),
                    SettingField.toKey(episode.status()),
                    name);
        }
    }
}
