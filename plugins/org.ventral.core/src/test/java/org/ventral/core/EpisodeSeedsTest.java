package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EpisodeSeedsTest {
    @Property(seed = "1", tries = 200)
    void everyEvaluationSeedLiesBelowEveryTrainingSeed(
            @ForAll long trainingRun, @ForAll long evaluationRun, @ForAll int first, @ForAll int second) {
        assertThat(EpisodeSeeds.getEvaluationSeed(evaluationRun, first))
                .isNotNegative()
                .isLessThan(EpisodeSeeds.getTrainingSeed(trainingRun, second));
    }

    @Property(seed = "1", tries = 200)
    void neighbouringRunsAreNotShiftedCopies(@ForAll int seed) {
        assertThat(Math.abs(EpisodeSeeds.getEvaluationSeed(seed, 1) - EpisodeSeeds.getEvaluationSeed(seed + 1L, 1)))
                .isGreaterThan(100);
    }
}
