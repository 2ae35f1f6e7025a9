package org.ventral.backend.onednn;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Shape;

/** Writes the output of step 0: from 0 to 255 if {@link ExecutionPlan#canFoldInputScale}, and otherwise preprocessed. */
final class FrameLoader {
    private final Preprocessing preprocessing;
    private final WorkerBuffers.@Nullable PrimitiveFactory byteToFloat;

    FrameLoader(ExecutionPlan plan, OneDnnEngine oneDnn) {
        preprocessing = plan.getSpec().getPreprocessing();
        Shape input = plan.getSteps().get(0).shape();
        byteToFloat = plan.canFoldInputScale()
                ? imageCount ->
                        oneDnn.createReorder(oneDnn.describeByteImage(input), oneDnn.describeImages(input, 1), false)
                : null;
    }

    /** The factor that a convolution must fold into its kernel. */
    static float getInputScale(ExecutionPlan plan, ExecutionPlan.Step step) {
        return step.inputs().get(0) == 0 && plan.canFoldInputScale() ? 1 / 255f : 1;
    }

    void loadFrames(WorkerBuffers buffers, List<RgbImage> frames, NativeFloats destination) {
        if (byteToFloat == null) {
            destination.set(preprocessing.apply(frames, true));
        } else {
            byte[] stack = preprocessing.stackFrames(frames);
            NativeFloats bytes = buffers.getBuffer(WorkerBuffers.Role.TEMPORARY, 0, stack.length / Float.BYTES + 1);
            bytes.setBytes(stack);
            buffers.getPrimitive(byteToFloat, 1).run(bytes, destination);
        }
    }
}
