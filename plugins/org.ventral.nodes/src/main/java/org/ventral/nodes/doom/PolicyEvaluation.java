package org.ventral.nodes.doom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.ventral.core.ActionPolicy;
import org.ventral.core.Environment;
import org.ventral.core.Environment.Status;
import org.ventral.core.EpisodeResult;
import org.ventral.core.EpisodeSeeds;
import org.ventral.core.RgbImage;
import org.ventral.core.RolloutCollector;
import org.ventral.core.table.AgentSchemas;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.doom.DoomGame;
import org.ventral.doom.FrameReservoir;
import org.ventral.doom.GameVariable;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Picture;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.GifAnimation;

/** Runs the episodes of one execution of the Doom Player, and writes its outputs. */
record PolicyEvaluation(DoomGame game, String scenario, DoomPlayer.Settings settings, Execution execution) {
    static final TableSpec EPISODES = TableSpec.of(AgentSchemas.EVALUATION_EPISODES);
    static final TableSpec FRAMES = TableSpec.of(
            Columns.STIMULUS_ID,
            Columns.IMAGE,
            Column.ofInt("episode"),
            Column.ofInt("episode_step"),
            Column.ofText("action"));

    /** 17 seconds at frame skip 4. */
    private static final int MAX_CLIP_FRAME_COUNT = 150;

    /** A model's episodes are also played at random, for comparison. */
    void evaluatePolicy(String policyName, ActionPolicy policy) throws IOException {
        boolean isModel = !policy.equals(ActionPolicy.RANDOM) && !policy.equals(ActionPolicy.NOOP);
        TableWriter episodes = execution.createTableWriter(DoomPlayer.EPISODES, EPISODES);
        List<RgbImage> clip = new ArrayList<>();
        double returnSum = 0;
        double randomReturnSum = 0;
        int truncatedCount = 0;
        try (FrameReservoir reservoir = new FrameReservoir(
                settings.frames(),
                settings.seed(),
                execution.createTemporaryDirectory().resolve("frames"))) {
            for (int episodeIndex = 0; episodeIndex < settings.episodes(); episodeIndex++) {
                int episodeNumber = episodeIndex + 1;
                int seed = EpisodeSeeds.getEvaluationSeed(settings.seed(), episodeNumber);
                double randomReturn = isModel ? playRandomly(seed) : Double.NaN;
                RolloutCollector.Listener frameRecorder = new RolloutCollector.Listener() {
                    @Override
                    public void beforeStep(int stepIndex, int action) throws IOException {
                        execution.getProgress().checkCancelled();
                        reservoir.offer(game, episodeNumber, stepIndex, action);
                        recordClipFrame(clip);
                    }
                };
                EpisodeResult episode =
                        new RolloutCollector(game, frameRecorder).runEpisode(seed, policy, settings.stepLimit());
                recordClipFrame(clip);
                String end = episode.status() == Status.RUNNING ? "step_limit" : SettingField.toKey(episode.status());
                episodes.addRow(
                        episodeNumber,
                        seed,
                        episode.stepCount(),
                        episode.totalReward(),
                        end,
                        (int) game.readVariable(GameVariable.KILLS),
                        (int) game.readVariable(GameVariable.HEALTH),
                        scenario,
                        policyName,
                        randomReturn);
                randomReturnSum += randomReturn;
                returnSum += episode.totalReward();
                truncatedCount += episode.status() == Status.RUNNING ? 1 : 0;
                execution
                        .getProgress()
                        .report(
                                (double) episodeNumber / settings.episodes(),
                                policyName + ", episode " + episodeNumber);
            }
            writeFrames(reservoir);
        }
        String summary = String.format(
                Locale.ROOT,
                "Mean return of %s on %s: %.4g over %d episodes%s.",
                policyName,
                scenario,
                returnSum / settings.episodes(),
                settings.episodes(),
                isModel
                        ? String.format(Locale.ROOT, " (random play: %.4g)", randomReturnSum / settings.episodes())
                        : "");
        execution.printResult(summary);
        execution.set(
                DoomPlayer.GAMEPLAY,
                Picture.ofEncoded(GifAnimation.encodePng(
                        "gameplay",
                        "Gameplay",
                        "The start of play, at game speed. " + summary,
                        clip,
                        1000 * game.getFrameSkip() / DoomGame.TICS_PER_SECOND)));
        execution.recordMethod("The policy '" + policyName + "' played " + settings.episodes() + " episodes of "
                + scenario + ", with seeds that training does not use.");
        if (truncatedCount > 0) {
            execution.warn(truncatedCount + " of " + settings.episodes() + " episodes were truncated after "
                    + settings.stepLimit() + " steps. Raise step_limit to complete them.");
        }
    }

    private double playRandomly(int seed) throws IOException {
        RolloutCollector.Listener cancellationCheck = new RolloutCollector.Listener() {
            @Override
            public void beforeStep(int stepIndex, int action) {
                execution.getProgress().checkCancelled();
            }
        };
        return new RolloutCollector(game, cancellationCheck)
                .runEpisode(seed, ActionPolicy.RANDOM, settings.stepLimit())
                .totalReward();
    }

    private void recordClipFrame(List<RgbImage> clip) {
        if (clip.size() < MAX_CLIP_FRAME_COUNT) {
            clip.add(game.getScreen().copy());
        }
    }

    private void writeFrames(FrameReservoir reservoir) throws IOException {
        TableWriter frames = execution.createTableWriter(DoomPlayer.FRAMES, FRAMES);
        for (FrameReservoir.SampledFrame sampledFrame : reservoir.getSamples()) {
            execution.getProgress().checkCancelled();
            frames.addRow(
                    "episode" + sampledFrame.episode() + "_step" + sampledFrame.step(),
                    Picture.of(reservoir.readFrame(sampledFrame)),
                    sampledFrame.episode(),
                    sampledFrame.step(),
                    sampledFrame.action() == Environment.NOOP_ACTION
                            ? "NONE"
                            : game.getActions().get(sampledFrame.action()));
        }
    }
}
