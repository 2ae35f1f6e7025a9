package org.ventral.model.pretrained;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.ventral.model.operation.Gelu;

/** Transformers' {@code config.json}, and the conversion of its tensors to timm's names. A key that is absent has Transformers' default. */
record TransformersConfig(JsonConfig config, String modelType) {
    private static final int DEFAULT_IMAGE_SIZE = 224;
    private static final int DEFAULT_HEAD_COUNT = 12;

    /** Empty if {@code config} is not Transformers'. */
    static Optional<TransformersConfig> findIn(JsonConfig config) {
        return config.findText("model_type").map(modelType -> new TransformersConfig(config, modelType));
    }

    NetworkImporter createImporter() {
        return switch (modelType) {
            case "resnet" -> createResNetImporter().withConversion(TransformersConfig::convertResNet);
            case "vit", "deit" ->
                createVitImporter(config, 1e-12, "gelu").withConversion(TransformersConfig::convertVit);
            case "dinov2", "dinov2_with_registers" ->
                createVitImporter(config, 1e-6, "gelu").withConversion(TransformersConfig::convertDinov2);
            case "clip", "clip_vision_model" ->
                createVitImporter(getClipVisionConfig(), 1e-5, "quick_gelu")
                        .withConversion(TransformersConfig::convertClip);
            default ->
                throw new UnsupportedModelException(
                        "Transformers' model type '" + modelType
                                + "' is unsupported. Ventral builds the types resnet, vit, deit, dinov2, dinov2_with_registers, clip and clip_vision_model.");
        };
    }

    private NetworkImporter createResNetImporter() {
        if (!config.findText("hidden_act").orElse("relu").equals("relu")) {
            throw config.createUnsupportedError("hidden_act");
        }
        return new ResNetImporter(
                config.getBoolean("downsample_in_first_stage", false),
                config.getBoolean("downsample_in_bottleneck", false));
    }

    /** In old files, {@code vision_config_dict} overrides {@code vision_config}. */
    private JsonConfig getClipVisionConfig() {
        return Stream.of("vision_config_dict", "vision_config")
                .filter(config::hasObject)
                .map(config::getObject)
                .findFirst()
                .orElse(config);
    }

    private NetworkImporter createVitImporter(JsonConfig vision, double defaultEpsilon, String defaultActivation) {
        if (vision.getBoolean("use_swiglu_ffn", false)) {
            throw vision.createUnsupportedError("use_swiglu_ffn");
        }
        Gelu.Approximation approximation = switch (vision.findText("hidden_act").orElse(defaultActivation)) {
            case "gelu" -> Gelu.Approximation.NONE;
            case "gelu_new", "gelu_fast", "gelu_pytorch_tanh" -> Gelu.Approximation.TANH;
            case "quick_gelu" -> Gelu.Approximation.SIGMOID;
            default -> throw vision.createUnsupportedError("hidden_act");
        };
        int imageSize = vision.findInt("image_size").orElse(DEFAULT_IMAGE_SIZE);
        return new VitImporter(
                Optional.of(vision.findInt("num_attention_heads").orElse(DEFAULT_HEAD_COUNT)),
                vision.findDouble("layer_norm_eps").orElse(defaultEpsilon).floatValue(),
                new Gelu(approximation),
                false,
                new PositionEmbedding(imageSize, imageSize, modelType.equals("dinov2_with_registers")));
    }

    private static void convertResNet(StateDict tensors) {
        tensors.renameTensors("^resnet\\.", "");
        tensors.renameTensors("^embedder\\.embedder\\.", "layer.0.");
        tensors.renameTensors("^encoder\\.stages\\.(\\d{1,3})\\.layers", match -> "layer" + getSuccessor(match));
        tensors.renameTensors("layer\\.(\\d)\\.convolution", match -> "conv" + getSuccessor(match));
        tensors.renameTensors("layer\\.(\\d)\\.normalization", match -> "bn" + getSuccessor(match));
        tensors.renameTensors("shortcut\\.convolution", "downsample.0");
        tensors.renameTensors("shortcut\\.normalization", "downsample.1");
        tensors.renameTensors("^classifier\\.1", "fc");
    }

    private static int getSuccessor(MatchResult match) {
        return Integer.parseInt(match.group(1)) + 1;
    }

    private static void convertVit(StateDict tensors) {
        tensors.renameTensors("^(vit|deit|dinov2|dinov2_with_registers)\\.", "");
        tensors.removeMatching("(pooler|distillation_classifier|decoder)\\..*");
        tensors.renameTensors("^embeddings\\.", "");
        tensors.renameTensors("^patch_embeddings\\.projection", "patch_embed.proj");
        tensors.renameTensors("^position_embeddings", "pos_embed");
        tensors.renameTensors("^distillation_token", "dist_token");
        tensors.renameTensors("^register_tokens", "reg_token");
        tensors.renameTensors("^encoder\\.layer\\.", "blocks.");
        tensors.renameTensors("layernorm_before", "norm1");
        tensors.renameTensors("layernorm_after", "norm2");
        tensors.renameTensors("attention\\.attention\\.([qkv])[a-z]+", "attn.$1_proj");
        tensors.renameTensors("attention\\.output\\.dense", "attn.proj");
        tensors.renameTensors("intermediate\\.dense", "mlp.fc1");
        tensors.renameTensors("output\\.dense", "mlp.fc2");
        tensors.renameTensors("layer_scale([12])\\.lambda1", "ls$1.weight");
        tensors.renameTensors("^layernorm\\.", "norm.");
        tensors.renameTensors("^(cls_)?classifier\\.", "head.");
        fuseProjections(tensors);
    }

    /** The classifier, which reads the class token and the mean patch token together, is omitted. */
    private static void convertDinov2(StateDict tensors) {
        tensors.removeMatching("classifier\\..*");
        convertVit(tensors);
    }

    private static void convertClip(StateDict tensors) {
        tensors.removeMatching("text_(model|projection)\\..*|logit_scale|.*\\.position_ids");
        tensors.renameTensors("^vision_model\\.", "");
        tensors.renameTensors("^embeddings\\.class_embedding", "cls_token");
        tensors.renameTensors("^embeddings\\.patch_embedding", "patch_embed.proj");
        tensors.renameTensors("^embeddings\\.position_embedding\\.weight", "pos_embed");
        tensors.renameTensors("^pre_layrnorm", "norm_pre");
        tensors.renameTensors("^encoder\\.layers\\.", "blocks.");
        tensors.renameTensors("layer_norm([12])", "norm$1");
        tensors.renameTensors("self_attn\\.", "attn.");
        tensors.renameTensors("out_proj", "proj");
        tensors.renameTensors("^post_layernorm", "fc_norm");
        tensors.renameTensors("^(visual_projection|classifier)", "head");
        fuseProjections(tensors);
    }

    private static void fuseProjections(StateDict tensors) {
        for (int block = 0; block < tensors.countModules("blocks.", 0, ".norm1"); block++) {
            String prefix = "blocks." + block + ".attn.";
            List<String> modules = List.of(prefix + "q_proj", prefix + "k_proj", prefix + "v_proj");
            modules.forEach(tensors::ensureBias);
            for (String suffix : List.of(".weight", ".bias")) {
                tensors.putTensor(
                        prefix + "qkv" + suffix,
                        StoredTensor.concatenate(modules.stream()
                                .map(module -> tensors.removeTensor(module + suffix))
                                .toList()));
            }
        }
    }
}
