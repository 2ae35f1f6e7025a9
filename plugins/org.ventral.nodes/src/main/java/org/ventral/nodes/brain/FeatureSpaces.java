package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.VarianceSchemas.VarianceComponent;
import org.ventral.neuro.banded.ExplainedVariance;

/**
 * The layers of a banded ridge regression, and the groups between which its variance is partitioned: two or three
 * models, or else two or three layers of a single model. Otherwise all layers form one group.
 */
record FeatureSpaces(List<LayerId> layers) {
    private static final int MAX_GROUP_COUNT = 3;

    /** A row of the results. {@code model} and {@code layer} are null where it covers all. */
    record LabelledComponent(
            VarianceComponent kind,
            @Nullable String model,
            @Nullable String layer,
            Function<ExplainedVariance, ExplainedVariance.Component> selector) {}

    /** The group of each layer. */
    int[] getGroups() {
        List<LayerId.ModelId> models = listModels();
        return IntStream.range(0, layers.size())
                .map(space -> getGroupCount() == 1
                        ? 0
                        : models.size() == 1
                                ? space
                                : models.indexOf(layers.get(space).model()))
                .toArray();
    }

    int getGroupCount() {
        int count = listModels().size() == 1 ? layers.size() : listModels().size();
        return count <= MAX_GROUP_COUNT ? count : 1;
    }

    List<LabelledComponent> listComponents() {
        int fullMask = (1 << getGroupCount()) - 1;
        List<LabelledComponent> components = new ArrayList<>();
        components.add(
                new LabelledComponent(VarianceComponent.TOTAL, null, null, result -> result.selectFit(fullMask)));
        IntStream.range(0, layers.size())
                .forEach(space -> components.add(new LabelledComponent(
                        VarianceComponent.SHARE,
                        layers.get(space).model().formatLabel(listModels()),
                        layers.get(space).name(),
                        result -> result.selectShare(space))));
        if (fullMask > 1) {
            listMasks(fullMask, 1)
                    .forEach(mask -> components.add(
                            labelGroups(VarianceComponent.ALONE, mask, result -> result.selectFit(mask))));
            IntStream.rangeClosed(1, getGroupCount())
                    .flatMap(size -> listMasks(fullMask, size))
                    .forEachOrdered(mask -> components.add(labelGroups(
                            Integer.bitCount(mask) == 1 ? VarianceComponent.UNIQUE : VarianceComponent.SHARED,
                            mask,
                            result -> result.selectPartition(mask))));
        }
        return components;
    }

    private static IntStream listMasks(int fullMask, int groupCount) {
        return IntStream.rangeClosed(1, fullMask).filter(mask -> Integer.bitCount(mask) == groupCount);
    }

    private LabelledComponent labelGroups(
            VarianceComponent kind, int mask, Function<ExplainedVariance, ExplainedVariance.Component> selector) {
        List<LayerId.ModelId> models = listModels();
        String names = IntStream.range(0, getGroupCount())
                .filter(group -> (mask >> group & 1) == 1)
                .mapToObj(group -> models.size() == 1
                        ? layers.get(group).name()
                        : models.get(group).formatLabel(models))
                .collect(Collectors.joining(" & "));
        return models.size() == 1
                ? new LabelledComponent(kind, models.get(0).name(), names, selector)
                : new LabelledComponent(kind, names, null, selector);
    }

    private List<LayerId.ModelId> listModels() {
        return layers.stream().map(LayerId::model).distinct().toList();
    }
}
