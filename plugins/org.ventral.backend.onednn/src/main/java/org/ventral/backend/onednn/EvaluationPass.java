package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OpenMp;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Convolution;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;

/** The forward pass with the running statistics. One thread takes an image through the whole trunk. */
final class EvaluationPass implements AutoCloseable {
    /** The first dense layer's weight is fetched from memory once for this many images. */
    private static final int BATCH_SIZE = 48;

    private final NativeArena arena = new NativeArena();
    private final WorkerGroup workers = WorkerGroup.create(arena);
    private final ExecutionPlan plan;
    private final FrameLoader frameLoader;
    /** By step, up to the deepest request. Null for the image, and for an addition that the step before it performs. */
    private final @Nullable EvaluationStage[] stages;

    private final BufferAssignment assignment;
    private final int bufferSize;
    private final List<OutputReader> readers;
    private final @Nullable DenseHead head;
    /** By step, and then by head layer: the index among the requested layers, or -1. */
    private final int[] requestIndices;
    /** The last index of {@link #requestIndices} that is requested. */
    private final int deepestRequest;

    private boolean areWeightsLoaded;

    /** Receives a requested step's output, which is valid during the call. */
    private interface OutputVisitor {
        void visit(int stepIndex, NativeFloats output);
    }

    EvaluationPass(ModelSpec spec, List<String> layerNames, ParameterStore parameters) {
        plan = new ExecutionPlan(spec, layerNames, OneDnnBackend.getHeadLayers(spec));
        List<ExecutionPlan.Step> steps = plan.getSteps();
        List<String> names = Stream.concat(
                        steps.stream().map(ExecutionPlan.Step::name),
                        plan.getHeadLayers().stream().map(Layer::name))
                .toList();
        requestIndices = names.stream().mapToInt(layerNames::indexOf).toArray();
        deepestRequest = layerNames.stream().mapToInt(names::indexOf).max().orElseThrow();
        stages = new EvaluationStage[Math.min(deepestRequest + 1, steps.size())];
        bufferSize = plan.getMaxOutputSize();
        Map<Integer, Integer> overwrittenSteps = new HashMap<>();
        OpenMp.Limit limit = OpenMp.limitToCurrentThread();
        try (limit) {
            OneDnnEngine oneDnn = new OneDnnEngine(arena);
            frameLoader = new FrameLoader(plan, oneDnn);
            readers = steps.stream()
                    .map(step -> new OutputReader(step.shape(), oneDnn))
                    .toList();
            for (int index = 1; index < stages.length; index++) {
                if (!overwrittenSteps.containsKey(index)) {
                    int shortcut = findFusableShortcut(steps.get(index));
                    stages[index] = new EvaluationStage(
                            plan,
                            steps.get(index),
                            shortcut < 0 ? null : steps.get(index + 1),
                            parameters,
                            arena,
                            oneDnn);
                    if (shortcut >= 0) {
                        overwrittenSteps.putAll(Map.of(index, shortcut, index + 1, shortcut));
                    }
                }
            }
            head = deepestRequest < steps.size() ? null : new DenseHead(plan, parameters, BATCH_SIZE, arena, workers);
        } catch (RuntimeException e) {
            arena.close();
            throw e;
        }
        assignment = new BufferAssignment(plan, overwrittenSteps);
    }

    /** Must follow every change to the parameters or running statistics. */
    void invalidateWeights() {
        areWeightsLoaded = false;
    }

    /** {@code samples} gives the frames of each sample. */
    void run(int imageCount, IntFunction<List<RgbImage>> samples, InferenceSession.Sink sink) {
        loadWeights();
        for (int start = 0; start < imageCount; start += BATCH_SIZE) {
            int firstImage = start;
            int batchSize = Math.min(BATCH_SIZE, imageCount - start);
            workers.forEach(batchSize, (buffers, row) -> {
                NativeFloats last = runTrunk(
                        buffers,
                        samples.apply(firstImage + row),
                        (step, output) -> sink.accept(
                                firstImage + row,
                                requestIndices[step],
                                readers.get(step).read(buffers, output)));
                if (head != null) {
                    NativeFloats headInput = head.getInput(row);
                    headInput.copyFrom(last, headInput.getLength());
                }
            });
            if (head != null) {
                head.forward(batchSize);
                emitHeadOutputs(head, firstImage, sink);
            }
        }
    }

    /** The {@link ElementwiseKernel#computeMoments} of the deepest requested layer, which is in the trunk, by image. */
    double[][] computeMoments(int imageCount, IntFunction<RgbImage> images) {
        loadWeights();
        double[][] moments = new double[imageCount][];
        workers.forEach(imageCount, (buffers, image) -> {
            NativeFloats output = runTrunk(buffers, List.of(images.apply(image)), (step, values) -> {});
            moments[image] = buffers.getElementwiseKernel(
                            plan.getSteps().get(deepestRequest).shape())
                    .computeMoments(output);
        });
        return moments;
    }

    @Override
    public void close() {
        arena.close();
    }

    /**
     * If {@code step} is a convolution that only the next step reads, to add it to an output that nothing else needs any
     * longer, returns the index of that output. Otherwise returns -1.
     */
    private int findFusableShortcut(ExecutionPlan.Step step) {
        int index = step.index();
        if (!step.hasProducer(Convolution.class)
                || step.hasRelu()
                || requestIndices[index] >= 0
                || plan.getLastConsumer(index) != index + 1) {
            return -1;
        }
        ExecutionPlan.Step sum = plan.getSteps().get(index + 1);
        int shortcut = Collections.min(sum.inputs());
        boolean isFusable = sum.hasProducer(Addition.class)
                && sum.batchNorm() == null
                && sum.inputs().size() == 2
                && shortcut != index
                && plan.getLastConsumer(shortcut) == sum.index()
                && !step.inputs().contains(shortcut);
        return isFusable ? shortcut : -1;
    }

    private void loadWeights() {
        if (!areWeightsLoaded) {
            workers.forEach(stages.length, (buffers, index) -> {
                EvaluationStage stage = stages[index];
                if (stage != null) {
                    stage.loadWeights(buffers);
                }
            });
            areWeightsLoaded = true;
        }
    }

    /** Returns the last step's output. */
    private NativeFloats runTrunk(WorkerBuffers buffers, List<RgbImage> frames, OutputVisitor visitor) {
        frameLoader.loadFrames(buffers, frames, getOutput(buffers, 0));
        for (int index = 1; index < stages.length; index++) {
            EvaluationStage stage = stages[index];
            if (stage != null) {
                List<Integer> inputIndices = plan.getSteps().get(index).inputs();
                NativeFloats[] inputs = new NativeFloats[inputIndices.size()];
                Arrays.setAll(inputs, position -> getOutput(buffers, inputIndices.get(position)));
                stage.run(buffers, inputs, getOutput(buffers, index));
            }
            if (requestIndices[index] >= 0) {
                visitor.visit(index, getOutput(buffers, index));
            }
        }
        return getOutput(buffers, stages.length - 1);
    }

    private void emitHeadOutputs(DenseHead denseHead, int firstImage, InferenceSession.Sink sink) {
        for (int i = stages.length; i <= deepestRequest; i++) {
            float[][] rows = denseHead.getOutputs(i - stages.length);
            for (int row = 0; requestIndices[i] >= 0 && row < rows.length; row++) {
                sink.accept(firstImage + row, requestIndices[i], new LayerOutput(rows[row], 1, 1));
            }
        }
    }

    private NativeFloats getOutput(WorkerBuffers buffers, int stepIndex) {
        return buffers.getBuffer(WorkerBuffers.Role.OUTPUT, assignment.getBufferIndex(stepIndex), bufferSize);
    }
}
