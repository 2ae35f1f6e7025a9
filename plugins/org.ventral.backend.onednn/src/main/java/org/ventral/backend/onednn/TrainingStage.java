package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ParameterSpec;

/** A step in training mode, with its z for every image of a batch. */
final class TrainingStage {
    private static final int SUM_CHUNK_SIZE = 32 * 1024;

    final ExecutionPlan.Step step;
    final StageKernel kernel;
    final ChannelTransform transform;
    final NativeFloats z;
    /** Null unless the step is a convolution. */
    private final ParameterStore.@Nullable Entry weight;

    private final boolean isFrozen;
    private final float inputScale;
    private final NativeFloats laneScales;

    TrainingStage(
            ExecutionPlan plan,
            ExecutionPlan.Step step,
            ParameterStore parameters,
            int batchCapacity,
            NativeArena arena,
            OneDnnEngine oneDnn) {
        this.step = step;
        StageKernel convolution = ConvolutionKernel.create(plan, step, null, arena, oneDnn);
        kernel = convolution != null ? convolution : StageKernel.createWithoutWeights(plan, step, oneDnn);
        transform = ChannelTransform.create(plan, step, parameters);
        z = arena.allocateFloats((long) batchCapacity * step.shape().getSize());
        Layer producer = step.producer();
        weight = producer == null ? null : parameters.find(producer, ParameterSpec.WEIGHT);
        isFrozen = producer != null && plan.getSpec().isFrozen(producer);
        inputScale = FrameLoader.getInputScale(plan, step);
        laneScales = arena.allocateFloats(TrainingPass.MAX_LANE_COUNT);
        laneScales.fill(inputScale);
    }

    /** The size of the weight that is trained, or 0. */
    int getWeightSize() {
        return weight == null || isFrozen ? 0 : weight.values().getLength();
    }

    void loadKernel(WorkerBuffers buffers) {
        if (weight != null && kernel instanceof ConvolutionKernel convolution) {
            if (inputScale == 1) {
                convolution.loadKernel(buffers, weight.values());
            } else {
                double[] factors = new double[step.shape().channels()];
                Arrays.fill(factors, inputScale);
                convolution.loadScaledKernel(buffers, weight.values(), factors);
            }
        }
    }

    /** Sets the weight's gradient to the sum of the lanes, which lie end to end. */
    void sumLanes(NativeFloats lanes, int laneCount, WorkerGroup workers) {
        int size = getWeightSize();
        workers.forEach((size + SUM_CHUNK_SIZE - 1) / SUM_CHUNK_SIZE, (buffers, chunk) -> {
            int offset = chunk * SUM_CHUNK_SIZE;
            int count = Math.min(SUM_CHUNK_SIZE, size - offset);
            Objects.requireNonNull(weight)
                    .gradient()
                    .asMatrix(offset, 1, count)
                    .setProduct(laneScales.asMatrix(0, 1, laneCount), lanes.asMatrix(offset, laneCount, count, size));
        });
    }
}
