package org.ventral.model.pretrained;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ventral.model.Snapshot;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Dense;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Weights;

/** A checkpoint's tensors by name. An importer edits it until it has exactly the parameters of a spec. */
final class StateDict {
    private static final Map<String, String> BATCH_NORM_NAMES = Map.of(
            BatchNorm.SCALE, "weight",
            BatchNorm.SHIFT, "bias",
            BatchNorm.MEAN, "running_mean",
            BatchNorm.VARIANCE, "running_var");

    private final Map<String, StoredTensor> tensors;

    StateDict(Map<String, StoredTensor> tensors) {
        this.tensors = new TreeMap<>(tensors);
        removeMatching(".*\\.num_batches_tracked");
    }

    boolean hasTensor(String name) {
        return tensors.containsKey(name);
    }

    boolean hasWeight(String module) {
        return hasTensor(module + ".weight");
    }

    StoredTensor getTensor(String name) {
        StoredTensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new UnsupportedModelException(
                    "The weights lack the tensor '" + name + "', which the architecture needs.");
        }
        return tensor;
    }

    StoredTensor getWeight(String module) {
        return getTensor(module + ".weight");
    }

    /** The number of filters or units of {@code module}. */
    int getOutputCount(String module) {
        return getWeight(module).getLength(0);
    }

    /** The number of consecutive indices from {@code firstIndex} for which the module {@code prefix + index + suffix} has a weight. */
    int countModules(String prefix, int firstIndex, String suffix) {
        int count = 0;
        while (hasWeight(prefix + (firstIndex + count) + suffix)) {
            count++;
        }
        return count;
    }

    void putTensor(String name, StoredTensor tensor) {
        tensors.put(name, tensor);
    }

    StoredTensor removeTensor(String name) {
        StoredTensor tensor = getTensor(name);
        tensors.remove(name);
        return tensor;
    }

    void removeMatching(String regex) {
        tensors.keySet().removeIf(Pattern.compile(regex).asMatchPredicate());
    }

    /** Replaces the first match of {@code regex} in every name. */
    void renameTensors(String regex, String replacement) {
        renameTensors(regex, match -> replacement);
    }

    void renameTensors(String regex, Function<MatchResult, String> replacer) {
        Pattern pattern = Pattern.compile(regex);
        Map<String, StoredTensor> original = Map.copyOf(tensors);
        tensors.clear();
        original.forEach((name, tensor) -> tensors.put(pattern.matcher(name).replaceFirst(replacer), tensor));
    }

    /** Gives {@code module} a bias of zeros if it has none, because a dense layer always has one. */
    void ensureBias(String module) {
        tensors.putIfAbsent(module + ".bias", StoredTensor.createZeros(getOutputCount(module)));
    }

    /** Adds the linear module {@code module} as a readable layer, if the checkpoint has it. */
    void addDenseIfPresent(ModelSpec.Builder builder, String module) {
        if (hasWeight(module)) {
            ensureBias(module);
            builder.addReadable(module, new Dense(getOutputCount(module)));
        }
    }

    /**
     * Matches the tensors with the parameters of {@code spec}, without reading their values. A surplus tensor is an
     * error, because it belongs to a module that the spec would silently omit.
     */
    Snapshot.WeightsLoader createLoader(ModelSpec spec) {
        List<StoredTensor> matched =
                spec.getParameters().stream().map(this::removeParameter).toList();
        if (!tensors.isEmpty()) {
            throw new UnsupportedModelException(
                    "The weights have " + tensors.size() + " tensors of unsupported modules, such as '"
                            + tensors.keySet().iterator().next() + "'.");
        }
        return () -> {
            List<float[]> arrays = new ArrayList<>();
            for (StoredTensor tensor : matched) {
                arrays.add(tensor.readValues());
            }
            return new Weights(spec, arrays);
        };
    }

    /** A dense layer and a convolution whose kernel covers its input have the same values in different shapes. */
    private StoredTensor removeParameter(ModelSpec.Parameter parameter) {
        ParameterSpec expected = parameter.spec();
        String name = parameter.layer().name() + "." + BATCH_NORM_NAMES.getOrDefault(expected.name(), expected.name());
        StoredTensor tensor = removeTensor(name);
        if (tensor.getLength(0) != expected.dimensions().get(0) || tensor.getSize() != expected.getSize()) {
            throw new UnsupportedModelException("The tensor '" + name + "' has the shape " + tensor.dimensions()
                    + ", but the architecture needs " + expected.dimensions() + ".");
        }
        return tensor;
    }
}
