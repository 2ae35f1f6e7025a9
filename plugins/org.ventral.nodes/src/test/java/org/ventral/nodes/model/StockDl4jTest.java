package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.util.ModelSerializer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.api.preprocessor.DataNormalization;
import org.nd4j.linalg.factory.Nd4j;
import org.ventral.core.RgbImage;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.NetworkSamples;
import org.ventral.model.Snapshot;
import org.ventral.model.operation.Activation;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/** Unmodified Deeplearning4j opens Ventral's zip, and computes the same activations as the float64 reference. */
class StockDl4jTest {
    @TempDir
    Path directory;

    static Stream<ModelSpec> listSpecs() {
        return Stream.concat(
                NetworkSamples.SPECS.values().stream(),
                Stream.of(StudyArchitecture.createDefault(3, StudyArchitecture.Head.PLAIN)
                        .toSpec()));
    }

    @ParameterizedTest
    @MethodSource("listSpecs")
    void savedFileGivesSameLayersInDeeplearning4j(ModelSpec spec) throws IOException {
        Weights weights = NetworkSamples.createWeights(spec, 5);
        List<RgbImage> images =
                NetworkSamples.createImages(2, spec.getPreprocessing().width(), 6);
        Path file = directory.resolve("model.zip");
        ModelFormats.VENTRAL_ZIP.write(
                new NetworkModel(
                        new ModelDescription("sample", 5, Map.of()),
                        spec,
                        List.of(),
                        List.of(Snapshot.of(0, Weights.initialize(spec, 1)), Snapshot.of(9, weights))),
                Files.newOutputStream(file));
        INDArray input = toPixelArray(images, spec.getPreprocessing());
        ModelSerializer.<DataNormalization>restoreNormalizerFromFile(file.toFile())
                .transform(input);

        Map<String, INDArray> actual = feedForward(file, spec, input);

        Map<String, double[][]> expected = new ReferenceNetwork(weights).forward(images, false);
        for (String layer : spec.getReadableLayers()) {
            // In feedForward, an activation layer overwrites an input that no other layer reads.
            if (spec.getConsumers(layer).size() != 1
                    || !(spec.getConsumers(layer).getFirst().operation() instanceof Activation)) {
                NetworkSamples.assertClose(
                        layer,
                        actual.get(layer).dup('c').data().asFloat(),
                        ReferenceNetwork.toFloats(Stream.of(expected.get(layer))
                                .flatMapToDouble(DoubleStream::of)
                                .toArray()),
                        2e-5);
            }
        }
    }

    private static Map<String, INDArray> feedForward(Path file, ModelSpec spec, INDArray input) throws IOException {
        if (spec.getLayers().stream().anyMatch(layer -> layer.inputs().size() > 1)) {
            return ModelSerializer.restoreComputationGraph(file.toFile()).feedForward(input, false);
        }
        MultiLayerNetwork network = ModelSerializer.restoreMultiLayerNetwork(file.toFile());
        List<INDArray> outputs = network.feedForward(input, false);
        List<String> names = network.getLayerNames();
        return names.stream().collect(Collectors.toMap(name -> name, name -> outputs.get(names.indexOf(name) + 1)));
    }

    /** Resized pixels from 0 to 255, channels first. */
    private static INDArray toPixelArray(List<RgbImage> images, Preprocessing target) {
        int channelCount = target.mean().size();
        Preprocessing bytes = Preprocessing.createByteRange(target.width(), target.height(), channelCount);
        return Nd4j.create(
                        images.stream().map(image -> bytes.apply(image, false)).toArray(float[][]::new))
                .reshape('c', images.size(), channelCount, target.height(), target.width());
    }
}
