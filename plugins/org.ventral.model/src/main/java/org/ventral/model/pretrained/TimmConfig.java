package org.ventral.model.pretrained;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ventral.model.operation.Gelu;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;

/**
 * timm's {@code config.json}. It names an architecture whose options are in timm's code, so only the architectures
 * listed here are accepted: others with the same tensors compute something else, such as {@code resnetblur50}.
 */
record TimmConfig(JsonConfig config, String architecture) {
    private static final Pattern RESNET = Pattern.compile("(wide_)?resne(t|xt)\\d+[cdst]?(_2|_\\d+x\\d+d)?");
    private static final Pattern VGG = Pattern.compile("vgg\\d+(_bn)?");
    private static final Pattern CONVNEXT =
            Pattern.compile("convnext_(atto|femto|pico|nano|tiny|small|base|large|xlarge)");
    private static final Pattern VIT =
            Pattern.compile("vit_(tiny|xsmall|wee|little|small|mediumd?|betwixt|base|large)_patch\\d+"
                    + "((_plus)?(_clip(_quickgelu)?)?_\\d+(_miil)?|(_reg4)?_dinov2|_reg\\d_gap_\\d+)"
                    + "|deit3?_(tiny|small|medium|base|large)(_distilled)?_patch16_\\d+|flexivit_(small|base|large)");

    /** The {@code model_args} that show in the tensors or affect only training, and those that this class reads. */
    private static final Set<String> SUPPORTED_ARGUMENTS = Set.of(
            "base_width",
            "cardinality",
            "channels",
            "depth",
            "depths",
            "dims",
            "drop_path_rate",
            "drop_rate",
            "dynamic_img_size",
            "embed_dim",
            "global_pool",
            "img_size",
            "in_chans",
            "init_values",
            "layers",
            "mlp_ratio",
            "no_embed_class",
            "num_classes",
            "num_heads",
            "patch_size",
            "qkv_bias",
            "reg_tokens",
            "stem_width");

    private static final double DEFAULT_CROP_FRACTION = 0.875;

    /** Empty if {@code config} is not timm's. */
    static Optional<TimmConfig> findIn(JsonConfig config) {
        return config.findText("architecture").map(architecture -> new TimmConfig(config, architecture));
    }

    NetworkImporter createImporter() {
        NetworkImporter importer;
        if (RESNET.matcher(architecture).matches()) {
            importer = new ResNetImporter(false, false);
        } else if (VGG.matcher(architecture).matches()) {
            importer = new VggImporter();
        } else if (CONVNEXT.matcher(architecture).matches()) {
            importer = new ConvNextImporter();
        } else if (VIT.matcher(architecture).matches()) {
            importer = createVitImporter();
        } else {
            throw new UnsupportedModelException(
                    "timm's architecture '" + architecture
                            + "' is unsupported. Ventral builds timm's ResNet, ResNeXt, VGG, ConvNeXt, ViT, DeiT, DINOv2 and CLIP networks.");
        }
        checkArguments(importer instanceof VitImporter ? Set.of("avg", "token") : Set.of("avg"));
        return importer;
    }

    Preprocessing readPreprocessing() {
        // Files from before timm 0.8 have these keys at the top level.
        JsonConfig data = config.hasObject("pretrained_cfg") ? config.getObject("pretrained_cfg") : config;
        List<Integer> size = data.getList("input_size", JsonElement::getAsInt);
        if (size.size() != 3) {
            throw data.createUnsupportedError("input_size");
        }
        String interpolation = data.findText("interpolation").orElse("bicubic");
        if (!Set.of("bilinear", "bicubic").contains(interpolation)) {
            throw data.createUnsupportedError("interpolation");
        }
        return new Preprocessing(
                size.get(2),
                size.get(1),
                data.getList("mean", JsonElement::getAsDouble),
                data.getList("std", JsonElement::getAsDouble),
                new Resampling(interpolation.equals("bicubic"), findCrop(data, size.get(1), size.get(2))));
    }

    private static Resampling.@Nullable CenterCrop findCrop(JsonConfig data, int height, int width) {
        String mode = data.findText("crop_mode").orElse("center");
        int size = (int) Math.floor(height / data.findDouble("crop_pct").orElse(DEFAULT_CROP_FRACTION));
        return height == width && size >= height && Set.of("center", "squash").contains(mode)
                ? new Resampling.CenterCrop(size, mode.equals("center"), true)
                : null;
    }

    private VitImporter createVitImporter() {
        JsonConfig arguments = config.getObject("model_args");
        Preprocessing input = readPreprocessing();
        return new VitImporter(
                arguments.findInt("num_heads"),
                architecture.contains("_clip") ? 1e-5f : 1e-6f,
                architecture.contains("_quickgelu") ? new Gelu(Gelu.Approximation.SIGMOID) : Gelu.EXACT,
                arguments.findText("global_pool").map("avg"::equals).orElse(architecture.contains("_gap_")),
                new PositionEmbedding(input.height(), input.width(), true));
    }

    private void checkArguments(Set<String> supportedPoolings) {
        JsonConfig arguments = config.getObject("model_args");
        for (String key : arguments.getKeys()) {
            if (!SUPPORTED_ARGUMENTS.contains(key)
                    || (key.equals("global_pool")
                            && !arguments
                                    .findText(key)
                                    .map(supportedPoolings::contains)
                                    .orElse(true))) {
                throw arguments.createUnsupportedError(key);
            }
        }
    }
}
