package org.ventral.neuro.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiesTest {
    private static final int STIMULUS_COUNT = 200;
    private static final int IMAGE_COUNT = 80;
    private static final Splitter SPLITTER = new Splitter(10, 0.8, 1);
    private static final CopyGroups COPIES = CopyGroups.of(createLabels(i -> "image" + i % IMAGE_COUNT));

    private static List<String> createLabels(IntFunction<String> getLabel) {
        return IntStream.range(0, STIMULUS_COUNT).mapToObj(getLabel).toList();
    }

    private static float[] drawVector(int seed) {
        Random random = new Random(seed);
        float[] vector = new float[8];
        IntStream.range(0, vector.length).forEach(j -> vector[j] = random.nextFloat());
        return vector;
    }

    private static CopyGroups detectCopies(List<IntFunction<float[]>> layers) {
        CopyDetector detector = new CopyDetector(STIMULUS_COUNT);
        layers.forEach(
                layer -> IntStream.range(0, STIMULUS_COUNT).forEach(i -> detector.addVector(layer, i, layer.apply(i))));
        return detector.findCopies();
    }

    @ParameterizedTest
    @CsvSource({"8, 4, true", "8, 32, false", "64, 32, true"})
    void equalVectorsAreCopiesOnlyWithEnoughDistinctiveElements(int length, int minDistinctiveCount, boolean isCopy) {
        CopyDetector detector = new CopyDetector(4, minDistinctiveCount);
        List<Integer> seeds = List.of(1, 2, 1, 3);
        for (int stimulus = 0; stimulus < seeds.size(); stimulus++) {
            Random random = new Random(seeds.get(stimulus));
            float[] vector = new float[length];
            IntStream.range(0, length).forEach(i -> vector[i] = random.nextFloat());
            detector.addVector("layer", stimulus, vector);
        }

        assertThat(detector.findCopies())
                .usingRecursiveComparison()
                .isEqualTo(CopyGroups.of(isCopy ? seeds : List.of(1, 2, 3, 4)));
    }

    @Test
    void noSplitOrFoldHasCopiesOnBothSides() {
        for (SplitDesign design : List.of(
                SplitDesign.createRandom(SPLITTER, COPIES),
                SplitDesign.createStratified(SPLITTER, createLabels(i -> "class" + i % 3), COPIES),
                SplitDesign.createGrouped(SPLITTER, createLabels(i -> "object" + i / 2), COPIES),
                SplitDesign.createFixed(createLabels(i -> i < 20 ? "test" : "train"), COPIES, 1))) {
            assertThat(design.createFolds(design.splits().getFirst())).isNotEmpty();
            assertThat(design.splits().stream()
                            .flatMap(split -> Stream.concat(Stream.of(split), design.createFolds(split).stream())))
                    .allSatisfy(split -> assertThat(IntStream.of(split.train()).map(i -> i % IMAGE_COUNT))
                            .doesNotContainAnyElementsOf(IntStream.of(split.test())
                                    .mapToObj(i -> i % IMAGE_COUNT)
                                    .toList()));
            assertThat(design.groups()[3]).isEqualTo(design.groups()[3 + IMAGE_COUNT]);
        }
    }

    @Test
    void splitsWithoutCopiesAreScikitLearns() {
        CopyGroups none = CopyGroups.none(STIMULUS_COUNT);
        List<String> labels = createLabels(i -> "class" + i % 20);

        assertThat(SplitDesign.createRandom(SPLITTER, none).splits()).isEqualTo(SPLITTER.splitRandomly(STIMULUS_COUNT));
        assertThat(SplitDesign.createStratified(SPLITTER, labels, none).splits())
                .isEqualTo(SPLITTER.splitStratified(labels));
        assertThat(SplitDesign.createGrouped(SPLITTER, labels, none).splits()).isEqualTo(SPLITTER.splitGrouped(labels));
    }

    @Test
    void vectorsThatAreEqualInEveryLayerAreCopies() {
        IntFunction<float[]> copied = i -> drawVector(i % IMAGE_COUNT);

        assertThat(detectCopies(List.of(copied, _ -> new float[3])).getGroups()).isEqualTo(COPIES.getGroups());
        assertThat(detectCopies(List.of(copied, CopiesTest::drawVector)).isEmpty())
                .isTrue();
    }

    @Test
    void deadTinyAndOneHotLayersMergeNoStimuli() {
        IntFunction<float[]> oneHot = i -> {
            float[] vector = new float[10];
            vector[i % 10] = 1;
            return vector;
        };
        IntFunction<float[]> biasOnly = _ -> drawVector(0);
        IntFunction<float[]> tiny = i -> new float[] {i % 2, i % 3, i % 5};
        IntFunction<float[]> partlyDead = i -> i < 30 ? new float[8] : drawVector(i);

        assertThat(Stream.of(List.of(oneHot), List.of(biasOnly), List.of(tiny, biasOnly), List.of(partlyDead)))
                .map(CopiesTest::detectCopies)
                .allMatch(CopyGroups::isEmpty);
    }
}
