package org.ventral.neuro.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.neuro.Fixtures;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.recordings.Trial;

/** Responses have a signal variance of 1 and a noise variance of 2, so a mean of n has reliability 1 / (1 + 2 / n). */
class NoiseCeilingTest {
    private static final int STIMULUS_COUNT = 1000;
    private static final int[] NEUROIDS = IntStream.range(0, 21).toArray();

    private static List<List<Trial>> simulateTrials(IntUnaryOperator getRepeatCount) {
        Random random = new Random(1);
        return IntStream.range(0, STIMULUS_COUNT)
                .mapToObj(stimulus -> {
                    double[] signal = IntStream.of(NEUROIDS)
                            .mapToDouble(_ -> random.nextGaussian())
                            .toArray();
                    return IntStream.range(0, getRepeatCount.applyAsInt(stimulus))
                            .mapToObj(repetition -> new Trial(
                                    repetition,
                                    Arrays.stream(signal)
                                            .map(mean -> random.nextGaussian(mean, Math.sqrt(2)))
                                            .toArray()))
                            .toList();
                })
                .toList();
    }

    private static NoiseCeiling computeCeiling(List<List<Trial>> scoredTrials, List<List<Trial>> allTrials) {
        return NoiseCeiling.of(Fixtures.storeTrials(scoredTrials), Fixtures.storeTrials(allTrials), NEUROIDS);
    }

    @ParameterizedTest
    @CsvSource({"1, 12, NOISE_VARIANCE", "2, 30, NOISE_VARIANCE", "4, 4, SPLIT_HALF", "6, 8, SPLIT_HALF"})
    void theCeilingFollowsTheRepeatCountsOfAllScoredStimuli(
            int commonCount, int rareCount, NoiseCeiling.Estimator expected) {
        List<List<Trial>> trials = simulateTrials(stimulus -> stimulus < 100 ? rareCount : commonCount);

        NoiseCeiling ceiling = computeCeiling(trials, trials);

        assertThat(ceiling.estimator()).isEqualTo(expected);
        assertThat(ceiling.getValue()).isCloseTo(1 / (1 + 2 * (0.9 / commonCount + 0.1 / rareCount)), within(0.03));
    }

    @ParameterizedTest
    @CsvSource({"2, 30", "1, 12", "10, 1"})
    void aFixedTestSetHasTheCeilingOfItsOwnRepeatCount(int trainingCount, int testCount) {
        List<List<Trial>> trials = simulateTrials(stimulus -> stimulus < 500 ? testCount : trainingCount);

        assertThat(computeCeiling(trials.subList(0, 500), trials).getValue())
                .isCloseTo(1 / (1 + 2.0 / testCount), within(0.03));
    }

    @Test
    void repetitionNumbersThatStimuliDoNotShareGiveTheSameCeiling() {
        Random random = new Random(2);
        List<List<Trial>> trials = simulateTrials(_ -> 3);
        List<List<Trial>> byTrialNumber = trials.stream()
                .map(stimulusTrials -> stimulusTrials.stream()
                        .map(trial -> new Trial(random.nextInt(), trial.responses()))
                        .toList())
                .toList();
        List<List<Trial>> allZero = trials.stream()
                .map(stimulusTrials -> stimulusTrials.stream()
                        .map(trial -> new Trial(0, trial.responses()))
                        .toList())
                .toList();

        assertThat(computeCeiling(byTrialNumber, byTrialNumber).getValue())
                .isCloseTo(0.6, within(0.02))
                .isEqualTo(computeCeiling(allZero, allZero).getValue());
    }

    /** So many trials and neuroids are read in several blocks. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aNeuroidsCeilingDoesNotDependOnItsBlock(int rareCount) {
        List<List<Trial>> trials = simulateTrials(stimulus -> stimulus < 100 ? rareCount : 4);
        int[] repeated = IntStream.range(0, 1200).map(j -> j % NEUROIDS.length).toArray();
        List<List<StoredTrial>> wide = Fixtures.storeTrials(trials.stream()
                .map(stimulusTrials -> stimulusTrials.stream()
                        .map(trial -> new Trial(trial.repetition(), Trial.computeMean(List.of(trial), repeated)))
                        .toList())
                .toList());
        NoiseCeiling expected = computeCeiling(trials, trials);

        NoiseCeiling actual =
                NoiseCeiling.of(wide, wide, IntStream.range(0, repeated.length).toArray());

        assertThat(actual.estimator()).isEqualTo(expected.estimator());
        assertThat(IntStream.range(0, repeated.length)
                        .mapToDouble(actual::getReliability)
                        .toArray())
                .containsExactly(IntStream.of(repeated)
                        .mapToDouble(expected::getReliability)
                        .toArray());
    }

    @Test
    void aFewRepeatedTrialsGiveNoCeiling() {
        List<List<Trial>> trials = simulateTrials(stimulus -> stimulus < 4 ? 2 : 1);

        assertThat(computeCeiling(trials, trials).getValue()).isNaN();
    }
}
