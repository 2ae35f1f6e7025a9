package org.ventral.model.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.model.NetworkSamples;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class FineTuningTest {
    private static final ModelSpec RESNET = new ResNet18(2, StudyArchitecture.Head.PLAIN).toSpec();

    @Test
    void moduleNamesSelectTheirSubmodulesOnly() {
        assertThat(FineTuning.freezeModules(RESNET, List.of("bn1", "layer1.1", "layer2.0.downsample", "output"))
                        .getFrozenLayers())
                .containsExactlyInAnyOrder(
                        "bn1",
                        "layer1.1.conv1",
                        "layer1.1.bn1",
                        "layer1.1.conv2",
                        "layer1.1.bn2",
                        "layer2.0.downsample.0",
                        "layer2.0.downsample.1",
                        "fc");
        assertThat(FineTuning.freezeModules(NetworkSamples.SMALL, List.of("conv2", "fc"))
                        .getFrozenLayers())
                .containsExactly("conv2_filters", "conv2_norm", "fc_linear");
    }

    @Test
    void rejectsUnknownModuleAndFullyFrozenNetwork() {
        assertThatThrownBy(() -> FineTuning.freezeModules(RESNET, List.of("maxpool")))
                .hasMessageContainingAll("'maxpool'", "conv1, bn1, layer1, layer2, layer3, layer4, fc and");
        assertThatThrownBy(
                        () -> FineTuning.freezeModules(NetworkSamples.SMALL, NetworkSamples.SMALL.getReadableLayers()))
                .hasMessageContaining("no layer to train");
    }

    @Test
    void newHeadKeepsEveryOtherArrayAndName() {
        Weights source = NetworkSamples.createWeights(NetworkSamples.SMALL, 1);

        Weights adapted = FineTuning.replaceHead(source, 5, StudyArchitecture.Head.PLAIN, 2);

        assertThat(adapted.spec())
                .isEqualTo(new StudyArchitecture(
                                31, List.of(16, 20, 8), List.of(2, 1, 1), 12, 5, StudyArchitecture.Head.PLAIN)
                        .toSpec());
        int keptCount = adapted.arrays().size() - 2;
        assertThat(adapted.arrays().subList(0, keptCount))
                .isEqualTo(source.arrays().subList(0, keptCount));
    }

    @Test
    void networkWithoutOutputLayerGetsOne() {
        Weights source = Weights.initialize(
                NetworkSamples.SPECS
                        .get("convolutional")
                        .withLayers(
                                NetworkSamples.SPECS
                                        .get("convolutional")
                                        .getLayers()
                                        .subList(0, 1),
                                List.of("pool")),
                1);

        ModelSpec spec = FineTuning.replaceHead(source, 4, StudyArchitecture.Head.DUELING, 1)
                .spec();

        assertThat(spec.getReadableLayers()).containsExactly("pool", "output");
        assertThat(spec.getOutputCount()).isEqualTo(4);
    }

    @Test
    void frameConversionSpreadsEachColourOverTheFrames() {
        ModelSpec spec = new ModelSpec.Builder(Preprocessing.createPlain(2).withFrameCount(2))
                .addReadable("output", new Convolution(2, Window.ofSquare(1, 1, 0), false))
                .build();
        Weights source = new Weights(spec, List.of(new float[] {3, 6, 9, 0, 3, 6, -3, 0, 0, 0, 0, 6}));

        assertThat(FineTuning.convertFrameCount(source, 3).arrays().getFirst())
                .containsExactly(1, 3, 5, 1, 3, 5, 1, 3, 5, -1, 0, 2, -1, 0, 2, -1, 0, 2);
    }
}
