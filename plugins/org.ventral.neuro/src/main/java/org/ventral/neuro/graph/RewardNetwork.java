package org.ventral.neuro.graph;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Predicts each region's response to a stimulus as a sum over its neighbours in the graph, each of which contributes a
 * function of its own response. A region's prediction never depends on its own response.
 */
final class RewardNetwork {
    /** The reward stimuli are processed in blocks of this size, which fit the CPU cache. */
    private static final int STIMULUS_BLOCK_SIZE = 64;

    /**
     * The curvature of the loss grows with the number of regions that share a signal, so the learning rate is capped at
     * this value divided by the size of the largest neighbourhood.
     */
    private static final double MAX_RATE_TIMES_NEIGHBORHOOD_SIZE = 0.25;

    /** Ridge penalties. That on the hidden units' readout is larger, so that a linear edge is fitted linearly. */
    private static final double PENALTY = 10;

    private static final double NONLINEAR_PENALTY = 100;

    private final RegionDataset regions;
    private final CandidatePairs candidates;
    private final List<RegionEncoder> encoders;
    private final RegionEncoder.WeightDecay decay;
    private final double learningRate;
    private final RegionEncoder.ForwardPass[] passes;
    private final FloatMatrix[] outputs;

    /** @param fitStimuli the stimuli that the network will be trained on */
    RewardNetwork(
            RegionDataset regions,
            CandidatePairs candidates,
            int[] fitStimuli,
            GraphTrainingConfig config,
            RandomGenerator random) {
        this.regions = regions;
        this.candidates = candidates;
        encoders = IntStream.range(0, regions.getRegionCount())
                .mapToObj(region -> {
                    RegionEncoder encoder = new RegionEncoder(
                            regions.getComponentCount(), config.hiddenUnitCount(), getOutputCount(region), random);
                    encoder.initializeMeans(regions.getComponents(region).getInputs(fitStimuli));
                    return encoder;
                })
                .toList();
        decay = new RegionEncoder.WeightDecay(
                PENALTY / fitStimuli.length, NONLINEAR_PENALTY / fitStimuli.length, PENALTY / fitStimuli.length);
        learningRate =
                Math.min(config.learningRate(), MAX_RATE_TIMES_NEIGHBORHOOD_SIZE / candidates.getMaxNeighborhoodSize());
        passes = new RegionEncoder.ForwardPass[regions.getRegionCount()];
        outputs = new FloatMatrix[regions.getRegionCount()];
        Arrays.setAll(outputs, region -> FloatMatrix.zeros(getOutputCount(region), config.batchSize()));
    }

    /** Features x stimuli: the predictors that {@code region} provides to the others, hidden units first. */
    FloatMatrix computeFeatures(int region, int[] stimuli) {
        return encoders.get(region)
                .forward(regions.getComponents(region).getInputs(stimuli))
                .features();
    }

    /**
     * One SGD step on a batch. Each edge's gradient uses the error with that edge present and the others weighted by
     * their frequencies. A rejected edge therefore keeps training, and can be selected later.
     *
     * @param edgeFrequencies the fraction of the sampled graphs that have each candidate
     * @return the mean squared error of the standardised neuroids, averaged over regions
     */
    double trainBatch(int[] stimuli, float[] edgeFrequencies) {
        int regionCount = regions.getRegionCount();
        int blockSize = regions.getComponentCount() * stimuli.length;
        float[][] errors = new float[regionCount][blockSize];
        for (int source = 0; source < regionCount; source++) {
            forward(source, stimuli, outputs[source]);
            int[] targets = candidates.getNeighborhood(source);
            for (int slot = 0; slot < targets.length; slot++) {
                if (targets[slot] != source) {
                    float frequency = edgeFrequencies[candidates.getCandidateIndices(source)[slot]];
                    addScaled(frequency, outputs[source].values(), slot * blockSize, errors[targets[slot]]);
                }
            }
        }
        double loss = 0;
        for (int target = 0; target < regionCount; target++) {
            PrincipalComponents region = regions.getComponents(target);
            double change = subtractTargets(region.getTargets(stimuli).values(), errors[target]);
            loss += region.getErrorScale() * (region.getSumOfSquares(stimuli) + change);
        }
        for (int source = 0; source < regionCount; source++) {
            float[] sourceOutputs = outputs[source].values();
            int[] targets = candidates.getNeighborhood(source);
            for (int slot = 0; slot < targets.length; slot++) {
                if (targets[slot] == source) {
                    Arrays.fill(sourceOutputs, slot * blockSize, (slot + 1) * blockSize, 0);
                } else {
                    float frequency = edgeFrequencies[candidates.getCandidateIndices(source)[slot]];
                    computeEdgeErrors(1 - frequency, sourceOutputs, slot * blockSize, errors[targets[slot]]);
                }
            }
            encoders.get(source).applyGradients(passes[source], outputs[source], learningRate, decay);
        }
        return loss / (regionCount * stimuli.length);
    }

    /** The sufficient statistics for scoring any graph on {@code stimuli} at the current weights. */
    RewardTable createRewardTable(int[] stimuli, GraphObjective objective) {
        int regionCount = regions.getRegionCount();
        FloatMatrix[] products = new FloatMatrix[regionCount];
        Arrays.setAll(products, target -> {
            int size = candidates.getNeighborhood(target).length;
            return FloatMatrix.zeros(size, size);
        });
        FloatMatrix[] contributions = new FloatMatrix[regionCount];
        FloatMatrix buffer = FloatMatrix.zeros(0, 0);
        for (int from = 0; from < stimuli.length; from += STIMULUS_BLOCK_SIZE) {
            int[] blockStimuli =
                    Arrays.copyOfRange(stimuli, from, Math.min(stimuli.length, from + STIMULUS_BLOCK_SIZE));
            int blockSize = regions.getComponentCount() * blockStimuli.length;
            if (buffer.columnCount() != blockSize) {
                buffer = FloatMatrix.zeros(candidates.getMaxNeighborhoodSize(), blockSize);
                Arrays.setAll(contributions, source -> FloatMatrix.zeros(getOutputCount(source), blockStimuli.length));
            }
            for (int source = 0; source < regionCount; source++) {
                forward(source, blockStimuli, contributions[source]);
            }
            for (int target = 0; target < regionCount; target++) {
                int[] sources = candidates.getNeighborhood(target);
                FloatMatrix stack = buffer.sliceFirstRows(sources.length);
                for (int slot = 0; slot < sources.length; slot++) {
                    boolean isTarget = sources[slot] == target;
                    System.arraycopy(
                            (isTarget
                                            ? regions.getComponents(target).getTargets(blockStimuli)
                                            : contributions[sources[slot]])
                                    .values(),
                            isTarget ? 0 : candidates.findSlot(sources[slot], target) * blockSize,
                            stack.values(),
                            slot * blockSize,
                            blockSize);
                }
                products[target].accumulateProduct(1, 1, stack, stack.transpose());
            }
        }
        double[] squares = new double[regionCount];
        Arrays.setAll(squares, target -> regions.getComponents(target).getSumOfSquares(stimuli));
        return new RewardTable(candidates, products, squares, objective);
    }

    /** The components of each slot in the neighbourhood of {@code source}. */
    private int getOutputCount(int source) {
        return candidates.getNeighborhood(source).length * regions.getComponentCount();
    }

    private void forward(int source, int[] stimuli, FloatMatrix destination) {
        passes[source] =
                encoders.get(source).forward(regions.getComponents(source).getInputs(stimuli));
        encoders.get(source).computeOutputs(passes[source], destination);
    }

    private static void addScaled(float frequency, float[] contributions, int offset, float[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += frequency * contributions[offset + i];
        }
    }

    /**
     * Converts {@code predictions} to errors in place, and returns their squared error minus that of predicting zero.
     */
    private static float subtractTargets(float[] targets, float[] predictions) {
        float change = 0;
        for (int i = 0; i < targets.length; i++) {
            float predicted = predictions[i];
            change += predicted * (predicted - 2 * targets[i]);
            predictions[i] = predicted - targets[i];
        }
        return change;
    }

    /** Overwrites the edge's contribution at {@code offset} with the error that would result if the edge were always present. */
    private static void computeEdgeErrors(float absenceFrequency, float[] contributions, int offset, float[] errors) {
        for (int i = 0; i < errors.length; i++) {
            contributions[offset + i] = errors[i] + absenceFrequency * contributions[offset + i];
        }
    }
}
