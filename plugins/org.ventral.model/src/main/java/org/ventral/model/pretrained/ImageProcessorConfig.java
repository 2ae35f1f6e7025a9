package org.ventral.model.pretrained;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ventral.core.RgbImage;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;

/**
 * The settings of Transformers' image processor.
 *
 * @param modelType that of {@code config.json}; it determines the defaults if the file does not name its processor
 */
record ImageProcessorConfig(JsonConfig config, String modelType) {
    static final String FILE_NAME = "preprocessor_config.json";

    private static final int PILLOW_BILINEAR = 2;
    private static final int PILLOW_BICUBIC = 3;
    /** From this size on, ConvNeXt's processor does not crop. */
    private static final int MIN_UNCROPPED_SIZE = 384;

    private static final double DEFAULT_CROP_FRACTION = 0.875;
    private static final double BYTE_SCALE = 1 / 255.0;

    /** {@code isShortestEdge} if the image keeps its aspect ratio. */
    private record Size(int height, int width, boolean isShortestEdge) {}

    static Optional<ImageProcessorConfig> find(RepositoryFiles files, String modelType) throws IOException {
        Optional<JsonConfig> config = JsonConfig.find(files, FILE_NAME);
        if (config.isEmpty()) {
            config = JsonConfig.find(files, "processor_config.json")
                    .filter(processor -> processor.hasObject("image_processor"))
                    .map(processor -> processor.getObject("image_processor"));
        }
        return config.map(json -> new ImageProcessorConfig(json, modelType));
    }

    Preprocessing readPreprocessing() {
        if (config.getBoolean("do_flip_channel_order", false)) {
            throw config.createUnsupportedError("do_flip_channel_order");
        }
        int filter = config.findInt("resample").orElse(isProcessor("vit") ? PILLOW_BILINEAR : PILLOW_BICUBIC);
        if (filter != PILLOW_BILINEAR && filter != PILLOW_BICUBIC) {
            throw config.createUnsupportedError("resample");
        }
        Size resized = readSize("size");
        Size input = resized;
        Resampling.CenterCrop crop = null;
        if (isProcessor("convnext") || isProcessor("resnet")) {
            double fraction = config.findDouble("crop_pct").orElse(DEFAULT_CROP_FRACTION);
            crop = input.height < MIN_UNCROPPED_SIZE
                    ? new Resampling.CenterCrop((int) (input.height / fraction), true, false)
                    : null;
        } else if (!isProcessor("vit")
                && config.getBoolean("do_center_crop", config.getKeys().contains("crop_size"))) {
            input = readSize("crop_size");
            if (resized.height == resized.width && resized.height >= Math.max(input.height, input.width)) {
                crop = new Resampling.CenterCrop(resized.height, resized.isShortestEdge, false);
            }
        }
        return new Preprocessing(
                input.width,
                input.height,
                readStatistic("image_mean", 0),
                readStatistic("image_std", 1),
                new Resampling(filter == PILLOW_BICUBIC, crop));
    }

    /** Whether the processor's class name starts with {@code prefix}, in lower case. */
    private boolean isProcessor(String prefix) {
        return config.findText("image_processor_type")
                .or(() -> config.findText("feature_extractor_type"))
                .orElse(modelType)
                .toLowerCase(Locale.ROOT)
                .startsWith(prefix);
    }

    private Size readSize(String key) {
        if (!config.hasObject(key)) {
            return new Size(config.getInt(key), config.getInt(key), !isProcessor("vit") && !isProcessor("deit"));
        }
        JsonConfig size = config.getObject(key);
        return size.findInt("shortest_edge")
                .map(length -> new Size(length, length, true))
                .orElseGet(() -> new Size(size.getInt("height"), size.getInt("width"), false));
    }

    /** Converts the values from the scale of {@code rescale_factor} to that of 0 to 1. */
    private List<Double> readStatistic(String key, double identity) {
        double factor = config.getBoolean("do_rescale", true)
                ? config.findDouble("rescale_factor").orElse(BYTE_SCALE)
                : 1;
        List<Double> values = config.getBoolean("do_normalize", true)
                ? config.getList(key, JsonElement::getAsDouble)
                : Collections.nCopies(RgbImage.CHANNEL_COUNT, identity);
        return values.stream().map(value -> value * (BYTE_SCALE / factor)).toList();
    }
}
