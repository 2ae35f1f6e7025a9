package org.ventral.model.spec;

import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.GroupedConvolution;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;

/**
 * The trunk of a residual network (He et al., 2016), with timm's module names. The default layers are the stages,
 * {@code layer1} and so on.
 *
 * @param stemWidths one width for a 7 x 7 stem, or three for a stem of 3 x 3 convolutions
 * @param poolsShortcut whether a shortcut downsamples by average pooling (ResNet-D), as opposed to by its stride
 */
public record ResNetArchitecture(List<Integer> stemWidths, List<Stage> stages, boolean poolsShortcut) {
    /** A convolution of a block's residual branch. */
    public record BranchConvolution(int filterCount, int kernelSize, int groupCount) {}

    /**
     * A sequence of equal blocks, of which the first has the stride.
     *
     * @param stridedIndex the index in {@code branch} of the convolution with the stride
     */
    public record Stage(int blockCount, List<BranchConvolution> branch, int stride, int stridedIndex) {}

    public static ResNetArchitecture createResNet18() {
        List<Stage> stages = IntStream.range(0, 4)
                .mapToObj(i -> {
                    BranchConvolution convolution = new BranchConvolution(64 << i, 3, 1);
                    return new Stage(2, List.of(convolution, convolution), i == 0 ? 1 : 2, 0);
                })
                .toList();
        return new ResNetArchitecture(List.of(64), stages, false);
    }

    /** Adds the layers from {@code conv1} to {@code global_pool}. */
    public ModelSpec.Builder addTrunk(ModelSpec.Builder builder) {
        addStem(builder);
        for (int i = 0; i < stages.size(); i++) {
            Stage stage = stages.get(i);
            String stageName = "layer" + (i + 1);
            for (int block = 0; block < stage.blockCount; block++) {
                String blockName = stageName + "." + block;
                addBlockSum(builder, blockName, stage, block == 0 ? stage.stride : 1);
                builder.addReadable(blockName, Activation.RELU);
            }
            builder.renameLast(stageName).markLastAsDefault();
        }
        return builder.addReadable("global_pool", Pooling.createGlobalAverage(builder.getLastShape()));
    }

    private void addStem(ModelSpec.Builder builder) {
        for (int i = 0; i < stemWidths.size(); i++) {
            boolean isDeep = stemWidths.size() > 1;
            boolean isLast = i == stemWidths.size() - 1;
            BranchConvolution convolution = new BranchConvolution(stemWidths.get(i), isDeep ? 3 : 7, 1);
            builder.addReadable(isDeep ? "conv1." + 3 * i : "conv1", createOperation(convolution, i == 0 ? 2 : 1))
                    .addReadable(isLast ? "bn1" : "conv1." + (3 * i + 1), new BatchNorm())
                    .addReadable(isLast ? "act1" : "conv1." + (3 * i + 2), Activation.RELU);
        }
        builder.addReadable("maxpool", new Pooling(Pooling.Reduction.MAX, Window.ofSquare(3, 2, 1)));
    }

    private void addBlockSum(ModelSpec.Builder builder, String name, Stage stage, int stride) {
        String shortcut = builder.getLastName();
        Shape input = builder.getLastShape();
        for (int i = 0; i < stage.branch.size(); i++) {
            if (i > 0) {
                builder.addReadable(name + ".act" + i, Activation.RELU);
            }
            builder.addReadable(
                            name + ".conv" + (i + 1),
                            createOperation(stage.branch.get(i), i == stage.stridedIndex ? stride : 1))
                    .addReadable(name + ".bn" + (i + 1), new BatchNorm());
        }
        String residual = builder.getLastName();
        int channelCount = builder.getLastShape().channels();
        if (stride > 1 || channelCount != input.channels()) {
            if (poolsShortcut && stride > 1) {
                checkPoolable(input, stride);
                Pooling pooling = new Pooling(Pooling.Reduction.AVERAGE, Window.ofSquare(stride, stride, 0));
                shortcut = builder.addReadable(name + ".downsample.0", pooling, shortcut)
                        .getLastName();
            }
            int moduleIndex = poolsShortcut ? 1 : 0;
            Operation projection =
                    createOperation(new BranchConvolution(channelCount, 1, 1), poolsShortcut ? 1 : stride);
            shortcut = builder.addReadable(name + ".downsample." + moduleIndex, projection, shortcut)
                    .addReadable(name + ".downsample." + (moduleIndex + 1), new BatchNorm())
                    .getLastName();
        }
        builder.add(name + ".sum", new Addition(), residual, shortcut);
    }

    private static void checkPoolable(Shape input, int stride) {
        if (input.height() % stride != 0 || input.width() % stride != 0) {
            throw new InputException("A ResNet-D shortcut would pool feature maps of " + input.height() + " x "
                    + input.width() + ", which is unsupported. The input size must be a multiple of 32.");
        }
    }

    private static Operation createOperation(BranchConvolution convolution, int stride) {
        Window window = Window.ofSquare(convolution.kernelSize, stride, convolution.kernelSize / 2);
        return GroupedConvolution.create(convolution.filterCount, convolution.groupCount, window, false);
    }
}
