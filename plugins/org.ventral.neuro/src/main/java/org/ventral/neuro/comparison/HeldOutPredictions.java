package org.ventral.neuro.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.score.BootstrapSamples;
import org.ventral.neuro.score.Correlations;

/**
 * All models' held-out predictions of one region, added in any order. The vectors are retained only for the chosen
 * layer at the last training step.
 */
public final class HeldOutPredictions {
    private static final long RESAMPLING_SEED = 1;

    private final String region;
    private final Map<String, Integer> stimulusIndices = new HashMap<>();
    private final Map<String, String> groups = new HashMap<>();
    private final List<float[]> measured = new ArrayList<>();
    private final Map<NetworkId, LayerPredictions> networks = new LinkedHashMap<>();

    /** The network with the highest step of each model and seed; the keys have no step. */
    private final Map<NetworkId, NetworkId> latest = new LinkedHashMap<>();

    /** The moments and predictions of one network, by split. */
    private static final class LayerPredictions {
        final Map<String, SortedMap<Integer, HeldOutMoments>> byName = new LinkedHashMap<>();
        final SortedMap<Integer, String> chosen = new TreeMap<>();
        final Map<Integer, SortedMap<String, float[]>> predicted = new HashMap<>();

        HeldOutMoments getChosenMoments(int split) {
            return Objects.requireNonNull(
                    Objects.requireNonNull(byName.get(chosen.get(split))).get(split));
        }

        double[] computeChosenScores() {
            return chosen.keySet().stream()
                    .mapToDouble(split -> getChosenMoments(split).computeScore())
                    .toArray();
        }
    }

    public HeldOutPredictions(String region) {
        this.region = region;
    }

    /**
     * Adds one stimulus's responses. An exact duplicate is ignored, because each run of a sweep repeats a model that
     * has no seed.
     *
     * @param chosen whether {@code layer} was selected on the training set of {@code split}
     */
    public void add(
            NetworkId network,
            String layer,
            int split,
            boolean chosen,
            String id,
            float[] predicted,
            float[] responses) {
        int stimulus = registerStimulus(id, predicted, responses);
        LayerPredictions layers = networks.computeIfAbsent(network, this::registerNetwork);
        HeldOutMoments heldOut = layers.byName
                .computeIfAbsent(layer, name -> new TreeMap<>())
                .computeIfAbsent(split, key -> new HeldOutMoments(responses.length));
        boolean wasAdded = heldOut.getStimuli().get(stimulus);
        if ((wasAdded && !heldOut.isDuplicate(stimulus, predicted))
                || (chosen
                        && !layers.chosen.computeIfAbsent(split, key -> layer).equals(layer))) {
            throw new InputException("There are two different sets of predictions of " + region + " for " + network
                    + ". Give each model a name of its own, or each run its own seed.");
        }
        if (!wasAdded) {
            heldOut.add(stimulus, predicted, responses);
            if (chosen && network.equals(latest.get(withoutStep(network)))) {
                layers.predicted.computeIfAbsent(split, key -> new TreeMap<>()).put(id, predicted);
            }
        }
    }

    /**
     * Records that the splits held out stimulus {@code id} with the rest of {@code group}, which is then resampled as a
     * unit.
     */
    public void setGroup(String id, String group) {
        groups.put(id, group);
    }

    /** The models, in insertion order. */
    public List<String> getModels() {
        return latest.keySet().stream().map(NetworkId::model).distinct().toList();
    }

    /** A model's score at each of its layers at the end of training, as a mean over its seeds. */
    public Map<String, Double> computeScoresByLayer(String model) {
        Map<String, List<Double>> scores = new LinkedHashMap<>();
        getFinalNetworks(model)
                .forEach(network -> getLayers(network)
                        .byName
                        .forEach((layer, splits) -> scores.computeIfAbsent(layer, key -> new ArrayList<>())
                                .add(Correlations.computeMean(splits.values().stream()
                                        .mapToDouble(HeldOutMoments::computeScore)
                                        .toArray()))));
        Map<String, Double> means = new LinkedHashMap<>();
        scores.forEach((layer, seeds) -> means.put(
                layer,
                Correlations.computeMean(seeds.stream().mapToDouble(r -> r).toArray())));
        return means;
    }

    /**
     * The score of each seed of {@code model} at its chosen layer, by training step. Networks without a step are
     * omitted.
     */
    public SortedMap<Integer, List<Double>> computeScoresByStep(String model) {
        SortedMap<Integer, List<Double>> scores = new TreeMap<>();
        networks.forEach((network, layers) -> {
            if (network.model().equals(model) && network.step() != null) {
                scores.computeIfAbsent(network.step(), step -> new ArrayList<>())
                        .add(Correlations.computeMean(layers.computeChosenScores()));
            }
        });
        return scores;
    }

    /** The layer chosen most often, over splits and seeds; on a tie, the first of them to be chosen. */
    public String getModalLayer(String model) {
        Map<String, Integer> selectionCounts = new LinkedHashMap<>();
        getFinalNetworks(model)
                .flatMap(network -> getLayers(network).chosen.values().stream())
                .forEach(layer -> selectionCounts.merge(layer, 1, Integer::sum));
        return selectionCounts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    /** Each model's scores at the end of training, under the same bootstrap draws of the stimuli. */
    public Map<String, ScoreReplicates> resample(int drawCount, Progress progress) {
        List<NetworkId> finalNetworks =
                getModels().stream().flatMap(this::getFinalNetworks).toList();
        finalNetworks.forEach(network -> checkSameSplits(network, finalNetworks.get(0)));
        // Draws are indexed by sorted id, so the result does not depend on row order.
        Map<String, Integer> ranks = new HashMap<>();
        Map<String, Integer> groupIndices = new HashMap<>();
        int[] stimulusGroups = new int[stimulusIndices.size()];
        for (String id : new TreeSet<>(stimulusIndices.keySet())) {
            stimulusGroups[ranks.size()] =
                    groupIndices.computeIfAbsent(groups.getOrDefault(id, id), group -> groupIndices.size());
            ranks.put(id, ranks.size());
        }
        BootstrapSamples resamples = new BootstrapSamples(stimulusGroups, drawCount, RESAMPLING_SEED);
        List<ScoreReplicates.SeedScores> seeds = ParallelExecutor.map(finalNetworks.size(), i -> {
            progress.report((double) i / finalNetworks.size(), "resampling " + region);
            return resample(finalNetworks.get(i), resamples, ranks, drawCount);
        });
        Map<String, ScoreReplicates> models = new LinkedHashMap<>();
        for (String model : getModels()) {
            models.put(
                    model,
                    new ScoreReplicates(getFinalNetworks(model)
                            .map(network -> seeds.get(finalNetworks.indexOf(network)))
                            .toList()));
        }
        return models;
    }

    private ScoreReplicates.SeedScores resample(
            NetworkId network, BootstrapSamples resamples, Map<String, Integer> ranks, int drawCount) {
        LayerPredictions layers = getLayers(network);
        List<double[]> splits = new ArrayList<>();
        for (int split : layers.chosen.keySet()) {
            SortedMap<String, float[]> rows = Objects.requireNonNull(layers.predicted.get(split));
            splits.add(resamples.computeScores(
                    rows.keySet().stream().mapToInt(ranks::get).toArray(),
                    toMatrix(rows.values().stream()),
                    toMatrix(rows.keySet().stream().map(stimulusIndices::get).map(measured::get))));
        }
        double[] means = new double[drawCount];
        Arrays.setAll(
                means,
                draw -> Correlations.computeMean(
                        splits.stream().mapToDouble(scores -> scores[draw]).toArray()));
        return new ScoreReplicates.SeedScores(
                network.seed(), Correlations.computeMean(layers.computeChosenScores()), means);
    }

    private int registerStimulus(String id, float[] predicted, float[] responses) {
        int index = stimulusIndices.computeIfAbsent(id, key -> {
            measured.add(responses);
            return measured.size() - 1;
        });
        int neuroidCount = measured.get(0).length;
        if (!Arrays.equals(measured.get(index), responses)
                || responses.length != neuroidCount
                || predicted.length != neuroidCount) {
            throw new InputException("The predictions of " + region + " were made for different recordings, as seen at"
                    + " stimulus '" + id + "'. Score all models on the same recordings.");
        }
        return index;
    }

    private LayerPredictions registerNetwork(NetworkId network) {
        NetworkId previous = latest.get(withoutStep(network));
        if (previous == null || previous.getStepOrMinValue() < network.getStepOrMinValue()) {
            latest.put(withoutStep(network), network);
            if (previous != null) {
                getLayers(previous).predicted.clear();
            }
        }
        return new LayerPredictions();
    }

    private void checkSameSplits(NetworkId network, NetworkId first) {
        if (getLayers(network).chosen.isEmpty()) {
            throw new InputException("No row of " + network + " in " + region
                    + " is marked as chosen. Keep the rows of its chosen layer.");
        }
        if (!getTestSets(network).equals(getTestSets(first))) {
            throw new InputException("In " + region + ", " + network + " and " + first + " were tested on different"
                    + " stimuli. Score all models on the same stimuli with the same splits, and keep all their rows."
                    + " If stimuli have copies, score the models in one Neural Predictivity node.");
        }
    }

    private List<BitSet> getTestSets(NetworkId network) {
        LayerPredictions layers = getLayers(network);
        return layers.chosen.keySet().stream()
                .map(split -> layers.getChosenMoments(split).getStimuli())
                .toList();
    }

    /** Each seed of a model at the end of its training, by seed. */
    private Stream<NetworkId> getFinalNetworks(String model) {
        return latest.values().stream()
                .filter(network -> network.model().equals(model))
                .sorted(Comparator.comparing(NetworkId::seed, Comparator.nullsFirst(Integer::compare)));
    }

    private LayerPredictions getLayers(NetworkId network) {
        return Objects.requireNonNull(networks.get(network));
    }

    private static NetworkId withoutStep(NetworkId network) {
        return new NetworkId(network.model(), network.seed(), null);
    }

    private static Matrix toMatrix(Stream<float[]> rows) {
        return Matrix.of(rows.map(row -> {
                    double[] values = new double[row.length];
                    Arrays.setAll(values, j -> row[j]);
                    return values;
                })
                .toArray(double[][]::new));
    }
}
