package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.model.NetworkSamples.assertClose;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkSamples;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.FrameStore;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.Loss;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/** Checks that every installed back end gives the same outputs, gradients, updates and saved state. */
class BackendContractTest {
    private static final ModelSpec SMALL = NetworkSamples.SMALL;
    private static final List<RgbImage> IMAGES = NetworkSamples.createImages(20, 31, 1);
    /** Tolerances are relative to an array's Euclidean norm. */
    private static final double OUTPUT_TOLERANCE = 2e-5;

    private static final double GRADIENT_TOLERANCE = 1e-4;

    static Stream<Arguments> listInferenceCases() {
        return listCases(Backend::supportsInference);
    }

    static Stream<Arguments> listTrainingCases() {
        return listCases(Backend::supportsTraining);
    }

    static Stream<Named<Backend>> listTrainingBackends() {
        return Backends.getInstalled().stream()
                .filter(backend -> backend.supportsTraining(SMALL))
                .map(backend -> Named.of(backend.getName(), backend));
    }

    @ParameterizedTest
    @MethodSource("listInferenceCases")
    void layersMatchReference(Backend backend, ModelSpec spec) {
        Weights weights = NetworkSamples.createWeights(spec, 1);
        List<RgbImage> images = IMAGES.subList(0, 3);
        Map<String, double[][]> expected = new ReferenceNetwork(weights).forward(images, false);
        List<String> layers = spec.getReadableLayers();

        for (List<String> requested : List.of(layers, layers.subList(0, 1), List.of(layers.getLast()))) {
            float[][][] actual = new float[requested.size()][images.size()][];
            try (InferenceSession session = backend.openSession(weights, requested)) {
                session.run(images.size(), images::get, (image, layer, output) -> {
                    actual[layer][image] = output.values();
                    Shape shape = spec.getShape(requested.get(layer));
                    assertThat(List.of(output.height(), output.width())).containsExactly(shape.height(), shape.width());
                });
            }
            for (int layer = 0; layer < requested.size(); layer++) {
                assertRowsClose(
                        requested.get(layer), actual[layer], expected.get(requested.get(layer)), OUTPUT_TOLERANCE);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listInferenceCases")
    void outputsAreBitIdenticalForAnyBatch(Backend backend, ModelSpec spec) {
        List<RgbImage> images = NetworkSamples.createImages(51, 31, 2);
        try (InferenceSession session = backend.openSession(
                NetworkSamples.createWeights(spec, 1),
                List.of(spec.getOutputLayer().name()))) {
            float[][] together = session.predict(images);
            float[][] shifted = session.predict(images.subList(1, 8));

            for (int i = 1; i < 8; i++) {
                assertThat(shifted[i - 1]).isEqualTo(together[i]);
                assertThat(session.predict(List.of(images.get(7 * i + 1)))[0]).isEqualTo(together[7 * i + 1]);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listInferenceCases")
    void sinkFailureReachesCallerAndLeavesSessionUsable(Backend backend, ModelSpec spec) {
        try (var _ = ParallelExecutor.limitThreads(3);
                InferenceSession session = backend.openSession(
                        Weights.initialize(spec, 1), spec.getReadableLayers().subList(0, 1))) {
            assertThatThrownBy(() -> session.run(20, IMAGES::get, (_, _, _) -> {
                        throw new InputException("rejected");
                    }))
                    .hasMessage("rejected");
            assertThat(session.predict(IMAGES)).hasNumberOfRows(20);
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingCases")
    void trainingOutputsStatisticsAndGradientsMatchReference(Backend backend, ModelSpec spec) {
        Weights weights = NetworkSamples.createWeights(spec, 5);
        List<RgbImage> images = IMAGES.subList(0, spec.getLayers().equals(SMALL.getLayers()) ? 4 : 19);
        float[][] outputGradients = NetworkSamples.createGradients(images.size(), spec.getOutputCount(), 7);
        ReferenceNetwork reference = new ReferenceNetwork(weights);
        Map<String, double[][]> expected = reference.forward(images, true);

        try (TrainableNetwork network = backend.createNetwork(weights)) {
            assertRowsClose(
                    "outputs",
                    network.forward(images),
                    expected.get(spec.getOutputLayer().name()),
                    GRADIENT_TOLERANCE);
            network.backward(outputGradients, false);

            assertRunningStatistics(weights, network.getWeights(), expected);
            Weights gradients = network.getGradients();
            Random random = new Random(3);
            for (ModelSpec.Parameter parameter : spec.getParameters()) {
                if (parameter.spec().isTrainable()) {
                    // Along a standard normal direction, the error of the derivative estimates the norm of the
                    // gradient's.
                    double[] direction = new double[parameter.spec().getSize()];
                    Arrays.setAll(direction, _ -> random.nextGaussian());
                    double[] gradient =
                            ReferenceNetwork.toDoubles(gradients.arrays().get(parameter.index()));
                    assertThat(ReferenceNetwork.dot(gradient, direction, 0))
                            .as(
                                    "%s.%s",
                                    parameter.layer().name(), parameter.spec().name())
                            .isCloseTo(
                                    reference.differentiate(images, outputGradients, parameter, direction),
                                    within(GRADIENT_TOLERANCE
                                            * Math.sqrt(ReferenceNetwork.dot(gradient, gradient, 0))));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingCases")
    void weightsDoNotDependOnThreadCount(Backend backend, ModelSpec spec) {
        List<float[][]> results = new ArrayList<>();
        for (int threadCount : new int[] {1, 3}) {
            try (var _ = ParallelExecutor.limitThreads(threadCount);
                    TrainableNetwork network = backend.createNetwork(Weights.initialize(spec, 3))) {
                train(network, 0, 6);
                results.add(toArrays(network.getWeights()));
            }
        }

        assertThat(results.get(1)).isDeepEqualTo(results.get(0));
        assertThat(Arrays.deepEquals(results.get(0), toArrays(Weights.initialize(spec, 3))))
                .isFalse();
    }

    @ParameterizedTest
    @MethodSource("listTrainingCases")
    void trainingChangesOnlyLayersThatAreNotFrozen(Backend backend, ModelSpec spec) {
        Weights initial = NetworkSamples.createWeights(spec, 1);
        try (TrainableNetwork network = backend.createNetwork(initial)) {
            train(network, 0, 3);
            network.update(
                    FrameBatch.ofStills(IMAGES), new Loss.CrossEntropy(new int[IMAGES.size()]), 1e-3, 1e-3, 10, true);
            List<float[]> trained = network.getWeights().arrays();
            for (ModelSpec.Parameter parameter : spec.getParameters()) {
                if (spec.isFrozen(parameter.layer()) || parameter.spec().isTrainable()) {
                    assertThat(Arrays.equals(
                                    trained.get(parameter.index()),
                                    initial.arrays().get(parameter.index())))
                            .as("%s is unchanged", parameter)
                            .isEqualTo(spec.isFrozen(parameter.layer()));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingCases")
    void savedStateResumesExactlyAndLoadsOnEveryBackend(Backend backend, ModelSpec spec) throws IOException {
        try (TrainableNetwork original = backend.createNetwork(Weights.initialize(spec, 1))) {
            train(original, 0, 3);
            byte[] state = saveState(original);
            train(original, 3, 6);

            for (Backend other : Backends.getInstalled()) {
                if (other.supportsTraining(spec)) {
                    try (TrainableNetwork resumed = other.createNetwork(Weights.initialize(spec, 2))) {
                        resumed.loadState(new DataInputStream(new ByteArrayInputStream(state)));
                        assertThat(saveState(resumed)).as(other.getName()).isEqualTo(state);
                        train(resumed, 3, 6);
                        if (other == backend) {
                            assertThat(saveState(resumed)).isEqualTo(saveState(original));
                        }
                        assertClose(other.getName(), resumed.predict(IMAGES)[0], original.predict(IMAGES)[0], 1e-3);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingCases")
    void calibrationEqualsOneLargeBatch(Backend backend, ModelSpec spec) {
        Weights weights = NetworkSamples.createWeights(spec, 1);
        try (TrainableNetwork network = backend.createNetwork(weights)) {
            for (Layer layer : listBatchNorms(spec)) {
                TrainableNetwork.Calibration calibration = network.startCalibration(layer);
                calibration.add(3, IMAGES::get);
                calibration.add(17, IMAGES.subList(3, 20)::get);
                calibration.finish();
            }

            double[][] expected = new ReferenceNetwork(weights)
                    .forward(IMAGES, true)
                    .get(spec.getOutputLayer().name());
            assertRowsClose("outputs", network.predict(IMAGES), expected, GRADIENT_TOLERANCE);
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void frameStoreReturnsLatestWriteOfEachSlot(Backend backend, @TempDir Path directory) throws IOException {
        try (FrameStore store = createFilledStore(backend, directory)) {
            store.write(3, IMAGES.get(9));

            assertThat(Stream.of(store.read(2), store.read(3), store.read(19)).map(RgbImage::rgb))
                    .containsExactly(
                            IMAGES.get(2).rgb(),
                            IMAGES.get(9).rgb(),
                            IMAGES.get(19).rgb());
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void stackedFramesMatchReferenceFromHostAndStore(Backend backend, @TempDir Path directory) throws IOException {
        Weights weights = NetworkSamples.createWeights(SMALL.withFrameCount(3), 1);
        int[] slots = {4, 4, 5, 19, 0, 1, 7, 8, 9};
        FrameBatch.Images images =
                new FrameBatch.Images(IntStream.of(slots).mapToObj(IMAGES::get).toList(), 3);
        ReferenceNetwork reference = new ReferenceNetwork(weights);
        try (FrameStore store = createFilledStore(backend, directory);
                TrainableNetwork network = backend.createNetwork(weights)) {
            FrameBatch stored = new FrameBatch.Slots(store, slots, 3);

            assertRowsClose(
                    "predict",
                    network.predict(images),
                    reference.forward(images, false).get("output"),
                    OUTPUT_TOLERANCE);
            assertThat(network.predict(stored)).isDeepEqualTo(network.predict(images));
            assertThat(network.predict(new FrameBatch.Slots(store, new int[] {2}, 1)))
                    .isDeepEqualTo(network.predict(new FrameBatch.Slots(store, new int[] {2, 2, 2}, 3)));
            assertThat(network.predict(new FrameBatch.Slots(store, new int[0], 3)).length)
                    .isZero();
            assertRowsClose(
                    "forward",
                    network.forward(stored),
                    reference.forward(images, true).get("output"),
                    GRADIENT_TOLERANCE);
        }
    }

    /** The losses, slots, batch size and learning rates change between updates, which a captured graph must follow. */
    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void updateEqualsForwardBackwardAndApplyGradients(Backend backend, @TempDir Path directory) throws IOException {
        Weights weights = NetworkSamples.createWeights(SMALL.withFrameCount(2), 1);
        try (FrameStore store = createFilledStore(backend, directory);
                TrainableNetwork expected = backend.createNetwork(weights);
                TrainableNetwork actual = backend.createNetwork(weights)) {
            for (int step = 0; step < 9; step++) {
                Random random = new Random(step);
                int sampleCount = step < 6 ? 8 : 5;
                Loss loss = createLoss(step % 3, sampleCount, random);
                FrameBatch slots = new FrameBatch.Slots(
                        store, random.ints(2 * sampleCount, 0, IMAGES.size()).toArray(), 2);
                double rate = 1e-3 / (1 + step);
                expected.loadState(new DataInputStream(new ByteArrayInputStream(saveState(actual))));
                float[][] outputs = expected.forward(slots.toImages());
                expected.backward(loss.evaluate(outputs).outputGradients(), true);
                double norm = expected.applyGradients(rate, rate / 10, 0.5);

                TrainableNetwork.Update update =
                        actual.update(step == 4 ? slots.toImages() : slots, loss, rate, rate / 10, 0.5, true);

                assertClose("outputs", update.outputs()[1], outputs[1], OUTPUT_TOLERANCE);
                assertThat(update.gradientNorm()).isCloseTo(norm, within(GRADIENT_TOLERANCE * norm));
                assertThat(actual.countLiveUnits()).isEqualTo(expected.countLiveUnits());
                assertClose("step " + step, actual.predict(slots)[0], expected.predict(slots)[0], GRADIENT_TOLERANCE);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void copyIncludesRunningStatistics(Backend backend) {
        try (TrainableNetwork online = backend.createNetwork(Weights.initialize(SMALL, 1));
                TrainableNetwork target = backend.createNetwork(Weights.initialize(SMALL, 2))) {
            train(online, 0, 3);

            target.copyWeightsFrom(online);

            assertThat(target.predict(IMAGES)).isDeepEqualTo(online.predict(IMAGES));
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void predictBetweenForwardAndBackwardChangesNoGradient(Backend backend) {
        float[][] gradients = NetworkSamples.createGradients(4, SMALL.getOutputCount(), 1);
        try (TrainableNetwork expected = backend.createNetwork(Weights.initialize(SMALL, 1));
                TrainableNetwork actual = backend.createNetwork(Weights.initialize(SMALL, 1))) {
            expected.forward(IMAGES.subList(0, 4));
            expected.backward(gradients, false);
            actual.forward(IMAGES.subList(0, 4));
            actual.predict(IMAGES);
            actual.backward(gradients, false);

            assertThat(toArrays(actual.getGradients())).isDeepEqualTo(toArrays(expected.getGradients()));
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void updatesFollowAdamWithClippingAndTwoRates(Backend backend) {
        Map<Layer, Double> rates = Map.of(
                SMALL.findHiddenDenseLayer().orElseThrow(),
                1e-4,
                SMALL.getLayers().getFirst(),
                1e-2);
        Map<Layer, double[][]> moments = new HashMap<>();
        try (TrainableNetwork network = backend.createNetwork(Weights.initialize(SMALL, 1))) {
            for (int step = 1; step <= 3; step++) {
                network.forward(IMAGES);
                network.backward(NetworkSamples.createGradients(IMAGES.size(), SMALL.getOutputCount(), step), false);
                Weights before = network.getWeights();
                Weights gradients = network.getGradients();
                double expectedNorm = Math.sqrt(gradients.arrays().stream()
                        .map(ReferenceNetwork::toDoubles)
                        .mapToDouble(array -> ReferenceNetwork.dot(array, array, 0))
                        .sum());

                double norm = network.applyGradients(1e-2, 1e-4, 0.5);

                assertThat(norm).isGreaterThan(0.5).isCloseTo(expectedNorm, within(1e-4 * norm));
                for (Layer layer : rates.keySet()) {
                    float[] gradient = gradients.get(layer, ParameterSpec.WEIGHT);
                    float[] decrease = before.get(layer, ParameterSpec.WEIGHT).clone();
                    float[] after = network.getWeights().get(layer, ParameterSpec.WEIGHT);
                    double[][] moment = moments.computeIfAbsent(layer, _ -> new double[2][gradient.length]);
                    float[] expected = new float[gradient.length];
                    for (int i = 0; i < expected.length; i++) {
                        double clipped = gradient[i] * 0.5 / norm;
                        moment[0][i] = 0.9 * moment[0][i] + 0.1 * clipped;
                        moment[1][i] = 0.999 * moment[1][i] + 0.001 * clipped * clipped;
                        double deviation = Math.sqrt(moment[1][i] / (1 - Math.pow(0.999, step))) + 1e-8;
                        expected[i] = (float) (rates.get(layer) * moment[0][i] / (1 - Math.pow(0.9, step)) / deviation);
                        decrease[i] -= after[i];
                    }
                    assertClose(layer.name() + " at step " + step, decrease, expected, 1e-4);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void nonFiniteGradientTakesNoStep(Backend backend) {
        try (TrainableNetwork network = backend.createNetwork(Weights.initialize(SMALL, 1))) {
            network.forward(IMAGES.subList(0, 1));
            network.backward(new float[][] {{Float.NaN, 0, 0}}, false);
            Weights before = network.getWeights();

            assertThat(network.applyGradients(1e-3, 1e-3, 10)).isNaN();
            assertThat(toArrays(network.getWeights())).isDeepEqualTo(toArrays(before));
        }
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void centeredUpdatesKeepMoreUnitsAlive(Backend backend) {
        assertThat(countLiveUnitsAfterShrinkingOutputs(backend, true))
                .isGreaterThan(countLiveUnitsAfterShrinkingOutputs(backend, false) + 3);
    }

    @ParameterizedTest
    @MethodSource("listTrainingBackends")
    void closedNetworkThrows(Backend backend) {
        TrainableNetwork network = backend.createNetwork(Weights.initialize(SMALL, 1));
        network.close();

        assertThatThrownBy(() -> network.predict(IMAGES)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(network::getWeights).isInstanceOf(IllegalStateException.class);
    }

    private static Stream<Arguments> listCases(BiPredicate<Backend, ModelSpec> isSupported) {
        return Backends.getInstalled().stream()
                .flatMap(backend -> NetworkSamples.SPECS.entrySet().stream()
                        .filter(spec -> isSupported.test(backend, spec.getValue()))
                        .map(spec -> Arguments.of(
                                Named.of(backend.getName(), backend), Named.of(spec.getKey(), spec.getValue()))));
    }

    private static FrameStore createFilledStore(Backend backend, Path directory) throws IOException {
        FrameStore store = backend.createFrameStore(directory, IMAGES.size(), 31, 31, "Use fewer images");
        for (int slot = 0; slot < IMAGES.size(); slot++) {
            store.write(slot, IMAGES.get(slot));
        }
        return store;
    }

    /** {@code typeIndex} is from 0 to 2. */
    private static Loss createLoss(int typeIndex, int sampleCount, Random random) {
        int[] actions = random.ints(sampleCount, 0, 2).toArray();
        float[][] values = NetworkSamples.createGradients(2, sampleCount, random.nextLong());
        float[] oldLogProbabilities = ReferenceNetwork.toFloats(
                random.doubles(sampleCount, -1.5, -0.2).toArray());
        return switch (typeIndex) {
            case 0 -> new Loss.CrossEntropy(actions);
            case 1 -> new Loss.Huber(actions, values[0]);
            default -> new Loss.ClippedSurrogate(actions, oldLogProbabilities, values[0], values[1], 0.2f, 0.5f, 0.1f);
        };
    }

    /** Without the frozen ones. */
    private static List<Layer> listBatchNorms(ModelSpec spec) {
        return spec.getLayers().stream()
                .filter(layer -> layer.operation() instanceof BatchNorm && !spec.isFrozen(layer))
                .toList();
    }

    private static void assertRunningStatistics(Weights before, Weights after, Map<String, double[][]> outputs) {
        for (Layer layer : listBatchNorms(before.spec())) {
            float[] mean = before.get(layer, BatchNorm.MEAN).clone();
            float[] variance = before.get(layer, BatchNorm.VARIANCE).clone();
            for (int channel = 0; channel < mean.length; channel++) {
                double[] values = ReferenceNetwork.selectChannel(
                        outputs.get(layer.inputs().getFirst()),
                        channel,
                        before.spec().getShape(layer.name()).getArea());
                double unbiasedVariance =
                        ReferenceNetwork.computeBiasedVariance(values) * values.length / (values.length - 1);
                mean[channel] = (float) (0.9 * mean[channel] + 0.1 * ReferenceNetwork.computeMean(values));
                variance[channel] = (float) (0.9 * variance[channel] + 0.1 * unbiasedVariance);
            }
            assertClose(layer.name() + ".mean", after.get(layer, BatchNorm.MEAN), mean, OUTPUT_TOLERANCE);
            assertClose(layer.name() + ".variance", after.get(layer, BatchNorm.VARIANCE), variance, OUTPUT_TOLERANCE);
        }
    }

    private static void assertRowsClose(String name, float[][] actual, double[][] expected, double tolerance) {
        for (int image = 0; image < expected.length; image++) {
            assertClose(
                    name + " of image " + image, actual[image], ReferenceNetwork.toFloats(expected[image]), tolerance);
        }
    }

    private static int countLiveUnitsAfterShrinkingOutputs(Backend backend, boolean centersDenseInputs) {
        try (TrainableNetwork network = backend.createNetwork(Weights.initialize(SMALL, 1))) {
            for (int update = 0; update < 5; update++) {
                network.backward(network.forward(IMAGES), centersDenseInputs);
                network.applyGradients(0, 1e-2, Double.POSITIVE_INFINITY);
            }
            return network.countLiveUnits();
        }
    }

    private static void train(TrainableNetwork network, int firstUpdate, int endUpdate) {
        for (int update = firstUpdate; update < endUpdate; update++) {
            int batchSize = 2 + update * 7 % (IMAGES.size() - 1);
            network.forward(IMAGES.subList(0, batchSize));
            network.backward(
                    NetworkSamples.createGradients(batchSize, network.getSpec().getOutputCount(), update), true);
            network.applyGradients(1e-3, 1e-4, 10);
        }
    }

    private static byte[] saveState(TrainableNetwork network) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        network.saveState(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static float[][] toArrays(Weights weights) {
        return weights.arrays().toArray(float[][]::new);
    }
}
