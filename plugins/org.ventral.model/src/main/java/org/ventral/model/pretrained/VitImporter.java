package org.ventral.model.pretrained;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Gelu;
import org.ventral.model.operation.LayerNorm;
import org.ventral.model.operation.LayerScale;
import org.ventral.model.operation.SelfAttention;
import org.ventral.model.operation.TokenDense;
import org.ventral.model.operation.TokenEmbedding;
import org.ventral.model.operation.TokenPooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Shape;

/**
 * The vision transformer (Dosovitskiy et al., 2021), as DeiT, DINOv2 and CLIP also use it. The default layers are the
 * blocks.
 *
 * @param headCount empty for heads of 64 channels
 * @param poolsPatches whether the head reads the mean of the patch tokens, as opposed to the class token
 */
record VitImporter(
        Optional<Integer> headCount, float epsilon, Gelu activation, boolean poolsPatches, PositionEmbedding positions)
        implements NetworkImporter {
    private static final int DEFAULT_HEAD_WIDTH = 64;
    private static final String PATCH_LAYER = "patch_embed.proj";
    /** The first of timm's modules whose output is the embedded tokens. */
    private static final String EMBEDDING_LAYER = "pos_drop";

    @Override
    public void addLayers(ModelSpec.Builder builder, StateDict tensors) {
        tensors.renameTensors("\\.gamma$", ".weight");
        tensors.removeMatching("mask_token|head_dist\\..*");
        addEmbedding(builder, tensors);
        addNormIfPresent(builder, tensors, "norm_pre");
        for (int block = 0; block < tensors.countModules("blocks.", 0, ".norm1"); block++) {
            addBlock(builder, tensors, "blocks." + block);
        }
        addNormIfPresent(builder, tensors, "norm");
        Shape tokens = builder.getLastShape();
        builder.addReadable(
                "pool",
                poolsPatches
                        ? new TokenPooling(tokens.prefixTokenCount(), tokens.getTokenCount())
                        : new TokenPooling(0, 1));
        addNormIfPresent(builder, tensors, "fc_norm");
        tensors.addDenseIfPresent(builder, "head");
    }

    private void addEmbedding(ModelSpec.Builder builder, StateDict tensors) {
        int patchSize = tensors.getWeight(PATCH_LAYER).getLength(2);
        builder.addReadable(
                PATCH_LAYER,
                new Convolution(
                        tensors.getOutputCount(PATCH_LAYER),
                        Window.ofSquare(patchSize, patchSize, 0),
                        tensors.hasTensor(PATCH_LAYER + ".bias")));
        List<StoredTensor> prefixTokens = Stream.of("cls_token", "dist_token", "reg_token")
                .filter(tensors::hasTensor)
                .map(tensors::removeTensor)
                .toList();
        Shape patches = builder.getLastShape();
        StoredTensor embedding =
                positions.createTokenEmbedding(tensors.removeTensor("pos_embed"), prefixTokens, patchSize, patches);
        tensors.putTensor(EMBEDDING_LAYER + ".weight", embedding);
        builder.addReadable(EMBEDDING_LAYER, new TokenEmbedding(embedding.getLength(0) - patches.getArea()));
    }

    private void addBlock(ModelSpec.Builder builder, StateDict tensors, String name) {
        String input = builder.getLastName();
        builder.addReadable(name + ".norm1", new LayerNorm(epsilon));
        addDense(builder, tensors, name + ".attn.qkv");
        builder.add(
                name + ".attn.heads",
                new SelfAttention(headCount.orElse(tensors.getOutputCount(PATCH_LAYER) / DEFAULT_HEAD_WIDTH)));
        addDense(builder, tensors, name + ".attn.proj").aliasLast(name + ".attn");
        addScaleIfPresent(builder, tensors, name + ".ls1");
        builder.add(name + ".sum", new Addition(), builder.getLastName(), input)
                .addReadable(name + ".norm2", new LayerNorm(epsilon));
        addDense(builder, tensors, name + ".mlp.fc1").addReadable(name + ".mlp.act", activation);
        addDense(builder, tensors, name + ".mlp.fc2").aliasLast(name + ".mlp");
        addScaleIfPresent(builder, tensors, name + ".ls2");
        builder.addReadable(name, new Addition(), builder.getLastName(), name + ".sum")
                .markLastAsDefault();
    }

    private static ModelSpec.Builder addDense(ModelSpec.Builder builder, StateDict tensors, String name) {
        tensors.ensureBias(name);
        return builder.addReadable(name, new TokenDense(tensors.getOutputCount(name)));
    }

    private void addNormIfPresent(ModelSpec.Builder builder, StateDict tensors, String name) {
        if (tensors.hasWeight(name)) {
            builder.addReadable(name, new LayerNorm(epsilon));
        }
    }

    private static void addScaleIfPresent(ModelSpec.Builder builder, StateDict tensors, String name) {
        if (tensors.hasWeight(name)) {
            builder.addReadable(name, new LayerScale());
        }
    }
}
