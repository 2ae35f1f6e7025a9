package org.ventral.nodes.graph;

import java.util.List;
import org.ventral.core.table.Columns;
import org.ventral.neuro.graph.GraphTrainingConfig;
import org.ventral.node.api.Setting;
import org.ventral.node.api.TableSpec;

/** The settings of {@link AdversarialGraph}. The episodes, batch and learning rate default to the paper's. */
public record GraphSettings(
        @Setting(
                key = "region",
                label = "Regions",
                help = "The regions to link, two or more. Empty uses all.",
                chooser = Setting.Chooser.REGIONS,
                port = "recordings")
        List<String> regions,

        @Setting(
                key = "label",
                label = "Label",
                help = "The column of classes to decode from the predicted responses. Empty uses `label` if there is"
                        + " one. The graph does not depend on it.",
                chooser = Setting.Chooser.COLUMN,
                port = "recordings")
        String label,

        @Setting(
                key = "stimulus",
                label = "Stimulus to draw",
                help = "The `stimulus_id` of the image whose responses colour the regions. Empty uses the first.")
        String stimulus,

        @Setting(
                key = "seed",
                label = "Seed",
                help = "Seeds the choice of the test stimuli and all sampling in training.",
                value = "0")
        int seed,

        @Setting(
                key = "edge_cost",
                label = "Edge cost",
                help =
                        "What an edge must add to the correlations of its two regions together. Higher gives fewer edges."
                                + "  It is raised by 2.5 divided by the stimulus count.",
                value = "0.014",
                min = 0,
                max = 1,
                group = "Training")
        double edgeCost,

        @Setting(
                key = "restarts",
                label = "Restarts",
                help = "The number of independent training runs, each with different reward stimuli.",
                value = "5",
                min = 1,
                max = 1000,
                group = "Training")
        int restartCount,

        @Setting(
                key = "episodes",
                label = "Episodes",
                help = "The number of episodes per restart. An episode is ten updates of both networks.",
                value = "100",
                min = 1,
                max = 100_000,
                group = "Training")
        int episodeCount,

        @Setting(
                key = "batch",
                label = "Batch size",
                help = "The number of graphs sampled, and of stimuli fitted, in one update.",
                value = "32",
                min = 2,
                max = 1024,
                group = "Training",
                advanced = true)
        int batchSize,

        @Setting(
                key = "learning_rate",
                label = "Learning rate",
                help = "For the policy's Adam and the reward network's SGD. The latter is capped at 0.25 divided by the"
                        + " number of regions that may predict one region, to stay stable.",
                value = "0.01",
                min = 1e-6,
                max = 1,
                group = "Training",
                advanced = true)
        double learningRate,

        @Setting(
                key = "kl_weight",
                label = "KL weight",
                help = "The weight of the KL penalty between the policy and the reward network's edge distribution.",
                value = "0.1",
                min = 0,
                max = 100,
                group = "Training",
                advanced = true)
        double klWeight,

        @Setting(
                key = "components",
                label = "Components",
                help = "The number of principal components per region, limited to one per 20 stimuli.",
                value = "10",
                min = 1,
                max = 100,
                group = "Training",
                advanced = true)
        int componentCount,

        @Setting(
                key = "hidden_units",
                label = "Hidden units",
                help = "Per region in the reward network. With 0 it finds only linear edges, and the refit is"
                        + " linear too.",
                value = "16",
                min = 0,
                max = 256,
                group = "Training",
                advanced = true)
        int hiddenUnitCount,

        @Setting(
                key = "candidates",
                label = "Candidates per region",
                help =
                        "With over 25 regions, the policy chooses among at most this many pairs times the number of regions: those"
                                + " with the strongest linear or nonlinear dependence. The run time grows with it.",
                value = "5",
                min = 1,
                max = 1000,
                group = "Training",
                advanced = true)
        int candidatesPerRegion) {

    GraphTrainingConfig toTrainingConfig() {
        return new GraphTrainingConfig(
                episodeCount,
                batchSize,
                learningRate,
                klWeight,
                edgeCost,
                hiddenUnitCount,
                candidatesPerRegion,
                restartCount,
                seed);
    }

    /** The column of labels, if there is one. */
    List<String> getMetadataColumns(TableSpec recordings) {
        if (!label.isEmpty()) {
            return List.of(label);
        }
        return recordings.findColumn(Columns.LABEL.name()).isPresent() ? List.of(Columns.LABEL.name()) : List.of();
    }
}
