package org.ventral.nodes.brain;

import static org.ventral.core.table.RdmSchemas.RDM_SIMILARITY;
import static org.ventral.core.table.RdmSchemas.SIMILARITY_TESTS;
import static org.ventral.core.table.RdmSchemas.SUBJECT_SIMILARITY;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.similarity.Distance;
import org.ventral.neuro.similarity.RdmBootstrap;
import org.ventral.neuro.similarity.RdmMetric;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.RdmScorer.RegionScores;
import org.ventral.report.chart.Chart;

/** Representational similarity analysis with inference: noise ceilings, bootstrap intervals and paired tests. */
public final class RdmComparison implements Node<RdmSettings> {
    public static final Port<Table> ACTIVATIONS = NeuralPredictivity.ACTIVATIONS;
    public static final Port<Table> BRAIN =
            Port.ofTable("brain", "RDMs from an RDM Reader, or recordings from which to compute them.");
    public static final Port<Table> SIMILARITY = Port.ofTable(
            RDM_SIMILARITY.getName(), "A row for each model, layer and region, with its interval and noise ceiling.");
    public static final Port<Table> TESTS = Port.ofTable(
            SIMILARITY_TESTS.getName(), "A paired test for each region and pair of layers, of any models.");
    public static final Port<Table> SUBJECTS =
            Port.ofTable(SUBJECT_SIMILARITY.getName(), "A row for each model, layer, region and subject.");
    public static final Port<Picture> CHART = Port.ofPicture("chart", "Each layer's similarity to each region.");
    public static final Port<Picture> DISSIMILARITIES = RepresentationalSimilarity.DISSIMILARITIES;

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "RdmComparison",
                        "RDM Comparison",
                        NodeDeclaration.Category.ANALYSIS,
                        "Compares layers' dissimilarity matrices with those of subjects, with intervals and tests.",
                        """
                        `rsa` is the mean over subjects of the similarity between a layer's RDM and theirs. \
                        `low` and `high` are its 95% interval, from a bootstrap over subjects and stimuli. The \
                        true model would score between `ceiling_low` and `ceiling_high`. Every pair of layers \
                        is tested on the same bootstrap samples, with Holm's correction in each region.

                        Rows are matched by `stimulus_id`. Stimuli that only one table has are excluded and \
                        named in a warning.""")
                .inputs(ACTIVATIONS, BRAIN)
                .outputs(SIMILARITY, TESTS, SUBJECTS, CHART, DISSIMILARITIES)
                .keywords("RSA", "RDM", "rsatoolbox", "crossnobis", "Kendall", "noise ceiling", "bootstrap")
                .citations(
                        "Nili H, Wingfield C, Walther A, Su L, Marslen-Wilson W, Kriegeskorte N (2014). A toolbox for"
                                + " representational similarity analysis. PLoS Computational Biology 10:e1003553.",
                        "Schütt HH, Kipnis AD, Diedrichsen J, Kriegeskorte N (2023). Statistical inference on"
                                + " representational geometries. eLife 12:e82566.")
                .view("Similarity")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<RdmSettings> getSettingsType() {
        return RdmSettings.class;
    }

    @Override
    public void configure(RdmSettings settings, Configuration configuration) {
        if (settings.sampleCount() == 1) {
            throw new InputException("One bootstrap sample has no variance. Set bootstrap to 0, or to 1000 or so.");
        }
        configuration.findTableSpec(ACTIVATIONS).ifPresent(ActivationTable::checkSpec);
        configuration.findTableSpec(BRAIN).ifPresent(spec -> {
            if (RdmTable.isRdmSpec(spec)) {
                RdmTable.checkSpec(spec);
            } else {
                LoadedRecordings.checkSpec(
                        spec,
                        settings.regions(),
                        settings.neuroids(),
                        Stream.concat(
                                        RepresentationalSimilarity.findSortColumns(spec).stream(),
                                        Stream.of(settings.subject()).filter(SplitStrategy::namesColumn))
                                .toList());
            }
        });
        configuration.declareOutput(SIMILARITY, TableSpec.of(RDM_SIMILARITY));
        configuration.declareOutput(TESTS, TableSpec.of(SIMILARITY_TESTS));
        configuration.declareOutput(SUBJECTS, TableSpec.of(SUBJECT_SIMILARITY));
    }

    @Override
    public void execute(RdmSettings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        Table brain = execution.get(BRAIN);
        RdmSource source = RdmTable.isRdmSpec(brain.spec())
                ? new RdmTable(brain, settings, execution)
                : new RecordedRdms(brain, settings, execution);
        ActivationTable activations =
                new ActivationTable(execution.get(ACTIVATIONS), source.getIds(), brain.provenance(), execution);
        RdmScorer scorer = activations.consumeLayers(first -> new RdmScorer(source, first.stimuli(), settings));
        List<RegionScores> regions =
                scorer.evaluate(activations.findCopies(scorer.getMatchedStimuli()), execution.getProgress());
        RdmResults results = new RdmResults(settings, scorer.getLayers(), regions, source.isSimulated());
        results.writeSimilarity(execution.createTableWriter(SIMILARITY, TableSpec.of(RDM_SIMILARITY)));
        results.writeTests(execution.createTableWriter(TESTS, TableSpec.of(SIMILARITY_TESTS)));
        results.writeSubjects(execution.createTableWriter(SUBJECTS, TableSpec.of(SUBJECT_SIMILARITY)));

        List<String> labels = source.getSortLabels();
        Chart dissimilarities = results.createDissimilarityChart(
                IntStream.of(scorer.getMatchedStimuli()).mapToObj(labels::get).toList(), source.getSortKey());
        execution.set(DISSIMILARITIES, Picture.ofEncoded(dissimilarities.toPng()));
        Picture chart = Picture.ofEncoded(results.createSimilarityChart().toPng());
        execution.set(CHART, chart);
        recordDistances(settings, source instanceof RecordedRdms, execution);
        recordInference(settings, regions.stream().map(RegionScores::region).toList(), execution);
    }

    private static void recordDistances(RdmSettings settings, boolean hasRecordings, Execution execution) {
        boolean isCrossnobis = settings.distance() == Distance.CROSSNOBIS;
        execution.recordMethod("Each layer's RDM was the "
                + (isCrossnobis ? Distance.EUCLIDEAN : settings.distance()).getDescription()
                + " between its patterns.");
        if (hasRecordings) {
            execution.recordMethod(
                    "Each region's RDM was the " + settings.distance().getDescription()
                            + (isCrossnobis
                                    ? ", with repetitions as folds and the noise covariance '"
                                            + settings.noise().name().toLowerCase(Locale.ROOT) + "'."
                                    : " between its trial-averaged responses."));
        }
        if (hasRecordings && isCrossnobis) {
            execution.addCitation(
                    "Walther A, Nili H, Ejaz N, Alink A, Kriegeskorte N, Diedrichsen J (2016). Reliability"
                            + " of dissimilarity measures for multi-voxel pattern analysis. NeuroImage 137:188-200.");
        }
        execution.recordMethod("RDMs were compared by " + settings.metric().getDescription() + ".");
        if (settings.metric() == RdmMetric.WHITENED_COSINE) {
            execution.addCitation("Diedrichsen J, Berlot E, Mur M, Schütt HH, Shahbazi M, Kriegeskorte N (2021)."
                    + " Comparing representational geometries using whitened unbiased-distance-matrix similarity."
                    + " Neurons, Behavior, Data Analysis, and Theory 5(3).");
        }
    }

    private static void recordInference(RdmSettings settings, List<RegionRdms> regions, Execution execution) {
        boolean hasSubjects =
                regions.stream().anyMatch(region -> region.subjects().size() > 1);
        List<RegionRdms> singleSubjects =
                regions.stream().filter(region -> region.subjects().size() == 1).toList();
        if (hasSubjects) {
            execution.recordMethod("Similarities were averaged over subjects. The noise ceiling ran from each subject's"
                    + " similarity to the pooled RDM of the others to that of all subjects.");
        }
        if (singleSubjects.stream()
                .anyMatch(region -> !Double.isNaN(region.ceiling().low()))) {
            execution.recordMethod("With one subject, the noise ceiling ran from the RDM's split-half reliability, with"
                    + " the Spearman-Brown correction, to its square root.");
        }
        if (settings.sampleCount() == 0) {
            return;
        }
        if (settings.resample() == RdmBootstrap.Factors.SUBJECTS && !singleSubjects.isEmpty()) {
            execution.warn("These regions have one subject, and so no interval over subjects: "
                    + ExclusionWarnings.formatNames(
                            singleSubjects.stream().map(RegionRdms::name).toList())
                    + ". Set resample to stimuli.");
        }
        String factors = switch (settings.resample()) {
            case BOTH -> hasSubjects ? "subjects and stimuli, with the dual bootstrap's correction" : "stimuli";
            case SUBJECTS -> "subjects";
            case STIMULI -> "stimuli";
        };
        execution.recordMethod("Intervals and t-tests used " + settings.sampleCount() + " bootstrap samples of the "
                + factors + ". Paired tests were corrected by Holm's method in each region.");
    }
}
