package org.ventral.model.architecture;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkModel;
import org.ventral.model.operation.Convolution;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/** Adapts a network to a new task. The arrays that do not change are shared with the source. */
public final class FineTuning {
    private FineTuning() {}

    /** Whether the output layer of {@code model} already computes {@code outputNames} with {@code head}. */
    public static boolean hasMatchingHead(NetworkModel model, List<String> outputNames, StudyArchitecture.Head head) {
        return model.outputNames().equals(outputNames)
                && StudyArchitecture.Head.findIn(model.spec()).equals(Optional.of(head));
    }

    /**
     * Replaces the output layer, under the same name, or appends one to a network that has none. It gets PyTorch's
     * default initialisation.
     */
    public static Weights replaceHead(Weights source, int outputCount, StudyArchitecture.Head head, long seed) {
        ModelSpec spec = source.spec();
        List<Layer> layers = spec.getLayers();
        int oldLayerCount = StudyArchitecture.Head.findIn(spec)
                .map(StudyArchitecture.Head::getLayerCount)
                .orElse(0);
        List<Layer> keptLayers = layers.subList(0, layers.size() - oldLayerCount);
        String name =
                oldLayerCount == 0 ? Architecture.OUTPUT : spec.getOutputLayer().name();
        ModelSpec.Builder builder = new ModelSpec.Builder(spec.getPreprocessing());
        keptLayers.forEach(layer ->
                builder.add(layer.name(), layer.operation(), layer.inputs().toArray(String[]::new)));
        List<Layer> newLayers =
                head.addLayers(builder, name, outputCount).build().getLayers();
        ModelSpec newSpec = spec.withLayers(
                newLayers,
                Stream.concat(spec.getReadableLayers().stream(), Stream.of(name))
                        .distinct()
                        .toList());
        List<float[]> arrays = new ArrayList<>(Weights.initialize(newSpec, seed).arrays());
        for (ModelSpec.Parameter parameter : spec.getParameters()) {
            if (keptLayers.contains(parameter.layer())) {
                arrays.set(parameter.index(), source.arrays().get(parameter.index()));
            }
        }
        return new Weights(newSpec, arrays);
    }

    /**
     * Converts the first convolution to a stack of {@code frameCount} frames. Its kernels are summed over the old frames
     * and divided equally among the new ones, so a still image gives the same activations.
     */
    public static Weights convertFrameCount(Weights source, int frameCount) {
        ModelSpec spec = source.spec();
        int oldFrameCount = spec.getPreprocessing().getFrameCount();
        if (frameCount == oldFrameCount) {
            return source;
        }
        if (spec.getShape(ModelSpec.INPUT).channels() != RgbImage.CHANNEL_COUNT * oldFrameCount
                || !spec.getConsumers(ModelSpec.INPUT).stream()
                        .allMatch(layer -> layer.operation() instanceof Convolution)) {
            throw new InputException(
                    "The initial model does not begin with a convolution of RGB images, so it cannot read stacks of "
                            + frameCount + " frames. Set frame_stack to " + oldFrameCount + ".");
        }
        List<float[]> arrays = new ArrayList<>(source.arrays());
        for (Layer layer : spec.getConsumers(ModelSpec.INPUT)) {
            float[] kernel = source.get(layer, ParameterSpec.WEIGHT);
            int frameSize = kernel.length / spec.getShape(layer.name()).channels() / oldFrameCount;
            float[] converted = new float[kernel.length / oldFrameCount * frameCount];
            for (int i = 0; i < converted.length; i++) {
                int filter = i / (frameSize * frameCount);
                for (int frame = 0; frame < oldFrameCount; frame++) {
                    converted[i] += kernel[(filter * oldFrameCount + frame) * frameSize + i % frameSize] / frameCount;
                }
            }
            arrays.set(
                    spec.findParameter(layer, ParameterSpec.WEIGHT)
                            .orElseThrow()
                            .index(),
                    converted);
        }
        return new Weights(spec.withFrameCount(frameCount), arrays);
    }

    /**
     * Freezes each of {@code moduleNames} with its submodules, as {@code requires_grad_(False)} and {@code eval()} do in
     * PyTorch. Throws {@link InputException} for a module without parameters, or if nothing is left to train.
     */
    public static ModelSpec freezeModules(ModelSpec spec, List<String> moduleNames) {
        List<String> trainableLayers = spec.getParameters().stream()
                .filter(parameter -> parameter.spec().isTrainable())
                .map(parameter -> parameter.layer().name())
                .distinct()
                .toList();
        Set<String> frozenLayers = new HashSet<>();
        for (String moduleName : moduleNames) {
            List<String> members = trainableLayers.stream()
                    .filter(layerName -> isInModule(spec, layerName, moduleName))
                    .toList();
            if (members.isEmpty()) {
                throw new InputException("'frozen_layers' names '" + moduleName
                        + "', which is not a layer with parameters. Choose among "
                        + String.join(", ", listTopLevelModules(spec, trainableLayers)) + " and their submodules.");
            }
            frozenLayers.addAll(members);
        }
        if (frozenLayers.containsAll(trainableLayers)) {
            throw new InputException(
                    "'frozen_layers' leaves no layer to train. Remove at least the output layer from it.");
        }
        return spec.withFrozenLayers(frozenLayers);
    }

    private static boolean isInModule(ModelSpec spec, String layerName, String moduleName) {
        String owner = findOwner(spec, layerName);
        return owner.startsWith(moduleName + ".")
                || owner.equals(spec.getLayerNames().resolveAlias(moduleName));
    }

    /** A layer that users cannot name belongs to the next one that they can, such as a convolution to its ReLU. */
    private static String findOwner(ModelSpec spec, String layerName) {
        return spec.getReadableLayers().contains(layerName)
                        || spec.getConsumers(layerName).isEmpty()
                ? layerName
                : findOwner(spec, spec.getConsumers(layerName).get(0).name());
    }

    private static List<String> listTopLevelModules(ModelSpec spec, List<String> layerNames) {
        return layerNames.stream()
                .map(layerName -> StringUtils.substringBefore(findOwner(spec, layerName), "."))
                .distinct()
                .toList();
    }
}
