package org.ventral.neuro.split;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds copies from the stimuli's vectors. Stimuli are copies if their vectors are equal in every layer, and in at
 * least one layer that cannot be a coincidence: the vector is neither tiny nor nearly constant, as a one-hot code or
 * the output of dead units is, and at most half of the stimuli have it.
 */
public final class CopyDetector {
    /** How many elements of a distinctive vector differ from its mode. */
    public static final int MIN_DISTINCTIVE_FEATURES = 4;
    /** The same for a network's layer, which can be blind to the difference between two images if it is narrow. */
    public static final int MIN_DISTINCTIVE_ACTIVATIONS = 32;

    private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

    private final int stimulusCount;
    private final int minDistinctiveCount;
    private final Map<Object, LayerHashes> layers = new HashMap<>();

    /** {@code hashes} and {@code distinctive} are indexed by stimulus; {@code counts} by hash. */
    private record LayerHashes(long[] hashes, BitSet distinctive, Map<Long, Integer> counts) {}

    private boolean allDistinct;

    public CopyDetector(int stimulusCount) {
        this(stimulusCount, MIN_DISTINCTIVE_FEATURES);
    }

    public CopyDetector(int stimulusCount, int minDistinctiveCount) {
        this.stimulusCount = stimulusCount;
        this.minDistinctiveCount = minDistinctiveCount;
    }

    /** Adds one stimulus's vector in the layer that {@code layerKey} identifies. */
    public void addVector(Object layerKey, int stimulus, float[] vector) {
        LayerHashes layer = layers.computeIfAbsent(
                layerKey, key -> new LayerHashes(new long[stimulusCount], new BitSet(), new HashMap<>()));
        layer.hashes[stimulus] = computeHash(vector);
        layer.distinctive.set(stimulus, isDistinctive(vector));
        layer.counts.merge(layer.hashes[stimulus], 1, Integer::sum);
        allDistinct |= layer.counts.size() == stimulusCount;
    }

    /** Whether a layer has distinguished all stimuli, so that further vectors cannot change the result. */
    public boolean areAllDistinct() {
        return allDistinct;
    }

    public CopyGroups findCopies() {
        return CopyGroups.of(
                IntStream.range(0, stimulusCount).mapToObj(this::getKey).toList());
    }

    /** The stimulus's hash in every layer, or its own index if no layer is evidence of a copy. */
    private Object getKey(int stimulus) {
        List<Long> hashes = new ArrayList<>();
        boolean hasEvidence = false;
        for (LayerHashes layer : layers.values()) {
            hashes.add(layer.hashes[stimulus]);
            hasEvidence |= layer.distinctive.get(stimulus)
                    && 2 * layer.counts.getOrDefault(layer.hashes[stimulus], 0) <= stimulusCount;
        }
        return hasEvidence ? hashes : stimulus;
    }

    private static long computeHash(float[] vector) {
        long hash = vector.length;
        for (float value : vector) {
            // Adding 0 converts -0 to 0.
            hash = Long.rotateLeft((hash ^ Float.floatToIntBits(value + 0f)) * HASH_MULTIPLIER, Integer.SIZE);
        }
        return hash;
    }

    /** A value from which fewer than n elements differ is among the first n, so only those are candidates. */
    private boolean isDistinctive(float[] vector) {
        for (int candidate = 0; candidate < Math.min(vector.length, minDistinctiveCount); candidate++) {
            int differentCount = 0;
            for (int i = 0; i < vector.length && differentCount < minDistinctiveCount; i++) {
                differentCount += vector[i] == vector[candidate] ? 0 : 1;
            }
            if (differentCount < minDistinctiveCount) {
                return false;
            }
        }
        return true;
    }
}
