package org.ventral.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ventral.core.RgbImage;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.Gelu;
import org.ventral.model.operation.GroupedConvolution;
import org.ventral.model.operation.LayerNorm;
import org.ventral.model.operation.LayerScale;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.SelfAttention;
import org.ventral.model.operation.TokenDense;
import org.ventral.model.operation.TokenEmbedding;
import org.ventral.model.operation.TokenPooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/** Seeded networks and inputs. */
public final class NetworkSamples {
    /** Has a direct and two Winograd convolutions. */
    public static final ModelSpec SMALL = new StudyArchitecture(
                    31, List.of(16, 20, 8), List.of(2, 1, 1), 12, 3, StudyArchitecture.Head.DUELING)
            .toSpec();

    /** Small specs that together cover every operation that can be trained, and every way of fusing layers. */
    public static final Map<String, ModelSpec> SPECS = new TreeMap<>(Map.of(
            "study",
            SMALL,
            "stacked",
            SMALL.withFrameCount(2),
            "residual",
            createResidualSpec(),
            "frozen_trunk",
            SMALL.withFrozenLayers(List.of(
                    "conv1_filters", "conv1_norm", "conv2_filters", "conv2_norm", "conv3_filters", "conv3_norm")),
            "frozen_middle",
            SMALL.withFrozenLayers(List.of("conv2_norm", "conv3_filters", "conv3_norm", "fc_linear")),
            "frozen_stem",
            createResidualSpec().withFrozenLayers(List.of("stem", "stem_norm", "norm2", "shortcut")),
            "wide",
            createWideSpec(),
            "irregular",
            createIrregularSpec(),
            "perceptron",
            createPerceptronSpec(),
            "convolutional",
            createFullyConvolutionalSpec()));

    /** Has the operations that only ONNX Runtime runs, and a default layer, an alias and a centre crop. */
    public static final ModelSpec ONNX_ONLY = new ModelSpec.Builder(Preprocessing.createPlain(8)
                    .withResampling(new Resampling(true, new Resampling.CenterCrop(9, true, true))))
            .add("patches", new GroupedConvolution(6, 3, Window.ofSquare(2, 2, 0), true))
            .add("embedding", new TokenEmbedding(1))
            .add("norm", new LayerNorm(1e-6f))
            .add("qkv", new TokenDense(12))
            .add("attention", new SelfAttention(2))
            .add("gelu", Gelu.EXACT)
            .addReadable("block.scale", new LayerScale())
            .renameLast("block")
            .markLastAsDefault()
            .addReadable("pool", new TokenPooling(0, 1))
            .build();

    private NetworkSamples() {}

    /** A ResNet stem and two blocks, on a standardised input that is not square. */
    private static ModelSpec createResidualSpec() {
        return new ModelSpec.Builder(
                        new Preprocessing(20, 15, List.of(0.485, 0.456, 0.406), List.of(0.229, 0.224, 0.225)))
                .addReadable("stem", new Convolution(16, Window.ofSquare(5, 2, 2), false))
                .add("stem_norm", new BatchNorm())
                .add("stem_relu", Activation.RELU)
                .addReadable("pool", new Pooling(Pooling.Reduction.MAX, Window.ofSquare(3, 2, 1)))
                .add("conv1", new Convolution(16, Window.ofSquare(3, 1, 1), false))
                .addReadable("norm1", new BatchNorm())
                .add("sum1", new Addition(), "norm1", "pool")
                .addReadable("block1", Activation.RELU)
                .add("conv2", new Convolution(6, Window.ofSquare(3, 2, 1), true))
                .add("norm2", new BatchNorm())
                .add("shortcut", new Convolution(6, Window.ofSquare(1, 2, 0), false), "block1")
                .add("shortcut_norm", new BatchNorm())
                .add("sum2", new Addition(), "norm2", "shortcut_norm")
                .addReadable("block2", Activation.RELU)
                .addReadable("average", new Pooling(Pooling.Reduction.AVERAGE, Window.ofSquare(2, 1, 0)))
                .addReadable("output", new Dense(4))
                .build();
    }

    /** A grey input, biases without batch norm, pre-activation, a rectangular window and a repeated input. */
    private static ModelSpec createIrregularSpec() {
        Window rectangular = new Window(new Window.Extent(1, 2, 0), new Window.Extent(4, 1, 2));
        return new ModelSpec.Builder(Preprocessing.createUniform(9, 9, 1, 0.5, 0.5))
                .add("conv1", new Convolution(5, rectangular, true))
                .addReadable("relu1", Activation.RELU)
                .add("conv2", new Convolution(5, Window.ofSquare(3, 1, 1), true))
                .add("norm", new BatchNorm())
                .addReadable("tanh", new Activation(Activation.Nonlinearity.TANH))
                .add("relu2", Activation.RELU, "conv2")
                .addReadable("sum", new Addition(), "relu2", "tanh", "relu2", "relu1")
                .add("average", new Pooling(Pooling.Reduction.AVERAGE, Window.ofSquare(3, 2, 1)))
                .addReadable("fc1", new Dense(7))
                .add("sigmoid", new Activation(Activation.Nonlinearity.SIGMOID))
                .add("fc2", new Dense(6))
                .addReadable("relu3", Activation.RELU)
                .addReadable("output", new Dense(2))
                .build();
    }

    /** Enough channels for Winograd's algorithm on both axes, in a block whose shortcut is added in place. */
    private static ModelSpec createWideSpec() {
        return new ModelSpec.Builder(Preprocessing.createPlain(4))
                .addReadable("stem", new Convolution(64, Window.ofSquare(1, 1, 0), false))
                .add("relu", Activation.RELU)
                .add("conv", new Convolution(64, Window.ofSquare(3, 1, 1), false))
                .add("norm", new BatchNorm())
                .add("sum", new Addition(), "norm", "stem")
                .addReadable("block", Activation.RELU)
                .addReadable("output", new Dense(3))
                .build();
    }

    /** Dense layers on the pixels, with batch norm between them. */
    private static ModelSpec createPerceptronSpec() {
        return new ModelSpec.Builder(Preprocessing.createPlain(4))
                .add("fc_linear", new Dense(24))
                .add("fc_norm", new BatchNorm())
                .addReadable("fc", Activation.RELU)
                .addReadable("output", new Dense(3))
                .build();
    }

    private static ModelSpec createFullyConvolutionalSpec() {
        return new ModelSpec.Builder(Preprocessing.createPlain(6))
                .addReadable("pool", new Pooling(Pooling.Reduction.MAX, Window.ofSquare(2, 2, 0)))
                .addReadable("output", new Convolution(2, Window.ofSquare(2, 1, 0), true))
                .build();
    }

    public static List<RgbImage> createImages(int count, int size, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    RgbImage image = RgbImage.createBlack(size, size);
                    random.nextBytes(image.rgb());
                    return image;
                })
                .limit(count)
                .toList();
    }

    /** Weights whose batch norm is not the identity. */
    public static Weights createWeights(ModelSpec spec, long seed) {
        Weights weights = Weights.initialize(spec, seed);
        Random random = new Random(seed);
        for (Layer layer : spec.getLayers()) {
            for (int channel = 0;
                    layer.operation() instanceof BatchNorm
                            && channel < spec.getShape(layer.name()).channels();
                    channel++) {
                weights.get(layer, BatchNorm.SCALE)[channel] = random.nextFloat(0.5f, 1.5f);
                weights.get(layer, BatchNorm.SHIFT)[channel] = random.nextFloat(-0.3f, 0.3f);
                weights.get(layer, BatchNorm.MEAN)[channel] = random.nextFloat(-0.1f, 0.1f);
                weights.get(layer, BatchNorm.VARIANCE)[channel] = random.nextFloat(0.05f, 0.5f);
            }
        }
        return weights;
    }

    public static float[][] createGradients(int count, int outputCount, long seed) {
        Random random = new Random(seed);
        float[][] gradients = new float[count][outputCount];
        for (float[] row : gradients) {
            for (int i = 0; i < outputCount; i++) {
                row[i] = random.nextFloat(-1, 1);
            }
        }
        return gradients;
    }

    /** Asserts that the Euclidean distance is below {@code relativeTolerance} times the norm of {@code expected}. */
    public static void assertClose(String description, float[] actual, float[] expected, double relativeTolerance) {
        assertThat(actual.length).as(description).isEqualTo(expected.length);
        assertThat(computeRelativeDistance(actual, expected)).as(description).isLessThan(relativeTolerance);
    }

    /** The Euclidean distance, divided by the norm of {@code expected}. */
    public static double computeRelativeDistance(float[] actual, float[] expected) {
        double distance = 0;
        double length = 0;
        for (int i = 0; i < actual.length; i++) {
            distance += Math.pow(actual[i] - expected[i], 2);
            length += Math.pow(expected[i], 2);
        }
        return Math.sqrt(distance / length);
    }
}
