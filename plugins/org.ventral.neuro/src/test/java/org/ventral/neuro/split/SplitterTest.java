package org.ventral.neuro.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.neuro.ReferenceCase;

class SplitterTest {
    private static final Splitter DEFAULT = new Splitter(10, 0.9, 1);

    private static List<String> createLabels(int stimuli, int classCount) {
        return IntStream.range(0, stimuli).mapToObj(i -> "" + i % classCount).toList();
    }

    private static String formatTestSets(List<Split> splits) {
        return splits.stream()
                .map(split -> IntStream.of(split.test()).mapToObj(i -> "" + i).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("|"));
    }

    private static List<String> selectLabels(int[] stimuli, List<String> labels) {
        return IntStream.of(stimuli).mapToObj(labels::get).toList();
    }

    @Test
    void drawsScikitLearnsTestSetsInTheirOrder() {
        assertThat(ReferenceCase.readRows("split_cases.csv")).hasSize(7).allSatisfy(row -> {
            Splitter splitter = new Splitter(10, Double.parseDouble(row[2]), Integer.parseInt(row[3]));
            List<String> labels = Arrays.asList(row[4].split(" "));
            assertThat(formatTestSets(
                            row[1].equals("1")
                                    ? splitter.splitStratified(labels)
                                    : splitter.splitRandomly(labels.size())))
                    .isEqualTo(row[5]);
        });
    }

    @Test
    void groupedSplitsAreThoseOfGroupShuffleSplit() {
        assertThat(formatTestSets(new Splitter(3, 0.75, 1).splitGrouped(createLabels(24, 12))))
                .isEqualTo("2 3 4 14 15 16|0 1 7 12 13 19|3 5 11 15 17 23");
    }

    @Test
    void foldsPartitionTheTrainingSetByGroup() {
        List<String> groups = createLabels(200, 20);
        SplitDesign design = SplitDesign.createGrouped(DEFAULT, groups, CopyGroups.none(groups.size()));

        for (Split split : design.splits()) {
            assertThat(design.createFolds(split)).hasSize(4).allSatisfy(fold -> {
                assertThat(IntStream.concat(IntStream.of(fold.train()), IntStream.of(fold.test()))
                                .toArray())
                        .containsExactlyInAnyOrder(split.train());
                assertThat(selectLabels(fold.test(), groups))
                        .doesNotContainAnyElementsOf(selectLabels(fold.train(), groups));
            });
        }
    }

    @Test
    void fixedSplitAcceptsCommonLabelSpellings() {
        assertThat(Splitter.splitByLabel(List.of("Train", "TEST", "false", "1")).test())
                .containsExactly(1, 3);
        assertThatThrownBy(() -> Splitter.splitByLabel(List.of("val"))).hasMessageContaining("holds 'val'");
    }

    @Test
    void impossibleSplitsAreRejected() {
        assertThatThrownBy(() -> DEFAULT.splitStratified(createLabels(99, 50)))
                .hasMessageContaining("Stratum '49' has only one stimulus");
        assertThatThrownBy(() -> DEFAULT.splitStratified(createLabels(100, 20)))
                .hasMessageContaining("cannot hold all 20 strata");
        assertThatThrownBy(() -> SplitDesign.createRandom(DEFAULT, CopyGroups.none(20)))
                .hasMessageContaining("2 for testing");
    }
}
