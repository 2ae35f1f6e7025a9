package org.ventral.model.spec;

import com.google.gson.annotations.JsonAdapter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Dense;

/** An immutable graph of named layers, with its input and preprocessing. The last layer is the output. */
@JsonAdapter(ModelSpecJson.class)
public final class ModelSpec {
    /** The name under which layers refer to the preprocessed image. */
    public static final String INPUT = "image";

    private static final long MAX_PARAMETER_COUNT = 500_000_000;

    private final Preprocessing preprocessing;
    private final List<Layer> layers;
    private final LayerNames layerNames;
    private final Set<String> frozenLayers;
    private final Map<String, Shape> shapes = new HashMap<>();
    private final Map<String, List<Layer>> consumers = new HashMap<>();
    private final List<Parameter> parameters = new ArrayList<>();

    /** A parameter array of the whole network; {@code index} is its position in {@link #getParameters()}. */
    public record Parameter(int index, Layer layer, ParameterSpec spec) {}

    /** Adds layers in topological order. */
    public static final class Builder {
        private final Preprocessing preprocessing;
        private final List<Layer> layers = new ArrayList<>();
        private final List<String> readableLayers = new ArrayList<>();
        private final List<String> defaultLayers = new ArrayList<>();
        private final Map<String, String> aliases = new HashMap<>();
        private String lastName = INPUT;

        public Builder(Preprocessing preprocessing) {
            this.preprocessing = preprocessing;
        }

        /** Without {@code inputs}, the layer reads the one added last. */
        public Builder add(String name, Operation operation, String... inputs) {
            layers.add(new Layer(name, operation, inputs.length == 0 ? List.of(lastName) : List.of(inputs)));
            lastName = name;
            return this;
        }

        /** As {@link #add}, for a layer whose activations users can extract. */
        public Builder addReadable(String name, Operation operation, String... inputs) {
            readableLayers.add(name);
            return add(name, operation, inputs);
        }

        /** Renames the layer added last, which must be readable. Its old name becomes an alias. */
        public Builder renameLast(String name) {
            Layer layer = layers.remove(layers.size() - 1);
            readableLayers.remove(layer.name());
            aliases.put(layer.name(), name);
            return addReadable(name, layer.operation(), layer.inputs().toArray(String[]::new));
        }

        /** Adds an alias of the layer added last, which must be readable. */
        public Builder aliasLast(String alias) {
            aliases.put(alias, lastName);
            return this;
        }

        /** Makes the layer added last one of {@link LayerNames#defaults}. */
        public Builder markLastAsDefault() {
            defaultLayers.add(lastName);
            return this;
        }

        public String getLastName() {
            return lastName;
        }

        public Shape getLastShape() {
            Map<String, Shape> shapes = new HashMap<>(Map.of(INPUT, getInputShape(preprocessing)));
            layers.forEach(layer -> addShape(shapes, layer));
            return getShape(shapes, lastName);
        }

        public ModelSpec build() {
            return new ModelSpec(preprocessing, layers, new LayerNames(readableLayers, defaultLayers, aliases));
        }
    }

    /**
     * Throws {@link InputException} unless the layers form a connected graph of compatible shapes.
     *
     * @param layers topologically sorted
     */
    public ModelSpec(Preprocessing preprocessing, List<Layer> layers, LayerNames layerNames) {
        this(preprocessing, layers, layerNames, Set.of());
    }

    private ModelSpec(
            Preprocessing preprocessing, List<Layer> layers, LayerNames layerNames, Collection<String> frozenLayers) {
        this.frozenLayers = Collections.unmodifiableSet(new TreeSet<>(frozenLayers));
        this.preprocessing = preprocessing;
        this.layers = List.copyOf(layers);
        this.layerNames = layerNames;
        shapes.put(INPUT, getInputShape(preprocessing));
        layers.forEach(this::addLayer);
        checkConnected();
        frozenLayers.forEach(name -> getShape(shapes, name));
        layers.forEach(this::addParameters);
        checkParameterCount();
    }

    /** Replaces the graph, and keeps the default layers and aliases that refer to {@code readableLayers}. No layer is frozen. */
    public ModelSpec withLayers(List<Layer> newLayers, List<String> readableLayers) {
        return new ModelSpec(preprocessing, newLayers, layerNames.withReadable(readableLayers));
    }

    public ModelSpec withPreprocessing(Preprocessing newPreprocessing) {
        return new ModelSpec(newPreprocessing, layers, layerNames, frozenLayers);
    }

    /** Replaces the set of layers for which {@link #isFrozen} holds. */
    public ModelSpec withFrozenLayers(Collection<String> names) {
        return new ModelSpec(preprocessing, layers, layerNames, names);
    }

    /** Sorted by name. */
    public Set<String> getFrozenLayers() {
        return frozenLayers;
    }

    /**
     * Whether training leaves {@code layer} unchanged. None of its parameters is trainable, and batch norm uses its
     * running statistics in training mode too.
     */
    public boolean isFrozen(Layer layer) {
        return frozenLayers.contains(layer.name());
    }

    public Preprocessing getPreprocessing() {
        return preprocessing;
    }

    /** The same layers on a stack of {@code frameCount} RGB frames. */
    public ModelSpec withFrameCount(int frameCount) {
        return withPreprocessing(preprocessing.withFrameCount(frameCount));
    }

    public List<Layer> getLayers() {
        return layers;
    }

    public LayerNames getLayerNames() {
        return layerNames;
    }

    /** The layers whose activations users can extract, without their aliases. */
    public List<String> getReadableLayers() {
        return layerNames.readable();
    }

    public Layer getOutputLayer() {
        return layers.get(layers.size() - 1);
    }

    /** The number of actions or classes. */
    public int getOutputCount() {
        return getShape(getOutputLayer().name()).getSize();
    }

    /** The output shape of a layer, of an alias or of {@link #INPUT}. */
    public Shape getShape(String layerName) {
        return getShape(shapes, layerNames.resolveAlias(layerName));
    }

    private static Shape getShape(Map<String, Shape> shapes, String layerName) {
        Shape shape = shapes.get(layerName);
        if (shape == null) {
            throw new InputException("The network has no layer '" + layerName + "'.");
        }
        return shape;
    }

    public List<Shape> getInputShapes(Layer layer) {
        return layer.inputs().stream().map(this::getShape).toList();
    }

    /** The layers that read {@code layerName}, once for each input that names it. */
    public List<Layer> getConsumers(String layerName) {
        return Collections.unmodifiableList(consumers.getOrDefault(layerName, List.of()));
    }

    /** By layer, and within a layer in the order of {@link Operation#getParameters}. */
    public List<Parameter> getParameters() {
        return Collections.unmodifiableList(parameters);
    }

    public Optional<Parameter> findParameter(Layer layer, String name) {
        return parameters.stream()
                .filter(parameter -> parameter.layer().name().equals(layer.name())
                        && parameter.spec().name().equals(name))
                .findFirst();
    }

    public long getParameterCount() {
        return parameters.stream()
                .mapToLong(parameter -> parameter.spec().getSize())
                .sum();
    }

    /**
     * The first dense layer, if only an activation function reads it and it is not frozen. It has most of a small network's parameters, and
     * is trained with centred inputs and a learning rate of its own.
     */
    public Optional<Layer> findHiddenDenseLayer() {
        return layers.stream()
                .filter(layer -> layer.operation() instanceof Dense)
                .findFirst()
                .filter(layer -> isReadOnlyBy(layer, Activation.class) && !isFrozen(layer));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModelSpec spec
                && preprocessing.equals(spec.preprocessing)
                && layers.equals(spec.layers)
                && layerNames.equals(spec.layerNames)
                && frozenLayers.equals(spec.frozenLayers);
    }

    @Override
    public int hashCode() {
        return Objects.hash(preprocessing, layers, layerNames, frozenLayers);
    }

    @Override
    public String toString() {
        return layers.toString();
    }

    private static Shape getInputShape(Preprocessing preprocessing) {
        return Shape.ofFeatureMaps(preprocessing.mean().size(), preprocessing.height(), preprocessing.width());
    }

    private static void addShape(Map<String, Shape> shapes, Layer layer) {
        try {
            List<Shape> inputs = layer.inputs().stream()
                    .map(input -> getShape(shapes, input))
                    .toList();
            if (shapes.put(layer.name(), layer.operation().getOutputShape(inputs)) != null) {
                throw new InputException("An earlier layer has the same name.");
            }
        } catch (InputException e) {
            throw new InputException("Layer '" + layer.name() + "' is invalid. " + e.getMessage(), e);
        }
    }

    private void addLayer(Layer layer) {
        addShape(shapes, layer);
        layer.inputs()
                .forEach(input -> consumers
                        .computeIfAbsent(input, key -> new ArrayList<>())
                        .add(layer));
    }

    private void checkConnected() {
        List<String> readableLayers = getReadableLayers();
        if (readableLayers.isEmpty() || readableLayers.contains(INPUT)) {
            throw new InputException("A network needs at least one readable layer, other than '" + INPUT + "'.");
        }
        readableLayers.forEach(this::getShape);
        for (Layer layer : layers.subList(0, layers.size() - 1)) {
            if (getConsumers(layer.name()).isEmpty()) {
                throw new InputException("Layer '" + layer.name() + "' does not lead to the network's output.");
            }
        }
    }

    /** Batch norm cancels a bias before it, so that bias has no gradient, and Adam would only amplify rounding noise. */
    private void addParameters(Layer layer) {
        boolean isBiasCancelled = !(layer.operation() instanceof BatchNorm) && isReadOnlyBy(layer, BatchNorm.class);
        for (ParameterSpec spec : layer.operation().getParameters(getInputShapes(layer))) {
            boolean isFixed = isFrozen(layer) || (isBiasCancelled && spec.name().equals(ParameterSpec.BIAS));
            parameters.add(new Parameter(
                    parameters.size(),
                    layer,
                    isFixed ? new ParameterSpec(spec.name(), spec.dimensions(), false) : spec));
        }
    }

    /** Counts in doubles, so that no size can overflow. */
    private void checkParameterCount() {
        double count = parameters.stream()
                .mapToDouble(parameter -> parameter.spec().dimensions().stream()
                        .mapToDouble(Integer::doubleValue)
                        .reduce(1, (left, right) -> left * right))
                .sum();
        if (count > MAX_PARAMETER_COUNT) {
            throw new InputException(
                    "The network has " + (long) count + " parameters, and the limit is " + MAX_PARAMETER_COUNT + ".");
        }
    }

    private boolean isReadOnlyBy(Layer layer, Class<? extends Operation> type) {
        List<Layer> readers = getConsumers(layer.name());
        return readers.size() == 1 && type.isInstance(readers.get(0).operation());
    }
}
