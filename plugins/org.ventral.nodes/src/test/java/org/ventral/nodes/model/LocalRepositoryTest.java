package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.TestHost;

/** Local copies of repositories, as users save and damage them. */
class LocalRepositoryTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timm-resnet18 | config.json | architecture | "resnetblur18" | architecture 'resnetblur18' is unsupported
            timm-resnet18 | config.json | model_args | {"output_stride": 8} | sets 'output_stride' to 8
            timm-resnet18 | config.json | model_args | {"global_pool": "max"} | sets 'global_pool' to "max"
            timm-resnet18 | config.json | architecture | "vgg11" | lack the tensor 'features.0.weight'
            timm-resnet18 | config.json | architecture | null | neither timm's key 'architecture'
            timm-vit_base_patch16_224 | config.json | model_args | {"num_heads": 3} | values of 3 heads
            transformers-vit | config.json | model_type | "swin" | model type 'swin' is unsupported
            transformers-vit | config.json | hidden_act | "silu" | sets 'hidden_act' to "silu"
            transformers-vit | config.json | image_size | 64 | does not fit 8 x 8 patches
            transformers-vit | config.json | num_attention_heads | {} | invalid value {} for 'num_attention_heads'
            transformers-vit | preprocessor_config.json | resample | 1 | sets 'resample' to 1
            transformers-vit | preprocessor_config.json | image_mean | null | lacks 'image_mean'
            transformers-vit | model.safetensors.index.json | weight_map | {"a": "../x.safetensors"} | not a safetensors file in its directory
            transformers-vit | model.safetensors.index.json | weight_map | {"a": "x.safetensors"} | shard x.safetensors is missing
            """)
    void errorNamesUnsupportedConfiguration(
            String name, String fileName, String key, String value, String expectedMessage) throws IOException {
        Path repository = PretrainedFixtures.copyRepository(name, directory);
        PretrainedFixtures.editJson(repository.resolve(fileName), json -> json.add(key, JsonParser.parseString(value)));

        assertReadFails(repository, expectedMessage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"config.json", "model.safetensors"})
    void fileSelectsItsRepository(String fileName) {
        Path repository = PretrainedFixtures.ROOT.resolve("timm-resnet18");
        ModelNodeFixture fixture = new ModelNodeFixture(directory);

        assertThat(fixture.readModel(Map.of("model", repository.resolve(fileName)))
                        .file())
                .hasSameBinaryContentAs(
                        fixture.readModel(Map.of("model", repository)).file());
    }

    @Test
    void pickleIsNotRead() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("timm-resnet18", directory);
        Files.move(repository.resolve("model.safetensors"), repository.resolve("pytorch_model.bin"));

        assertReadFails(repository, "never reads a pickle");
    }

    @Test
    void truncatedWeightsAndLfsPointerAreRejected() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("timm-resnet18", directory);
        Path weights = repository.resolve("model.safetensors");
        Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), (int) Files.size(weights) - 1));
        assertReadFails(repository, "model.safetensors is truncated or corrupt");

        Files.writeString(weights, "version https://git-lfs.github.com/spec/v1\n");
        assertReadFails(repository, "Git LFS pointer");
    }

    @Test
    void tensorOfUnknownModuleIsNotIgnored() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("timm-resnet18", directory);
        Path weights = repository.resolve("model.safetensors");
        Files.writeString(
                weights,
                Files.readString(weights, StandardCharsets.ISO_8859_1).replace("\"fc.", "\"se."),
                StandardCharsets.ISO_8859_1);

        assertReadFails(repository, "unsupported modules, such as 'se.bias'");
    }

    @Test
    void readsProcessorConfigurationOfOlderTransformers() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("transformers-clip", directory);
        Files.writeString(repository.resolve("preprocessor_config.json"), """
                {"feature_extractor_type": "CLIPFeatureExtractor", "size": 36, "crop_size": 32, "do_center_crop": true,
                 "resample": 3, "image_mean": [0.5, 0.25, 0.125], "image_std": [1, 2, 4]}""");

        assertThat(PretrainedFixtures.readNetwork(repository, true).preprocessing())
                .isEqualTo(new Preprocessing(
                        32,
                        32,
                        List.of(0.5, 0.25, 0.125),
                        List.of(1.0, 2.0, 4.0),
                        new Resampling(true, new Resampling.CenterCrop(36, true, false))));
    }

    @Test
    void configurationReadsOnlyTheHeader() throws IOException {
        Path repository = PretrainedFixtures.copyRepository("timm-vit_base_patch16_224", directory);
        Path weights = repository.resolve("model.safetensors");
        Files.writeString(
                weights,
                Files.readString(weights, StandardCharsets.ISO_8859_1).replace("\"F32\"", "\"I32\""),
                StandardCharsets.ISO_8859_1);

        ArtifactSpec spec = (ArtifactSpec) new TestHost(directory)
                .createCall(new ModelReader(), Map.of("model", repository))
                .configure()
                .getFirst();

        assertThat(spec.layers()).contains("blocks.1.attn", "head");
        assertReadFails(repository, "unsupported dtype I32");
    }

    private void assertReadFails(Path repository, String expectedMessage) {
        assertThatThrownBy(() -> new ModelNodeFixture(directory).readModel(Map.of("model", repository)))
                .hasMessageContaining(expectedMessage);
    }
}
