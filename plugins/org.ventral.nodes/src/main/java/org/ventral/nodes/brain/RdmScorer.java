package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.HeapLimit;
import org.ventral.core.Progress;
import org.ventral.neuro.similarity.Distance;
import org.ventral.neuro.similarity.Rdm;
import org.ventral.neuro.similarity.RdmBootstrap;
import org.ventral.neuro.similarity.RdmScores;
import org.ventral.neuro.similarity.RepresentationalGeometry;
import org.ventral.neuro.split.CopyGroups;

/** Retains the RDM of every layer, and then evaluates all of them on the same bootstrap samples. */
final class RdmScorer implements Consumer<ActivationTable.LayerActivations> {
    /** An RDM's values and its sorted pairs, and its ranks in a sample on each of two threads. */
    private static final int BYTES_PER_PAIR = 24;

    /** @param constantPatternCount the number of stimuli whose correlation distances are undefined */
    record LayerRdm(LayerId layer, Rdm rdm, int featureCount, long constantPatternCount, boolean simulated) {}

    /** @param scores by index in {@link #getLayers} */
    record RegionScores(RegionRdms region, RdmScores scores) {}

    private final RdmSettings settings;
    private final int[] matched;
    private final List<RegionRdms> regions;
    private final List<LayerRdm> layers = new ArrayList<>();

    /** @param matched the indices in {@code source} of the stimuli that have activations */
    RdmScorer(RdmSource source, int[] matched, RdmSettings settings) {
        this.settings = settings;
        this.matched = matched;
        checkMemoryLimit(2);
        regions = source.loadRegions(matched);
    }

    @Override
    public void accept(ActivationTable.LayerActivations activations) {
        checkMemoryLimit(layers.size()
                + 1
                + regions.stream().mapToInt(region -> region.rdms().size()).sum());
        RepresentationalGeometry geometry = RepresentationalGeometry.of(activations.features(), activations.progress());
        layers.add(new LayerRdm(
                activations.layer(),
                settings.distance().computeRdm(geometry),
                geometry.featureCount(),
                settings.distance() == Distance.CORRELATION ? geometry.countConstantPatterns() : 0,
                activations.simulated()));
    }

    int[] getMatchedStimuli() {
        return matched;
    }

    List<LayerRdm> getLayers() {
        return layers;
    }

    /** The scores of each region, in the order of the source. Regions with the same stimuli share the layers' ranks. */
    List<RegionScores> evaluate(CopyGroups copies, Progress progress) {
        RdmBootstrap bootstrap =
                new RdmBootstrap(settings.metric(), settings.resample(), settings.sampleCount(), settings.seed());
        Collection<List<RegionRdms>> groups = regions.stream()
                .collect(Collectors.groupingBy(
                        region -> Arrays.toString(region.stimuli()), LinkedHashMap::new, Collectors.toList()))
                .values();
        Map<String, RdmScores> scoresByRegion = new LinkedHashMap<>();
        for (List<RegionRdms> group : groups) {
            int[] stimuli = group.get(0).stimuli();
            List<RdmScores> scores = bootstrap.evaluate(
                    layers.stream()
                            .map(layer -> stimuli.length == matched.length ? layer.rdm : layer.rdm.select(stimuli))
                            .toList(),
                    group.stream().map(RegionRdms::rdms).toList(),
                    copies.select(stimuli).getGroups(),
                    progress.createSubrange(
                            (double) scoresByRegion.size() / regions.size(),
                            (double) (scoresByRegion.size() + group.size()) / regions.size()));
            IntStream.range(0, group.size())
                    .forEach(i -> scoresByRegion.put(group.get(i).name(), scores.get(i)));
        }
        return regions.stream()
                .map(region -> new RegionScores(region, Objects.requireNonNull(scoresByRegion.get(region.name()))))
                .toList();
    }

    private void checkMemoryLimit(int rdmCount) {
        HeapLimit.checkAllocation(
                rdmCount + " RDMs of " + matched.length + " stimuli need",
                BYTES_PER_PAIR / 2.0 * matched.length * matched.length * rdmCount,
                0.75,
                "use fewer layers or stimuli");
    }
}
