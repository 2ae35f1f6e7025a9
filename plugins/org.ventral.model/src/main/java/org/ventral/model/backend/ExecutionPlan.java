package org.ventral.model.backend;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Shape;

/**
 * A spec's layers fused into steps, but for a head of final layers that the back end runs separately. Step 0 is the
 * input image, and a step's index also names its output.
 */
public final class ExecutionPlan {
    private final ModelSpec spec;
    private final List<Layer> headLayers;
    private final List<Step> steps = new ArrayList<>();
    private final int[] firstConsumers;
    private final int[] lastConsumers;

    private final BitSet stepsWithGradient = new BitSet();

    /**
     * A producer, which is any other layer, then batch norm, then ReLU; each is optional.
     *
     * @param name the name of the last fused layer
     * @param inputs the indices of earlier steps
     */
    public record Step(
            int index,
            String name,
            Shape shape,
            List<Integer> inputs,
            @Nullable Layer producer,
            @Nullable Layer batchNorm,
            boolean hasRelu) {
        public boolean hasProducer(Class<? extends Operation> type) {
            return producer != null && type.isInstance(producer.operation());
        }
    }

    /** {@code outputNames} are never fused away. */
    public ExecutionPlan(ModelSpec spec, List<String> outputNames, List<Layer> headLayers) {
        this.spec = spec;
        this.headLayers = headLayers;
        steps.add(new Step(0, ModelSpec.INPUT, spec.getShape(ModelSpec.INPUT), List.of(), null, null, false));
        Set<Layer> fusedLayers = new HashSet<>(headLayers);
        for (Layer layer : spec.getLayers()) {
            if (!fusedLayers.contains(layer)) {
                steps.add(fuseFrom(layer, outputNames, fusedLayers));
            }
        }
        firstConsumers = new int[steps.size()];
        lastConsumers = new int[steps.size()];
        for (Step step : steps) {
            for (int input : step.inputs) {
                firstConsumers[input] = firstConsumers[input] == 0 ? step.index : firstConsumers[input];
                lastConsumers[input] = step.index;
            }
            stepsWithGradient.set(
                    step.index,
                    isTrainable(step.producer)
                            || isTrainable(step.batchNorm)
                            || step.inputs.stream().anyMatch(stepsWithGradient::get));
        }
    }

    public ModelSpec getSpec() {
        return spec;
    }

    public List<Step> getSteps() {
        return steps;
    }

    public List<Layer> getHeadLayers() {
        return headLayers;
    }

    /** The step whose output the head reads. */
    public int getLastIndex() {
        return steps.size() - 1;
    }

    /** Whether a step's output depends on a trainable parameter. The backward pass can skip the other steps. */
    public boolean needsGradient(int stepIndex) {
        return stepsWithGradient.get(stepIndex);
    }

    public int getFirstConsumer(int stepIndex) {
        return firstConsumers[stepIndex];
    }

    public int getLastConsumer(int stepIndex) {
        return lastConsumers[stepIndex];
    }

    /** The size of the largest output, the image's included. */
    public int getMaxOutputSize() {
        return steps.stream().mapToInt(step -> step.shape.getSize()).max().orElseThrow();
    }

    /** Whether convolutions can read the image as values from 0 to 255, with the division folded into their kernels. */
    public boolean canFoldInputScale() {
        Preprocessing preprocessing = spec.getPreprocessing();
        return preprocessing.isPlain()
                && spec.getConsumers(ModelSpec.INPUT).stream()
                        .allMatch(layer -> layer.operation() instanceof Convolution);
    }

    private Step fuseFrom(Layer first, List<String> outputNames, Set<Layer> fusedLayers) {
        List<Layer> chain = new ArrayList<>(List.of(first));
        for (Layer next = findFusableConsumer(first, outputNames);
                next != null;
                next = findFusableConsumer(next, outputNames)) {
            chain.add(next);
        }
        fusedLayers.addAll(chain);
        Layer last = chain.get(chain.size() - 1);
        Layer batchNorm =
                chain.stream().filter(ExecutionPlan::isBatchNorm).findFirst().orElse(null);
        List<String> names = steps.stream().map(Step::name).toList();
        return new Step(
                steps.size(),
                last.name(),
                spec.getShape(last.name()),
                first.inputs().stream().map(names::indexOf).toList(),
                isBatchNorm(first) || isRelu(first) ? null : first,
                batchNorm,
                isRelu(last));
    }

    private @Nullable Layer findFusableConsumer(Layer layer, List<String> outputNames) {
        List<Layer> consumers = spec.getConsumers(layer.name());
        if (consumers.size() != 1 || outputNames.contains(layer.name()) || isRelu(layer)) {
            return null;
        }
        Layer consumer = consumers.get(0);
        return isRelu(consumer) || (isBatchNorm(consumer) && !isBatchNorm(layer)) ? consumer : null;
    }

    private boolean isTrainable(@Nullable Layer layer) {
        return spec.getParameters().stream()
                .anyMatch(parameter ->
                        parameter.layer().equals(layer) && parameter.spec().isTrainable());
    }

    private static boolean isBatchNorm(Layer layer) {
        return layer.operation() instanceof BatchNorm;
    }

    private static boolean isRelu(Layer layer) {
        return layer.operation().equals(Activation.RELU);
    }
}
