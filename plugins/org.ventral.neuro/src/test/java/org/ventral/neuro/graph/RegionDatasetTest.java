package org.ventral.neuro.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.Progress;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;

class RegionDatasetTest {
    @Test
    void noSplitHasCopiesOnBothSides() {
        Recordings recordings = PlantedGraphData.of(PlantedGraphData.CouplingModel.SHARED, new int[] {6, 6}, 1, 200, 1)
                .recordings();
        List<Integer> images = IntStream.range(0, 200).mapToObj(i -> i % 73).toList();

        RegionDataset regions = new RegionDataset(recordings, CopyGroups.of(images), 2, 0, Progress.NONE);

        List<Integer> shuffled = regions.getStimuli().stream()
                .map(id -> images.get(recordings.stimuli().indexOf(id)))
                .toList();
        assertThat(shuffled.subList(regions.getTrainingCount(), 200))
                .hasSizeBetween(30, 50)
                .doesNotContainAnyElementsOf(shuffled.subList(0, regions.getTrainingCount()));
        assertThat(regions.getRestartSplit(0, 5).train())
                .isEqualTo(IntStream.range(0, regions.getFitCount()).toArray());
        for (int restart = 0; restart < 5; restart++) {
            Split split = regions.getRestartSplit(restart, 5);
            assertThat(split.train().length + split.test().length).isEqualTo(regions.getTrainingCount());
            assertThat(IntStream.of(split.train()).mapToObj(shuffled::get))
                    .doesNotContainAnyElementsOf(
                            IntStream.of(split.test()).mapToObj(shuffled::get).toList());
        }
    }
}
