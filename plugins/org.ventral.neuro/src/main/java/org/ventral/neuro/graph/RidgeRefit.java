package org.ventral.neuro.graph;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;

/**
 * The common regression that evaluates every method's graph: ridge from the neighbours' components and hidden features
 * to each region's components. The penalty of each kind of feature is selected on the reward stimuli, so that the
 * hidden features add no variance to a linear edge and are available to a nonlinear one.
 */
final class RidgeRefit {
    private static final double EXCLUSION_PENALTY = 1e9;

    /** From this many regions, {@link FullGraphRidge} is faster than a factorisation for each. */
    private static final int MIN_SHARED_INVERSE_REGION_COUNT = 10;

    private static final List<Penalty> PENALTIES = List.of(
            new Penalty(10, EXCLUSION_PENALTY),
            new Penalty(100, EXCLUSION_PENALTY),
            new Penalty(10, 10),
            new Penalty(10, 200));

    private final RegionDataset regions;
    private final GraphObjective objective;
    private final Progress progress;
    private final Matrix features;
    private final Matrix targets;
    private final int width;
    private final Moments fitMoments;
    private final Moments rewardMoments;
    private final int[] rewardStimuli;
    private final Map<Neighborhood, PenaltyChoice> choices = new ConcurrentHashMap<>();

    /** The weights of the full graph by penalty, fitted to the fit stimuli and to all training stimuli. */
    private final Map<Penalty, Matrix> fullFitWeights = new ConcurrentHashMap<>();

    private final Map<Penalty, Matrix> fullTrainingWeights = new ConcurrentHashMap<>();

    private record Penalty(double linear, double nonlinear) {}

    private record Neighborhood(int target, BitSet sources) {}

    /** A penalty, with its correlation and its squared error (up to a constant) on the reward stimuli. */
    private record PenaltyChoice(Penalty penalty, double correlation, double error) {}

    /** Sums of products of the features with each other and with the targets. */
    private record Moments(Matrix gram, Matrix cross) {
        Moments select(int[] inputs, int[] outputs) {
            return new Moments(gram.select(inputs, inputs), cross.select(inputs, outputs));
        }
    }

    /** @param features stimuli x each region's hidden features and then components */
    RidgeRefit(RegionDataset regions, Matrix features, double edgeCost, Progress progress) {
        this.regions = regions;
        this.features = features;
        this.progress = progress;
        Matrix.checkMemoryLimit(
                (long) features.getColumnCount() * features.getColumnCount(), 8, regions.getRegionCount() + " regions");
        targets = regions.concatenateTargets();
        width = features.getColumnCount() / regions.getRegionCount();
        fitMoments = computeMoments(0, regions.getFitCount());
        rewardMoments = computeMoments(regions.getFitCount(), regions.getTrainingCount());
        rewardStimuli = IntStream.range(regions.getFitCount(), regions.getTrainingCount())
                .toArray();
        objective = GraphObjective.forStimulusCount(rewardStimuli.length, edgeCost);
    }

    /** Stimuli x the measured components of all regions. */
    Matrix getTargets() {
        return targets;
    }

    /** One region's term of the summed reward, with half the cost of each of its edges. */
    double computeReward(int target, BitSet sources) {
        return sources.isEmpty()
                ? 0
                : objective.computeReward(getPenaltyChoice(target, sources).correlation())
                        - objective.edgeCost() * sources.cardinality() / 2;
    }

    /** The mean over regions, on the reward stimuli. */
    double computeReward(UndirectedGraph graph) {
        return IntStream.range(0, regions.getRegionCount())
                        .mapToDouble(target -> computeReward(target, graph.getNeighbors(target)))
                        .sum()
                / regions.getRegionCount();
    }

    /** All stimuli x one region's components, as its neighbours predict them after a fit to all training stimuli. */
    Matrix predict(int target, BitSet sources) {
        Matrix predictions = Matrix.zeros(features.getRowCount(), regions.getComponentCount());
        if (usesSharedInverse(sources)) {
            Matrix weights = fullTrainingWeights.computeIfAbsent(
                    getPenaltyChoice(target, sources).penalty(),
                    penalty -> solveFullGraph(
                            new Moments(
                                    fitMoments.gram().copy().add(1, rewardMoments.gram()),
                                    fitMoments.cross().copy().add(1, rewardMoments.cross())),
                            penalty));
            predictions.setProduct(features, sliceTarget(weights, target).transpose());
        } else if (!sources.isEmpty()) {
            int[] inputs = getColumnIndices(sources.stream(), width);
            int[] outputs = getColumnIndices(IntStream.of(target), regions.getComponentCount());
            Moments trainingMoments = fitMoments.select(inputs, outputs);
            Moments validation = rewardMoments.select(inputs, outputs);
            trainingMoments.gram().add(1, validation.gram());
            trainingMoments.cross().add(1, validation.cross());
            Matrix weights =
                    solve(trainingMoments, getPenaltyChoice(target, sources).penalty());
            for (int from = 0; from < inputs.length; from += width) {
                predictions.addProduct(
                        1,
                        features.sliceColumns(inputs[from], inputs[from] + width),
                        weights.sliceRows(from, from + width));
            }
        }
        return predictions;
    }

    private PenaltyChoice getPenaltyChoice(int target, BitSet sources) {
        return choices.computeIfAbsent(new Neighborhood(target, sources), this::choosePenalty);
    }

    private PenaltyChoice choosePenalty(Neighborhood neighborhood) {
        progress.checkCancelled();
        int target = neighborhood.target();
        if (usesSharedInverse(neighborhood.sources())) {
            return choosePenalty(
                    target,
                    new Moments(
                            rewardMoments.gram(),
                            sliceTarget(rewardMoments.cross().transpose(), target)
                                    .transpose()),
                    penalty -> sliceTarget(
                            fullFitWeights.computeIfAbsent(penalty, key -> solveFullGraph(fitMoments, key)), target));
        }
        int[] inputs = getColumnIndices(neighborhood.sources().stream(), width);
        int[] outputs = getColumnIndices(IntStream.of(target), regions.getComponentCount());
        Moments fit = fitMoments.select(inputs, outputs);
        return choosePenalty(
                target,
                rewardMoments.select(inputs, outputs),
                penalty -> solve(fit, penalty).transpose());
    }

    /** @param solver returns the weights, components x features */
    private PenaltyChoice choosePenalty(int target, Moments validation, Function<Penalty, Matrix> solver) {
        double measured = regions.getComponents(target).getSumOfSquares(rewardStimuli);
        return PENALTIES.stream()
                .map(penalty -> {
                    Matrix weights = solver.apply(penalty);
                    double products = weights.dot(validation.cross().transpose());
                    double predicted = weights.dot(weights.multiply(validation.gram()));
                    return new PenaltyChoice(
                            penalty,
                            GraphObjective.computeCorrelation(products, predicted, measured),
                            predicted - 2 * products);
                })
                .min(Comparator.comparingDouble(PenaltyChoice::error))
                .orElseThrow();
    }

    private boolean usesSharedInverse(BitSet sources) {
        int regionCount = regions.getRegionCount();
        return regionCount >= MIN_SHARED_INVERSE_REGION_COUNT && sources.cardinality() == regionCount - 1;
    }

    private Matrix solveFullGraph(Moments moments, Penalty penalty) {
        double[] penalties = IntStream.range(0, features.getColumnCount())
                .mapToDouble(feature -> getPenalty(penalty, feature))
                .toArray();
        return FullGraphRidge.solve(
                moments.gram(), moments.cross(), penalties, EXCLUSION_PENALTY, regions.getRegionCount());
    }

    /** The rows of one region in a matrix that has a row for each component of every region. */
    private Matrix sliceTarget(Matrix rows, int target) {
        return rows.sliceRows(target * regions.getComponentCount(), (target + 1) * regions.getComponentCount());
    }

    private double getPenalty(Penalty penalty, int feature) {
        return feature % width < width - regions.getComponentCount() ? penalty.nonlinear() : penalty.linear();
    }

    /** Adds {@code penalty} to the diagonal in place and restores it afterwards, which saves a copy. */
    private Matrix solve(Moments moments, Penalty penalty) {
        Matrix gram = moments.gram();
        double[] diagonal = new double[gram.getRowCount()];
        for (int i = 0; i < diagonal.length; i++) {
            diagonal[i] = gram.get(i, i);
            gram.set(i, i, diagonal[i] + getPenalty(penalty, i));
        }
        Matrix weights = SymmetricSolver.solve(gram, 0, moments.cross());
        for (int i = 0; i < diagonal.length; i++) {
            gram.set(i, i, diagonal[i]);
        }
        return weights;
    }

    private Moments computeMoments(int from, int to) {
        Matrix inputs = features.sliceRows(from, to).transpose();
        return new Moments(inputs.computeGram(), inputs.multiply(targets.sliceRows(from, to)));
    }

    private static int[] getColumnIndices(IntStream blocks, int width) {
        return blocks.flatMap(block -> IntStream.range(block * width, (block + 1) * width))
                .toArray();
    }
}
