package org.ventral.model.pretrained;

import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Gelu;
import org.ventral.model.operation.GroupedConvolution;
import org.ventral.model.operation.LayerNorm;
import org.ventral.model.operation.LayerScale;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.ModelSpec;

/** ConvNeXt (Liu et al., 2022). Every layer is feature maps, so timm's linear modules become 1 x 1 convolutions. */
final class ConvNextImporter implements NetworkImporter {
    private static final LayerNorm NORM = new LayerNorm(1e-6f);

    @Override
    public void addLayers(ModelSpec.Builder builder, StateDict tensors) {
        tensors.renameTensors("\\.gamma$", ".gamma.weight");
        addStridedConvolution(builder, tensors, "stem.0");
        builder.addReadable("stem.1", NORM).aliasLast("stem");
        for (int stage = 0; stage < tensors.countModules("stages.", 0, ".blocks.0.conv_dw"); stage++) {
            String name = "stages." + stage;
            if (tensors.hasWeight(name + ".downsample.0")) {
                builder.addReadable(name + ".downsample.0", NORM);
                addStridedConvolution(builder, tensors, name + ".downsample.1");
                builder.aliasLast(name + ".downsample");
            }
            for (int block = 0; block < tensors.countModules(name + ".blocks.", 0, ".conv_dw"); block++) {
                addBlock(builder, tensors, name + ".blocks." + block);
            }
            builder.renameLast(name).markLastAsDefault();
        }
        builder.addReadable("head.global_pool", Pooling.createGlobalAverage(builder.getLastShape()))
                .addReadable("head.norm", NORM);
        tensors.addDenseIfPresent(builder, "head.fc");
    }

    private static void addBlock(ModelSpec.Builder builder, StateDict tensors, String name) {
        String input = builder.getLastName();
        StoredTensor depthwise = tensors.getWeight(name + ".conv_dw");
        int width = depthwise.getLength(0);
        int kernelSize = depthwise.getLength(2);
        builder.addReadable(
                        name + ".conv_dw",
                        new GroupedConvolution(width, width, Window.ofSquare(kernelSize, 1, kernelSize / 2), true))
                .addReadable(name + ".norm", NORM);
        addStridedConvolution(builder, tensors, name + ".mlp.fc1");
        builder.addReadable(name + ".mlp.act", Gelu.EXACT);
        addStridedConvolution(builder, tensors, name + ".mlp.fc2");
        if (tensors.hasWeight(name + ".gamma")) {
            builder.add(name + ".gamma", new LayerScale());
        }
        builder.addReadable(name, new Addition(), builder.getLastName(), input);
    }

    /** The stride equals the kernel size. */
    private static void addStridedConvolution(ModelSpec.Builder builder, StateDict tensors, String name) {
        int size = tensors.getWeight(name).getLength(2);
        builder.addReadable(name, new Convolution(tensors.getOutputCount(name), Window.ofSquare(size, size, 0), true));
    }
}
