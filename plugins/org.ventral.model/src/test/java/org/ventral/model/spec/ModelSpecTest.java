package org.ventral.model.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ventral.model.NetworkSamples;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.OperationRegistry;
import org.ventral.model.operation.Window;

class ModelSpecTest {
    private static ModelSpec.Builder createBuilder() {
        return new ModelSpec.Builder(Preprocessing.createPlain(8));
    }

    @Test
    void invalidStudyArchitectureNamesCause() {
        StudyArchitecture.Head head = StudyArchitecture.Head.PLAIN;
        assertThatThrownBy(() -> new StudyArchitecture(8, List.of(4, 4, 4), List.of(2, 2, 2), 4, 2, head))
                .hasMessageContaining("shrunk");
        assertThatThrownBy(() -> new StudyArchitecture(128, List.of(256), List.of(1), 512, 2, head))
                .hasMessageContaining("parameters");
        assertThatThrownBy(() -> new StudyArchitecture(128, List.of(4, 4), List.of(1), 4, 2, head))
                .hasMessageContaining("one of each");
    }

    @Test
    void invalidGraphNamesLayer() {
        assertThatThrownBy(
                        createBuilder().addReadable("wide", new Convolution(2, Window.ofSquare(11, 1, 1), true))::build)
                .hasMessageContainingAll("'wide'", "11", "10");
        assertThatThrownBy(
                        createBuilder().add("fc", new Dense(3)).addReadable("sum", new Addition(), "fc", "image")
                                ::build)
                .hasMessageContainingAll("'sum'", "[3, 8, 8]");
        assertThatThrownBy(createBuilder().add("unused", new Dense(3)).addReadable("fc", new Dense(3), "image")::build)
                .hasMessageContainingAll("'unused'", "output");
        assertThatThrownBy(createBuilder().add("fc", new Dense(3)).addReadable("fc", new Dense(3))::build)
                .hasMessageContaining("same name");
        assertThatThrownBy(createBuilder().addReadable("fc", new Dense(3), "later")::build)
                .hasMessageContaining("no layer 'later'");
    }

    @Test
    void studyPresetHasPublishedShapesAndIsRecognized() {
        StudyArchitecture architecture = StudyArchitecture.createDefault(3, StudyArchitecture.Head.DUELING);
        ModelSpec spec = architecture.toSpec();

        assertThat(spec.getReadableLayers())
                .map(name -> spec.getShape(name).getSize())
                .containsExactly(63_504, 30_752, 53_824, 23_328, 64, 3);
        assertThat(StudyArchitecture.findFor(spec)).contains(architecture);
        assertThat(StudyArchitecture.findFor(NetworkSamples.SPECS.get("residual")))
                .isEmpty();
    }

    @Test
    void resNet18HasPublishedParameterCountAndPyTorchNames() {
        ModelSpec spec = ResNetArchitecture.createResNet18()
                .addTrunk(new ModelSpec.Builder(Preprocessing.createPlain(224)))
                .addReadable("fc", new Dense(1000))
                .build();

        assertThat(spec.getParameters().stream()
                        .map(ModelSpec.Parameter::spec)
                        .filter(ParameterSpec::isTrainable)
                        .mapToInt(ParameterSpec::getSize)
                        .sum())
                .isEqualTo(11_689_512);
        assertThat(spec.getLayerNames().getDefaults()).containsExactly("layer1", "layer2", "layer3", "layer4");
        assertThat(spec.getLayerNames().getAll())
                .containsSubsequence("maxpool", "layer3.0.downsample.1", "layer3.1", "layer3");
        assertThat(spec.getShape("layer3.1").getDimensions()).containsExactly(256, 14, 14);
    }

    @Test
    void samplesCoverEveryRegisteredOperation() {
        assertThat(streamSamples()
                        .flatMap(spec -> spec.getLayers().stream())
                        .map(layer -> OperationRegistry.getTypeName(layer.operation())))
                .containsAll(OperationRegistry.getTypeNames());
    }

    @Test
    void jsonRoundTripPreservesSpec() {
        for (ModelSpec spec : streamSamples().toList()) {
            assertThat(new Gson().fromJson(new Gson().toJson(spec), ModelSpec.class))
                    .isEqualTo(spec);
        }
    }

    private static Stream<ModelSpec> streamSamples() {
        return Stream.concat(NetworkSamples.SPECS.values().stream(), Stream.of(NetworkSamples.ONNX_ONLY));
    }
}
