package org.ventral.nodes.brain;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ventral.core.Progress;
import org.ventral.neuro.banded.BandSearch;
import org.ventral.neuro.banded.BandedRegression;
import org.ventral.neuro.banded.ExplainedVariance;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;

/** Collects every layer as a feature space, and then fits all regions. */
final class BandedRidgeRun implements Consumer<ActivationTable.LayerActivations> {
    record RegionResult(RegionResponses region, SplitDesign design, ExplainedVariance variance) {}

    /** Regions with the same stimuli. */
    private record RegionGroup(SplitDesign design, List<RegionResponses> regions) {}

    private final MatchedRecordings recordings;
    private final BandedRegression regression;
    private final Map<IntBuffer, RegionGroup> groups = new LinkedHashMap<>();
    private final List<LayerId> layers = new ArrayList<>();
    private boolean simulated;

    BandedRidgeRun(MatchedRecordings recordings, SplitStrategy splits, CopyGroups copies, BandedRegression regression) {
        this.recordings = recordings;
        this.regression = regression;
        for (RegionResponses region : recordings.getRegions()) {
            groups.computeIfAbsent(
                            IntBuffer.wrap(region.stimuli()),
                            key -> new RegionGroup(
                                    splits.createDesign(recordings, region, copies.select(region.stimuli())),
                                    new ArrayList<>()))
                    .regions
                    .add(region);
        }
    }

    @Override
    public void accept(ActivationTable.LayerActivations activations) {
        regression.addFeatureSpace(activations.features(), activations.progress());
        layers.add(activations.layer());
        simulated |= activations.simulated();
    }

    MatchedRecordings getRecordings() {
        return recordings;
    }

    FeatureSpaces getSpaces() {
        return new FeatureSpaces(layers);
    }

    boolean hasSimulatedActivations() {
        return simulated;
    }

    List<RegionResult> evaluate(BandSearch search, Progress progress) {
        List<RegionResult> results = new ArrayList<>();
        double regionCount = recordings.getRegions().size();
        for (RegionGroup group : groups.values()) {
            List<ExplainedVariance> variances = regression.evaluate(
                    search,
                    group.regions.get(0).stimuli(),
                    group.regions.stream().map(RegionResponses::means).toList(),
                    group.design,
                    progress.createSubrange(
                            results.size() / regionCount, (results.size() + group.regions.size()) / regionCount));
            for (int i = 0; i < variances.size(); i++) {
                results.add(new RegionResult(group.regions.get(i), group.design, variances.get(i)));
            }
        }
        return results;
    }
}
