package org.ventral.model.pretrained;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ResNetArchitecture;

/**
 * ResNet, its variants C, D, S and T, Wide ResNet and ResNeXt.
 *
 * @param stridesFirstStage whether {@code layer1} downsamples too
 * @param stridesFirstConvolution whether a bottleneck's stride is in its first 1 x 1 convolution (version 1), as opposed
 *     to its 3 x 3 convolution (version 1.5)
 */
record ResNetImporter(boolean stridesFirstStage, boolean stridesFirstConvolution) implements NetworkImporter {
    private static final int BOTTLENECK_LENGTH = 3;

    @Override
    public void addLayers(ModelSpec.Builder builder, StateDict tensors) {
        List<Integer> stemWidths = (tensors.hasWeight("conv1")
                        ? Stream.of("conv1")
                        : Stream.of("conv1.0", "conv1.3", "conv1.6"))
                .map(tensors::getOutputCount)
                .toList();
        List<ResNetArchitecture.Stage> stages = IntStream.rangeClosed(1, tensors.countModules("layer", 1, ".0.conv1"))
                .mapToObj(number -> readStage(tensors, "layer" + number + ".", number > 1 || stridesFirstStage ? 2 : 1))
                .toList();
        new ResNetArchitecture(stemWidths, stages, tensors.hasWeight("layer2.0.downsample.2")).addTrunk(builder);
        tensors.addDenseIfPresent(builder, "fc");
    }

    private ResNetArchitecture.Stage readStage(StateDict tensors, String prefix, int stride) {
        List<ResNetArchitecture.BranchConvolution> branch = new ArrayList<>();
        for (int i = 0; i < tensors.countModules(prefix + "0.conv", 1, ""); i++) {
            StoredTensor weight = tensors.getWeight(prefix + "0.conv" + (i + 1));
            int groupCount = i == 0 ? 1 : branch.get(i - 1).filterCount() / Math.max(1, weight.getLength(1));
            branch.add(new ResNetArchitecture.BranchConvolution(weight.getLength(0), weight.getLength(2), groupCount));
        }
        int stridedIndex = branch.size() == BOTTLENECK_LENGTH && !stridesFirstConvolution ? 1 : 0;
        return new ResNetArchitecture.Stage(tensors.countModules(prefix, 0, ".conv1"), branch, stride, stridedIndex);
    }
}
