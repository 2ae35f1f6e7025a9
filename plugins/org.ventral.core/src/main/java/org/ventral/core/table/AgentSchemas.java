package org.ventral.core.table;

import java.util.List;
import org.ventral.core.Provenance;

/** The output tables of the nodes that train and evaluate agents. */
public final class AgentSchemas {
    public static final TrainingEpisodesSchema TRAINING_EPISODES = new TrainingEpisodesSchema();
    public static final EvaluationEpisodesSchema EVALUATION_EPISODES = new EvaluationEpisodesSchema();
    public static final DqnCurveSchema CURVE = new DqnCurveSchema();
    public static final PpoCurveSchema PPO_CURVE = new PpoCurveSchema();

    /** The trainers' node names in provenance distinguish training from evaluation episodes, which share a table name. */
    public static final String DQN_TRAINER = "DQN Trainer";

    public static final String PPO_TRAINER = "PPO Trainer";
    public static final String AGENT_TRAINER = "Agent Trainer";

    private AgentSchemas() {}

    private static boolean isFromTrainer(Provenance provenance) {
        List<Provenance.Step> steps = provenance.steps();
        return !steps.isEmpty()
                && List.of(DQN_TRAINER, PPO_TRAINER, AGENT_TRAINER)
                        .contains(steps.get(steps.size() - 1).node());
    }

    /** The leading columns of a table with one row per episode. */
    public abstract static class EpisodesSchema extends TableSchema {
        public final Column episode = addColumn(Column.ofInt("episode"));
        public final Column episodeSeed = addColumn(Column.ofInt("episode_seed"));
        public final Column steps = addColumn(Column.ofInt("steps"));
        public final Column episodeReturn = addColumn(Column.ofDouble("return"));
        public final Column end = addColumn(Column.ofText("end"));

        EpisodesSchema() {
            super("episodes");
        }
    }

    /** Episodes played during exploration and learning. Their mean return is not that of the final policy. */
    public static final class TrainingEpisodesSchema extends EpisodesSchema {
        public final Column model = addColumn(Columns.MODEL);

        private TrainingEpisodesSchema() {}

        @Override
        public boolean matchesSource(String portName, Provenance provenance) {
            return super.matchesSource(portName, provenance) && isFromTrainer(provenance);
        }
    }

    /** Episodes played with a fixed policy. */
    public static final class EvaluationEpisodesSchema extends EpisodesSchema {
        public final Column kills = addColumn(Column.ofInt("kills"));
        public final Column health = addColumn(Column.ofInt("health"));
        public final Column scenario = addColumn(Column.ofText("scenario"));
        public final Column policy = addColumn(Column.ofText("policy"));
        /** The return of random play in the same episode; missing unless the policy is a model. */
        public final Column randomReturn = addColumn(Column.ofDouble("random_return"));

        private EvaluationEpisodesSchema() {}

        @Override
        public boolean matchesSource(String portName, Provenance provenance) {
            return super.matchesSource(portName, provenance) && !isFromTrainer(provenance);
        }
    }

    /** The leading columns of an agent's learning curve. */
    public abstract static class AgentCurveSchema extends TableSchema {
        public final Column updates = addColumn(Columns.UPDATES);
        public final Column steps = addColumn(Column.ofInt("steps"));
        public final Column loss = addColumn(Columns.LOSS);
        public final Column meanReturn = addColumn(Column.ofDouble("mean_return"));
        public final Column episodes = addColumn(Column.ofInt("episodes"));

        AgentCurveSchema() {
            super("curve");
        }
    }

    /** DQN's learning curve. */
    public static final class DqnCurveSchema extends AgentCurveSchema {
        public final Column epsilon = addColumn(Column.ofDouble("epsilon"));
        public final Column meanQ = addColumn(Column.ofDouble("mean_q"));
        public final Column liveUnits = addColumn(Column.ofInt("live_units"));
        public final Column model = addColumn(Columns.MODEL);

        private DqnCurveSchema() {}
    }

    /** PPO's learning curve. */
    public static final class PpoCurveSchema extends AgentCurveSchema {
        public final Column entropy = addColumn(Column.ofDouble("entropy"));
        public final Column approximateKl = addColumn(Column.ofDouble("approx_kl"));
        public final Column clipFraction = addColumn(Column.ofDouble("clip_fraction"));
        public final Column explainedVariance = addColumn(Column.ofDouble("explained_variance"));
        public final Column liveUnits = addColumn(Column.ofInt("live_units"));
        public final Column model = addColumn(Columns.MODEL);

        private PpoCurveSchema() {}
    }
}
