package org.ventral.backend.onednn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OpenMp;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Shape;

/**
 * A batch's forward and backward pass in training mode. The threads synchronise once per stage, for batch norm, and
 * take groups of whole images in between. Only each stage's z is stored: recomputing its output in the cache is cheaper
 * than fetching it from memory. Stages are numbered as the plan's steps, from 1.
 */
final class TrainingPass implements AutoCloseable {
    /** A batch's weight gradient is summed in up to this many lanes, whatever the thread count. */
    static final int MAX_LANE_COUNT = 8;

    private final NativeArena arena = new NativeArena();
    private final WorkerGroup workers = WorkerGroup.create(arena);
    private final ExecutionPlan plan;
    private final int batchCapacity;
    private final FrameLoader frameLoader;
    private final List<TrainingStage> stages = new ArrayList<>();
    private final DenseHead head;
    private final BufferAssignment assignment;
    /** By {@link #assignment}. */
    private final NativeFloats[] gradients;

    private final NativeFloats laneGradients;
    /** By stage and image: the result of {@link ElementwiseKernel#maskGradient}. */
    private final double[][][] gradientSums;

    private final ElementwiseKernel.Affine[] affines;
    private FrameBatch.Images images = FrameBatch.ofStills(List.of());
    private boolean areWeightsLoaded;

    /** Consecutive images of the batch. */
    private record Group(int firstImage, int imageCount) {
        /** This group's part of a tensor that holds the whole batch. */
        NativeFloats slice(NativeFloats batch, Shape shape) {
            return batch.slice(firstImage * shape.getSize(), imageCount * shape.getSize());
        }
    }

    TrainingPass(ModelSpec spec, ParameterStore parameters, int batchCapacity) {
        this.batchCapacity = batchCapacity;
        plan = new ExecutionPlan(spec, List.of(), OneDnnBackend.getHeadLayers(spec));
        assignment = new BufferAssignment(plan, Map.of());
        gradients = new NativeFloats[assignment.getBufferCount()];
        gradientSums = new double[plan.getSteps().size()][][];
        affines = new ElementwiseKernel.Affine[plan.getSteps().size()];
        OpenMp.Limit limit = OpenMp.limitToCurrentThread();
        try (limit) {
            OneDnnEngine oneDnn = new OneDnnEngine(arena);
            frameLoader = new FrameLoader(plan, oneDnn);
            head = new DenseHead(plan, parameters, batchCapacity, arena, workers);
            for (int index = 1; index <= plan.getLastIndex(); index++) {
                stages.add(
                        new TrainingStage(plan, plan.getSteps().get(index), parameters, batchCapacity, arena, oneDnn));
            }
            int maxSize =
                    stages.stream().mapToInt(stage -> stage.z.getLength()).max().orElse(0);
            Arrays.setAll(gradients, i -> arena.allocateFloats(maxSize));
            laneGradients = arena.allocateFloats((long) MAX_LANE_COUNT
                    * stages.stream()
                            .mapToInt(TrainingStage::getWeightSize)
                            .max()
                            .orElse(0));
        } catch (RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    int getBatchCapacity() {
        return batchCapacity;
    }

    DenseHead getHead() {
        return head;
    }

    /** Must follow every change to the weights. */
    void invalidateWeights() {
        areWeightsLoaded = false;
    }

    float[][] forward(FrameBatch.Images batch) {
        images = batch;
        if (!areWeightsLoaded) {
            // The last kernels are usually the largest.
            workers.forEach(
                    stages.size(),
                    (buffers, i) -> stages.get(stages.size() - 1 - i).loadKernel(buffers));
            areWeightsLoaded = true;
        }
        stages.forEach(this::forwardStage);
        workers.forEach(
                images.getSampleCount(),
                (buffers, image) -> computeOutput(buffers, plan.getLastIndex(), image, head.getInput(image)));
        return head.forward(images.getSampleCount());
    }

    void backward(float[][] outputGradients, boolean centersDenseInputs) {
        if (outputGradients.length != images.getSampleCount()) {
            throw new IllegalStateException(
                    "Got " + outputGradients.length + " output gradients for " + images.getSampleCount() + " images");
        }
        head.backward(outputGradients, centersDenseInputs);
        Arrays.setAll(gradientSums, stage -> new double[images.getSampleCount()][]);
        int lastIndex = plan.getLastIndex();
        if (plan.needsGradient(lastIndex)) {
            workers.forEach(images.getSampleCount(), (buffers, image) -> {
                NativeFloats output = buffers.getBuffer(
                        WorkerBuffers.Role.OUTPUT, 0, getShape(lastIndex).getSize());
                computeOutput(buffers, lastIndex, image, output);
                maskGradient(buffers, lastIndex, image, output);
            });
        }
        for (int index = lastIndex; index > 0; index--) {
            if (plan.needsGradient(index)) {
                backwardStage(getStage(index));
            }
        }
        images = FrameBatch.ofStills(List.of());
    }

    @Override
    public void close() {
        arena.close();
    }

    private void forwardStage(TrainingStage stage) {
        Shape shape = stage.step.shape();
        double[][] moments = new double[images.getSampleCount()][0];
        List<Group> groups = listGroups(stage);
        workers.forEach(groups.size(), (buffers, groupIndex) -> {
            Group group = groups.get(groupIndex);
            stage.kernel.forward(
                    buffers, computeInputs(buffers, stage, group), group.slice(stage.z, shape), group.imageCount);
            for (int i = 0; stage.step.batchNorm() != null && i < group.imageCount; i++) {
                moments[group.firstImage + i] = buffers.getElementwiseKernel(shape)
                        .computeMoments(getImage(stage.z, shape, group.firstImage + i));
            }
        });
        affines[stage.step.index()] = ElementwiseKernel.Affine.of(
                stage.transform.forward(ElementwiseKernel.sum(moments), images.getSampleCount()), stage.step.hasRelu());
    }

    private void backwardStage(TrainingStage stage) {
        double[] sums = isIdentity(stage.step.index())
                ? new double[0]
                : ElementwiseKernel.sum(gradientSums[stage.step.index()]);
        ChannelTransform.GradientCoefficients coefficients = stage.transform.backward(sums);
        ElementwiseKernel.GradientAffine affine =
                coefficients == null ? null : ElementwiseKernel.GradientAffine.of(coefficients);
        List<Group> groups = listGroups(stage);
        int laneCount = Math.min(MAX_LANE_COUNT, groups.size());
        int weightSize = stage.getWeightSize();
        workers.forEach(laneCount, (buffers, laneIndex) -> {
            for (int i = laneIndex; i < groups.size(); i += laneCount) {
                StageKernel.Lane lane = weightSize == 0
                        ? null
                        : new StageKernel.Lane(
                                laneGradients.slice(laneIndex * weightSize, weightSize),
                                i == laneIndex,
                                i + laneCount >= groups.size());
                propagateToInputs(
                        buffers, stage, groups.get(i), computeZGradient(buffers, stage, groups.get(i), affine), lane);
            }
        });
        stage.sumLanes(laneGradients, laneCount, workers);
    }

    private NativeFloats computeZGradient(
            WorkerBuffers buffers,
            TrainingStage stage,
            Group group,
            ElementwiseKernel.@Nullable GradientAffine affine) {
        Shape shape = stage.step.shape();
        NativeFloats gradient = group.slice(getGradient(stage.step.index()), shape);
        if (affine == null) {
            return gradient;
        }
        NativeFloats zGradient = buffers.getBuffer(WorkerBuffers.Role.Z_GRADIENT, 0, gradient.getLength());
        for (int i = 0; i < group.imageCount; i++) {
            buffers.getElementwiseKernel(shape)
                    .backward(
                            getImage(gradient, shape, i),
                            getImage(stage.z, shape, group.firstImage + i),
                            affine,
                            getImage(zGradient, shape, i));
        }
        return zGradient;
    }

    /** An output's last consumer overwrites its gradient, the others add to it, and its first consumer masks it. */
    private void propagateToInputs(
            WorkerBuffers buffers,
            TrainingStage stage,
            Group group,
            NativeFloats zGradient,
            StageKernel.@Nullable Lane lane) {
        List<Integer> inputs = stage.step.inputs();
        @Nullable NativeFloats[] destinations = new NativeFloats[inputs.size()];
        for (int position = 0; position < inputs.size(); position++) {
            int input = inputs.get(position);
            if (plan.needsGradient(input)) {
                NativeFloats gradient = group.slice(getGradient(input), getShape(input));
                destinations[position] = isFirstWriter(stage.step, position)
                        ? gradient
                        : buffers.getBuffer(WorkerBuffers.Role.PARTIAL_GRADIENT, position, gradient.getLength());
            }
        }
        NativeFloats[] values = computeInputs(buffers, stage, group);
        stage.kernel.backward(
                buffers, values, new StageKernel.Gradients(zGradient, destinations, lane), group.imageCount);
        for (int position = 0; position < inputs.size(); position++) {
            int input = inputs.get(position);
            Shape shape = getShape(input);
            NativeFloats destination = destinations[position];
            for (int i = 0; destination != null && i < group.imageCount; i++) {
                if (!isFirstWriter(stage.step, position)) {
                    NativeFloats total = getImage(getGradient(input), shape, group.firstImage + i);
                    buffers.getElementwiseKernel(shape).add(total, getImage(destination, shape, i), total);
                }
                if (plan.getFirstConsumer(input) == stage.step.index() && inputs.lastIndexOf(input) == position) {
                    maskGradient(buffers, input, group.firstImage + i, getImage(values[position], shape, i));
                }
            }
        }
    }

    private boolean isFirstWriter(ExecutionPlan.Step step, int position) {
        int input = step.inputs().get(position);
        return plan.getLastConsumer(input) == step.index() && step.inputs().indexOf(input) == position;
    }

    private void maskGradient(WorkerBuffers buffers, int index, int image, NativeFloats output) {
        if (!isIdentity(index)) {
            TrainingStage stage = getStage(index);
            Shape shape = stage.step.shape();
            gradientSums[index][image] = buffers.getElementwiseKernel(shape)
                    .maskGradient(
                            getImage(getGradient(index), shape, image),
                            stage.step.hasRelu() ? output : null,
                            getImage(stage.z, shape, image));
        }
    }

    private NativeFloats[] computeInputs(WorkerBuffers buffers, TrainingStage stage, Group group) {
        NativeFloats[] values = new NativeFloats[stage.step.inputs().size()];
        for (int position = 0; position < values.length; position++) {
            int input = stage.step.inputs().get(position);
            Shape shape = getShape(input);
            if (isIdentity(input)) {
                values[position] = group.slice(getStage(input).z, shape);
            } else {
                values[position] = buffers.getBuffer(
                        WorkerBuffers.Role.OUTPUT, position, (long) group.imageCount * shape.getSize());
                for (int i = 0; i < group.imageCount; i++) {
                    computeOutput(buffers, input, group.firstImage + i, getImage(values[position], shape, i));
                }
            }
        }
        return values;
    }

    private void computeOutput(WorkerBuffers buffers, int index, int image, NativeFloats destination) {
        if (index == 0) {
            frameLoader.loadFrames(buffers, images.getSample(image), destination);
        } else {
            Shape shape = getShape(index);
            buffers.getElementwiseKernel(shape)
                    .activate(getImage(getStage(index).z, shape, image), affines[index], destination);
        }
    }

    /** Whether a stage's output is its z. */
    private boolean isIdentity(int index) {
        return index > 0
                && !getStage(index).step.hasRelu()
                && getStage(index).transform instanceof BiasTransform transform
                && transform.bias() == null;
    }

    private List<Group> listGroups(TrainingStage stage) {
        List<Group> groups = new ArrayList<>();
        for (int first = 0; first < images.getSampleCount(); first += stage.kernel.getGroupSize()) {
            groups.add(new Group(first, Math.min(stage.kernel.getGroupSize(), images.getSampleCount() - first)));
        }
        return groups;
    }

    private NativeFloats getGradient(int index) {
        return index == plan.getLastIndex() ? head.getInputs() : gradients[assignment.getBufferIndex(index)];
    }

    private TrainingStage getStage(int index) {
        return stages.get(index - 1);
    }

    private Shape getShape(int index) {
        return plan.getSteps().get(index).shape();
    }

    private static NativeFloats getImage(NativeFloats tensor, Shape shape, int image) {
        return new Group(image, 1).slice(tensor, shape);
    }
}
