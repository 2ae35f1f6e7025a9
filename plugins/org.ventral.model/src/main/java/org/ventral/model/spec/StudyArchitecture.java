package org.ventral.model.spec;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.DuelingHead;
import org.ventral.model.operation.Window;

/**
 * The preset of Piriyajitakonkij et al. (2021): unpadded 3x3 convolutions, each followed by batch norm and ReLU, then a
 * dense ReLU layer and an output layer. Model files store this record in place of the spec that it expands to.
 *
 * @param inputSize the width and height of the RGB input
 * @param filterCounts each convolution's number of feature maps
 * @param outputCount the number of actions or classes
 */
public record StudyArchitecture(
        @SerializedName("input_side") int inputSize,
        @SerializedName("maps") List<Integer> filterCounts,
        @SerializedName("strides") List<Integer> strides,
        @SerializedName("dense_units") int denseUnitCount,
        @SerializedName("outputs") int outputCount,
        @SerializedName("head") Head head)
        implements Architecture {
    public static final int DEFAULT_INPUT_SIZE = 128;
    /** Text, like the next two, because the nodes' settings declare these defaults in annotations. */
    public static final String DEFAULT_FILTER_COUNTS = "16,32,64,32";

    public static final String DEFAULT_STRIDES = "2,2,1,1";
    public static final String DEFAULT_DENSE_UNIT_COUNT = "64";

    private static final int KERNEL_SIZE = 3;
    /** With Adam's two moments, this many parameters still fit a stock KNIME's heap. */
    private static final long MAX_PARAMETER_COUNT = 50_000_000;

    private static final long MAX_LAYER_SIZE = 8_000_000;

    /** The type of the output layer. */
    public enum Head {
        @SerializedName("PLAIN")
        PLAIN,
        /** See {@link DuelingHead}. */
        @SerializedName("DUELING")
        DUELING;

        /** The type of the last layers of {@code spec}, if they are an output layer. */
        public static Optional<Head> findIn(ModelSpec spec) {
            Operation operation = spec.getOutputLayer().operation();
            if (operation instanceof DuelingHead) {
                return Optional.of(DUELING);
            }
            return operation instanceof Dense ? Optional.of(PLAIN) : Optional.empty();
        }

        /** The number of layers that {@link #addLayers} adds. */
        public int getLayerCount() {
            return this == DUELING ? 2 : 1;
        }

        /** Only the last of the added layers is readable, as {@code name}. */
        public ModelSpec.Builder addLayers(ModelSpec.Builder builder, String name, int outputCount) {
            return this == DUELING
                    ? builder.add("value_and_advantages", new Dense(outputCount + 1))
                            .addReadable(name, new DuelingHead())
                    : builder.addReadable(name, new Dense(outputCount));
        }
    }

    public StudyArchitecture {
        filterCounts = List.copyOf(filterCounts);
        strides = List.copyOf(strides);
        Objects.requireNonNull(head);
        if (filterCounts.isEmpty() || filterCounts.size() != strides.size()) {
            throw new InputException("There are " + filterCounts.size() + " numbers of maps and " + strides.size()
                    + " strides. Give one of each for every convolution, and at least one convolution.");
        }
        if (Stream.of(filterCounts, strides, List.of(inputSize, denseUnitCount, outputCount))
                .flatMap(List::stream)
                .anyMatch(size -> size < 1)) {
            throw new InputException("A network's maps, strides, dense units and outputs must each be at least 1.");
        }
        checkSizeLimits(inputSize, filterCounts, strides, denseUnitCount, outputCount);
    }

    /** The study's own sizes. */
    public static StudyArchitecture createDefault(int outputCount, Head head) {
        return new StudyArchitecture(
                DEFAULT_INPUT_SIZE,
                parseIntegers(DEFAULT_FILTER_COUNTS),
                parseIntegers(DEFAULT_STRIDES),
                Integer.parseInt(DEFAULT_DENSE_UNIT_COUNT),
                outputCount,
                head);
    }

    /** The inverse of {@link #toSpec()}; empty for a spec of any other form. */
    public static Optional<StudyArchitecture> findFor(ModelSpec spec) {
        List<Convolution> convolutions = spec.getLayers().stream()
                .map(Layer::operation)
                .filter(Convolution.class::isInstance)
                .map(Convolution.class::cast)
                .toList();
        try {
            return spec.findHiddenDenseLayer()
                    .map(dense -> new StudyArchitecture(
                            spec.getPreprocessing().width(),
                            convolutions.stream().map(Convolution::filterCount).toList(),
                            convolutions.stream()
                                    .map(convolution ->
                                            convolution.window().vertical().stride())
                                    .toList(),
                            spec.getShape(dense.name()).getSize(),
                            spec.getOutputCount(),
                            Head.findIn(spec).orElse(Head.PLAIN)))
                    .filter(architecture -> architecture.toSpec().equals(spec));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** The readable layers are {@code conv1} and so on, {@code fc} and {@code output}. */
    @Override
    public ModelSpec toSpec() {
        ModelSpec.Builder builder = new ModelSpec.Builder(Preprocessing.createPlain(inputSize));
        for (int i = 0; i < filterCounts.size(); i++) {
            String name = "conv" + (i + 1);
            builder.add(
                            name + "_filters",
                            new Convolution(filterCounts.get(i), Window.ofSquare(KERNEL_SIZE, strides.get(i), 0), true))
                    .add(name + "_norm", new BatchNorm())
                    .addReadable(name, Activation.RELU);
        }
        builder.add("fc_linear", new Dense(denseUnitCount)).addReadable("fc", Activation.RELU);
        return head.addLayers(builder, OUTPUT, outputCount).build();
    }

    @Override
    public String describe() {
        return "a CNN of 3x3 convolutions with " + filterCounts + " maps and strides " + strides
                + ", each with batch norm and ReLU, and " + denseUnitCount + " dense units";
    }

    private static List<Integer> parseIntegers(String text) {
        return Stream.of(text.split(",")).map(Integer::valueOf).toList();
    }

    /** Counts in doubles, so that no size can overflow. */
    private static void checkSizeLimits(
            int inputSize, List<Integer> filterCounts, List<Integer> strides, int denseUnitCount, int outputCount) {
        double parameterCount = (outputCount + 1.0) * denseUnitCount;
        int size = inputSize;
        double channelCount = 3;
        for (int i = 0; i < filterCounts.size(); i++) {
            if (size < KERNEL_SIZE) {
                throw new InputException("The image has shrunk to less than 3 pixels before the last convolution."
                        + " Use fewer convolutions or smaller strides.");
            }
            double inputUnitCount = channelCount * size * size;
            parameterCount += channelCount * KERNEL_SIZE * KERNEL_SIZE * filterCounts.get(i);
            size = (size - KERNEL_SIZE) / strides.get(i) + 1;
            channelCount = filterCounts.get(i);
            if (Math.max(inputUnitCount, channelCount * size * size) > MAX_LAYER_SIZE) {
                throw new InputException(
                        "A layer would have more than " + MAX_LAYER_SIZE + " units. Use fewer maps or larger strides.");
            }
        }
        parameterCount += channelCount * size * size * denseUnitCount;
        if (parameterCount > MAX_PARAMETER_COUNT) {
            throw new InputException(
                    "The network would have " + (long) parameterCount + " parameters, and the limit is "
                            + MAX_PARAMETER_COUNT + ". Use fewer maps or dense units, or larger strides.");
        }
    }
}
