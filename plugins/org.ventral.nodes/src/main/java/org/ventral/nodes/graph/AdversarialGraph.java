package org.ventral.nodes.graph;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.GraphSchemas;
import org.ventral.neuro.graph.GraphComparison;
import org.ventral.neuro.graph.LdaClassifier;
import org.ventral.neuro.graph.LearnedGraph;
import org.ventral.neuro.graph.RegionDataset;
import org.ventral.neuro.graph.SharedNeuroids;
import org.ventral.neuro.graph.UndirectedGraph;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.split.CopyDetector;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Table;
import org.ventral.nodes.brain.ExclusionWarnings;
import org.ventral.nodes.brain.LoadedRecordings;
import org.ventral.nodes.read.IdenticalImages;
import org.ventral.report.chart.Chart;

/** Learns the graph between brain regions, and compares it with baseline methods. */
public final class AdversarialGraph implements Node<GraphSettings> {
    public static final Port<Table> RECORDINGS =
            Port.ofTable("recordings", "Responses of two or more regions, in columns named like `V4:12`.");
    public static final Port<Table> EDGES =
            Port.ofTable(GraphSchemas.EDGES.getName(), "A row for each pair of regions.");
    public static final Port<Table> METHODS = Port.ofTable(
            GraphSchemas.METHODS.getName(),
            "The learned graph and those of the baseline methods, scored on the test stimuli.");
    public static final Port<Table> HISTORY =
            Port.ofTable(GraphSchemas.HISTORY.getName(), "Reward, loss and KL by restart and episode.");
    public static final Port<Picture> GRAPH =
            Port.ofPicture("graph", "The graph, its matrix, and one image's responses on its regions.");
    public static final Port<Picture> CHARTS =
            Port.ofPicture("charts", "The training history, and the comparison of the methods.");

    /** Below this, the choice of the test stimuli changes the weaker edges. */
    private static final int MIN_STABLE_STIMULUS_COUNT = 200;

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "AdversarialGraph",
                        "Adversarial Graph PG",
                        NodeDeclaration.Category.ANALYSIS,
                        "Learns which brain regions predict each other's responses.",
                        """
                        A policy network proposes graphs and is trained by policy gradient. A reward network predicts \
                        each region's responses from those of its neighbours, through a hidden layer, so a link need \
                        not be linear. The reward is the correlation of predicted with measured responses on stimuli \
                        that the network did not fit, minus a cost for each edge and a KL term between the two \
                        networks. An edge means that one region helps to predict another, not that they are wired \
                        together.

                        A fifth of the stimuli are the test set, on which `methods` compares the learned graph with \
                        the empty, full, random, correlation, partial-correlation and, up to 7 regions, exhaustive \
                        graphs. Where `mse_gap` is negative, that method did better.

                        Trials are averaged. Neuroids that are constant or lack over a tenth of their responses, and \
                        classes with one member, are excluded and named in a warning.""")
                .inputs(RECORDINGS)
                .outputs(EDGES, METHODS, HISTORY, GRAPH, CHARTS)
                .keywords("connectivity", "ROI", "fMRI", "policy gradient", "REINFORCE")
                .citations("Chatterjee, Pain and Samanta (2023), on adversarial policy gradient for learning a graph of"
                        + " human visual processing.")
                .view("Graph")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<GraphSettings> getSettingsType() {
        return GraphSettings.class;
    }

    @Override
    public void configure(GraphSettings settings, Configuration configuration) {
        configuration
                .findTableSpec(RECORDINGS)
                .ifPresent(spec -> LoadedRecordings.checkSpec(
                        spec, settings.regions(), List.of(), settings.getMetadataColumns(spec)));
        configuration.declareOutput(EDGES, GraphTables.EDGES);
        configuration.declareOutput(METHODS, GraphTables.METHODS);
        configuration.declareOutput(HISTORY, GraphTables.HISTORY);
    }

    @Override
    public void execute(GraphSettings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        Progress progress = execution.getProgress();
        progress.report(0, "reading the recordings");
        List<String> metadata =
                settings.getMetadataColumns(execution.get(RECORDINGS).spec());
        LoadedRecordings table =
                LoadedRecordings.read(execution.get(RECORDINGS), settings.regions(), List.of(), metadata, execution);
        table.reportNeuroidColumns(execution);
        SharedNeuroids shared = SharedNeuroids.removeFrom(table.getRecordings());
        ExclusionWarnings.warnExcluded(execution, "neuroids that another region also has", shared.removed());
        Recordings recordings = shared.recordings();
        CopyGroups copies = findCopies(recordings, execution.get(RECORDINGS).provenance());
        RegionDataset regions = new RegionDataset(
                recordings, copies, settings.componentCount(), settings.seed(), progress.createSubrange(0, 0.2));
        int plottedStimulus = findPlottedStimulus(settings.stimulus(), recordings, regions);
        reportExclusions(regions, execution);
        LdaClassifier classifier = createClassifier(table, metadata, regions, execution);

        LearnedGraph learned =
                new LearnedGraph(regions, settings.toTrainingConfig(), progress.createSubrange(0.2, 0.8));
        GraphComparison comparison = GraphComparison.of(
                regions, learned, settings.toTrainingConfig(), classifier, progress.createSubrange(0.8, 1));

        GraphTables tables = new GraphTables(regions, learned, comparison, table.isSimulated());
        tables.writeEdges(execution.createTableWriter(EDGES, GraphTables.EDGES));
        tables.writeMethods(execution.createTableWriter(METHODS, GraphTables.METHODS));
        tables.writeHistory(execution.createTableWriter(HISTORY, GraphTables.HISTORY));
        GraphCharts charts = new GraphCharts(regions, learned, comparison, table.isSimulated());
        Picture graph =
                Picture.ofEncoded(charts.createGraphChart(plottedStimulus).toPng());
        execution.set(GRAPH, graph);
        execution.set(CHARTS, Picture.ofEncoded(charts.createTrainingChart().toPng()));
        execution.recordMethod(describeMethod(settings, regions, classifier));
        reportScreening(settings, regions, learned, execution);
        if (!copies.isEmpty()) {
            execution.recordMethod("Copies of one image or response pattern were kept on one side of every split.");
        }
    }

    /** Stimuli are copies if the reader found one image for them, or if they have the same responses. */
    private static CopyGroups findCopies(Recordings recordings, Provenance provenance) {
        CopyDetector detector = new CopyDetector(recordings.stimuli().size());
        int[] neuroids = IntStream.range(0, recordings.neuroids().size()).toArray();
        for (int stimulus = 0; stimulus < recordings.stimuli().size(); stimulus++) {
            double[] means = Trial.computeMean(recordings.trials().get(stimulus), neuroids);
            float[] pattern = new float[means.length];
            for (int j = 0; j < means.length; j++) {
                pattern[j] = (float) means[j];
            }
            detector.addVector(RECORDINGS.name(), stimulus, pattern);
        }
        return CopyGroups.of(
                detector.findCopies().mergeLabels(IdenticalImages.readOriginals(provenance, recordings.stimuli())));
    }

    /** The index in {@code regions} of the stimulus to plot. */
    private static int findPlottedStimulus(String requestedId, Recordings recordings, RegionDataset regions) {
        List<String> used = regions.getStimuli();
        String first =
                recordings.stimuli().stream().filter(used::contains).findFirst().orElseThrow();
        int index = new IdMatcher(used)
                .findIndex(requestedId.isEmpty() ? first : requestedId)
                .orElse(-1);
        if (index < 0) {
            throw new InputException("No stimulus '" + requestedId + "' has responses in every region. Give the"
                    + " stimulus_id of one to draw, such as '" + first + "'.");
        }
        return index;
    }

    private static void reportScreening(
            GraphSettings settings, RegionDataset regions, LearnedGraph learned, Execution execution) {
        int pairCount = UndirectedGraph.listPairs(regions.getNames().size()).size();
        if (learned.getCandidateCount() == pairCount) {
            return;
        }
        execution.recordMethod("The policy chose among the " + learned.getCandidateCount() + " of " + pairCount
                + " pairs with the strongest partial correlation or nonlinear dependence above chance on the training"
                + " stimuli, at a third of the edge cost.");
        if (learned.isCandidateLimitReached()) {
            execution.warn("More than " + learned.getCandidateCount()
                    + " pairs of regions are dependent, and only the strongest"
                    + " could become edges. Raise candidates, now " + settings.candidatesPerRegion()
                    + ", to include the others.");
        }
    }

    private static void reportExclusions(RegionDataset regions, Execution execution) {
        RegionDataset.Exclusions excluded = regions.getExclusions();
        ExclusionWarnings.warnExcluded(execution, "stimuli to which a region has no response", excluded.stimuli());
        ExclusionWarnings.warnExcluded(
                execution, "neuroids that lack over a tenth of their responses", excluded.sparseNeuroids());
        ExclusionWarnings.warnExcluded(execution, "constant neuroids", excluded.constantNeuroids());
        ExclusionWarnings.warnExcluded(execution, "regions with no usable neuroid", excluded.regions());
        if (excluded.imputedCount() > 0) {
            execution.warn(
                    "Missing responses were imputed with their neuroid's mean (" + excluded.imputedCount() + ").");
        }
        if (regions.getStimuli().size() < MIN_STABLE_STIMULUS_COUNT) {
            execution.warn("With only " + regions.getStimuli().size() + " stimuli, the weaker edges and the test scores"
                    + " change with the seed. Check each edge's stability, and try other seeds.");
        }
    }

    private static LdaClassifier createClassifier(
            LoadedRecordings table, List<String> metadata, RegionDataset regions, Execution execution) {
        Map<String, String> byId = new HashMap<>();
        for (String column : metadata) {
            List<String> ids = table.getStimulusIds();
            List<String> labels = table.getLabels(column);
            for (int i = 0; i < ids.size(); i++) {
                byId.put(ids.get(i), labels.get(i));
            }
        }
        LdaClassifier classifier = new LdaClassifier(
                regions,
                regions.getStimuli().stream()
                        .map(id -> byId.getOrDefault(id, ""))
                        .toList());
        ExclusionWarnings.warnExcluded(
                execution, "of the classification, classes with one member", classifier.getSingletons());
        ExclusionWarnings.warnExcluded(
                execution,
                "of the classification, stimuli with no label",
                regions.getStimuli().stream()
                        .filter(id -> "".equals(byId.get(id)))
                        .sorted()
                        .toList());
        if (!metadata.isEmpty() && !classifier.canEvaluate()) {
            execution.warn("No accuracy was measured: column '" + metadata.get(0) + "' needs two or more classes with"
                    + " several stimuli each, some of them among the test stimuli.");
        }
        return classifier;
    }

    private static String describeMethod(GraphSettings settings, RegionDataset regions, LdaClassifier classifier) {
        String graph = String.format(
                Locale.ROOT,
                "A graph of %d regions was learned by a policy gradient, after Chatterjee, Pain and Samanta (2023), from"
                        + " the first %d principal components of each region's standardised responses to %,d stimuli"
                        + " (%d restarts of %d episodes, batch %d, learning rate %s, edge cost %s, seed %d). It and the"
                        + " graphs of baseline methods were refitted by the same ridge regression, on the components"
                        + " and the reward network's %d hidden units per region, and scored on %,d other stimuli.",
                regions.getNames().size(),
                regions.getComponentCount(),
                regions.getTrainingCount(),
                settings.restartCount(),
                settings.episodeCount(),
                settings.batchSize(),
                settings.learningRate(),
                settings.edgeCost(),
                settings.seed(),
                settings.hiddenUnitCount(),
                regions.getStimuli().size() - regions.getTrainingCount());
        return classifier.canEvaluate()
                ? graph + " The classes of " + classifier.getTestCount()
                        + " of those were decoded from the predicted and"
                        + " from the measured components by linear discriminant analysis."
                : graph;
    }
}
