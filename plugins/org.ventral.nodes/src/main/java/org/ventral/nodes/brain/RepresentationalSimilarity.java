package org.ventral.nodes.brain;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.table.BrainSchemas;
import org.ventral.core.table.Columns;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.similarity.SimilarityMetric;
import org.ventral.neuro.similarity.SimilarityMetrics;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.Chart;

/** Computes every registered {@link SimilarityMetric} between every layer and every region. */
public final class RepresentationalSimilarity implements Node<RepresentationalSimilarity.Settings> {
    public static final Port<Table> ACTIVATIONS = NeuralPredictivity.ACTIVATIONS;
    public static final Port<Table> RECORDINGS = NeuralPredictivity.RECORDINGS;
    public static final Port<Table> SIMILARITY =
            Port.ofTable(BrainSchemas.SIMILARITY.getName(), "A row for each model, layer and region.");
    public static final Port<Picture> DISSIMILARITIES =
            Port.ofPicture("dissimilarities", "The dissimilarity matrices of the regions and layers.");

    /** The node's settings. */
    public record Settings(
            @Setting(
                    key = "region",
                    label = "Regions",
                    help = PredictivitySettings.REGIONS_HELP,
                    chooser = Setting.Chooser.REGIONS,
                    port = "recordings")
            List<String> regions,

            @Setting(
                    key = "neuroids",
                    label = "Neuroids",
                    help = PredictivitySettings.NEUROIDS_HELP,
                    chooser = Setting.Chooser.COLUMNS,
                    port = "recordings",
                    advanced = true)
            List<String> neuroids,

            @Setting(
                    key = "sort_by",
                    label = "Sort figure by",
                    help = "A column by which to sort the stimuli in the figure. Empty uses `stratum`, `label` or"
                            + " the ids. The scores do not depend on it.",
                    chooser = Setting.Chooser.COLUMN,
                    port = "recordings")
            String sortBy) {

        /** The column to sort by, if there is one. */
        List<String> getMetadataColumns(TableSpec recordings) {
            return sortBy.isEmpty() ? findSortColumns(recordings) : List.of(sortBy);
        }
    }

    /** The column by which a figure sorts the stimuli by default, if there is one. */
    static List<String> findSortColumns(TableSpec recordings) {
        return Stream.of(LoadedRecordings.STRATUM_COLUMN, Columns.LABEL.name())
                .filter(name -> recordings.findColumn(name).isPresent())
                .limit(1)
                .toList();
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "RepresentationalSimilarity",
                        "Representational Similarity",
                        NodeDeclaration.Category.ANALYSIS,
                        "Compares the representational geometry of a model's layers with that of recorded regions.",
                        """
                        Fits no regression, and so uses all stimuli, with their trials averaged. `similarity` has a \
                        column for each metric. %s

                        Rows are matched by `stimulus_id`. Stimuli that only one table has, and neuroids that are \
                        constant or lack responses, are excluded and named in a warning.""".formatted(formatMetricHelp()))
                .inputs(ACTIVATIONS, RECORDINGS)
                .outputs(SIMILARITY, DISSIMILARITIES)
                .keywords("RSA", "RDM", "CKA", "dissimilarity")
                .citations(SimilarityMetrics.ALL.stream()
                        .map(SimilarityMetric::getCitation)
                        .distinct()
                        .toArray(String[]::new))
                .view("Dissimilarities")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        configuration.findTableSpec(ACTIVATIONS).ifPresent(ActivationTable::checkSpec);
        configuration
                .findTableSpec(RECORDINGS)
                .ifPresent(spec -> LoadedRecordings.checkSpec(
                        spec, settings.regions(), settings.neuroids(), settings.getMetadataColumns(spec)));
        configuration.declareOutput(SIMILARITY, SimilarityScorer.SPEC);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        List<String> metadata =
                settings.getMetadataColumns(execution.get(RECORDINGS).spec());
        LoadedRecordings table = LoadedRecordings.read(
                execution.get(RECORDINGS), settings.regions(), settings.neuroids(), metadata, execution);
        table.reportNeuroidColumns(execution);
        TableWriter writer = execution.createTableWriter(SIMILARITY, SimilarityScorer.SPEC);
        SimilarityScorer scorer = new ActivationTable(execution.get(ACTIVATIONS), table, execution)
                .consumeLayers(first -> new SimilarityScorer(
                        new MatchedRecordings(
                                table, first.stimuli(), OptionalDouble.empty(), stimulus -> true, execution),
                        metadata.isEmpty() ? "" : metadata.get(0),
                        table.isSimulated(),
                        writer));
        execution.recordMethod("Each layer was compared with each region's trial-averaged responses by "
                + SimilarityMetrics.ALL.stream()
                        .map(SimilarityMetric::getDescription)
                        .collect(Collectors.joining("; by "))
                + ".");
        Picture figure = Picture.ofEncoded(scorer.createChart().toPng());
        execution.set(DISSIMILARITIES, figure);
    }

    private static String formatMetricHelp() {
        return SimilarityMetrics.ALL.stream()
                .map(metric -> "`" + metric.getColumnName() + "` is " + metric.getDescription() + ".")
                .collect(Collectors.joining(" "));
    }
}
