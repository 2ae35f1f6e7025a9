package org.ventral.neuro.split;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A partition of the stimuli into groups of copies: one image or feature vector under several ids. A group's first
 * stimulus is its original, and groups are numbered from 0 in the order of their originals.
 */
public final class CopyGroups {
    private final int[] groups;
    private final int[] originals;

    private CopyGroups(int[] groups, int[] originals) {
        this.groups = groups;
        this.originals = originals;
    }

    /** Stimuli with equal {@code keys} are copies. */
    public static CopyGroups of(List<?> keys) {
        Map<Object, Integer> groupByKey = new HashMap<>();
        IntStream.Builder originals = IntStream.builder();
        int[] groups = new int[keys.size()];
        for (int i = 0; i < groups.length; i++) {
            if (groupByKey.putIfAbsent(keys.get(i), groupByKey.size()) == null) {
                originals.add(i);
            }
            groups[i] = groupByKey.getOrDefault(keys.get(i), 0);
        }
        return new CopyGroups(groups, originals.build().toArray());
    }

    public static CopyGroups none(int stimulusCount) {
        return of(IntStream.range(0, stimulusCount).boxed().toList());
    }

    /** The group of each stimulus. */
    public int[] getGroups() {
        return groups.clone();
    }

    /** The number of stimuli in each group. */
    public int[] getGroupSizes() {
        int[] sizes = new int[originals.length];
        IntStream.of(groups).forEach(group -> sizes[group]++);
        return sizes;
    }

    public int getGroupCount() {
        return originals.length;
    }

    /** Whether every group has a single stimulus. */
    public boolean isEmpty() {
        return originals.length == groups.length;
    }

    /** The index of the first stimulus in the group of {@code stimulus}. */
    public int getOriginal(int stimulus) {
        return originals[groups[stimulus]];
    }

    /** The partition of the stimuli at {@code indices}, in that order. */
    public CopyGroups select(int[] indices) {
        return of(IntStream.of(indices).mapToObj(i -> groups[i]).toList());
    }

    /**
     * Merges the labels that a group of copies has, transitively. Each stimulus gets the label of the first stimulus
     * that it is connected to, so {@code labels} is unchanged if no group has two labels.
     */
    public List<String> mergeLabels(List<String> labels) {
        CopyGroups byLabel = of(labels);
        int[] parents =
                IntStream.range(0, groups.length).map(byLabel::getOriginal).toArray();
        for (int i = 0; i < parents.length; i++) {
            int root = findRoot(parents, i);
            int otherRoot = findRoot(parents, getOriginal(i));
            parents[Math.max(root, otherRoot)] = Math.min(root, otherRoot);
        }
        return IntStream.range(0, parents.length)
                .mapToObj(i -> labels.get(findRoot(parents, i)))
                .toList();
    }

    /** The label of each group's original. */
    List<String> selectOriginals(List<String> labels) {
        return IntStream.of(originals).mapToObj(labels::get).toList();
    }

    /** Converts splits of groups to splits of stimuli. Without copies they are returned as they are. */
    List<Split> expandSplits(List<Split> groupSplits) {
        return isEmpty()
                ? groupSplits
                : groupSplits.stream().map(split -> split.expandGroups(groups)).toList();
    }

    /** Removes the copies of test stimuli from the training set. */
    Split removeLeakage(Split split) {
        BitSet testGroups = new BitSet();
        IntStream.of(split.test()).forEach(i -> testGroups.set(groups[i]));
        return new Split(
                IntStream.of(split.train())
                        .filter(i -> !testGroups.get(groups[i]))
                        .toArray(),
                split.test());
    }

    private static int findRoot(int[] parents, int index) {
        int root = index;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}
