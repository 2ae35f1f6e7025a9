package org.ventral.model.pretrained;

import org.ventral.model.operation.Activation;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.ModelSpec;

/** VGG (Simonyan and Zisserman, 2015), with or without batch norm. The default layers are the five pooling layers. */
final class VggImporter implements NetworkImporter {
    private static final int BLOCK_COUNT = 5;
    private static final String PREFIX = "features.";

    @Override
    public void addLayers(ModelSpec.Builder builder, StateDict tensors) {
        int index = 0;
        for (int block = 0; block < BLOCK_COUNT; block++) {
            do {
                builder.addReadable(
                        PREFIX + index,
                        new Convolution(tensors.getOutputCount(PREFIX + index), Window.ofSquare(3, 1, 1), true));
                index++;
                if (tensors.hasWeight(PREFIX + index)) {
                    builder.addReadable(PREFIX + index++, new BatchNorm());
                }
                builder.addReadable(PREFIX + index++, Activation.RELU);
            } while (tensors.hasWeight(PREFIX + index));
            builder.addReadable(PREFIX + index++, new Pooling(Pooling.Reduction.MAX, Window.ofSquare(2, 2, 0)))
                    .markLastAsDefault();
        }
        builder.aliasLast("features")
                .addReadable("pre_logits.fc1", new Dense(tensors.getOutputCount("pre_logits.fc1")))
                .addReadable("pre_logits.act1", Activation.RELU)
                .addReadable("pre_logits.fc2", new Dense(tensors.getOutputCount("pre_logits.fc2")))
                .addReadable("pre_logits.act2", Activation.RELU)
                .renameLast("pre_logits");
        tensors.addDenseIfPresent(builder, "head.fc");
    }
}
