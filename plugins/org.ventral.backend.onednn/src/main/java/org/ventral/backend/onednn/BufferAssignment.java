package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.ventral.model.backend.ExecutionPlan;

/**
 * Assigns a buffer to each step's output in evaluation, and to that output's gradient in training. A buffer is reused
 * after the last consumer of its contents, so no step writes to the buffer of one of its inputs.
 */
final class BufferAssignment {
    private final int[] bufferIndices;

    /** @param overwrittenSteps for each step that is an exception, the earlier step whose buffer it takes over */
    BufferAssignment(ExecutionPlan plan, Map<Integer, Integer> overwrittenSteps) {
        bufferIndices = new int[plan.getSteps().size()];
        BitSet usedBuffers = new BitSet();
        for (ExecutionPlan.Step step : plan.getSteps()) {
            Integer overwritten = overwrittenSteps.get(step.index());
            bufferIndices[step.index()] =
                    overwritten == null ? usedBuffers.nextClearBit(0) : bufferIndices[overwritten];
            for (int input : step.inputs()) {
                if (plan.getLastConsumer(input) == step.index()) {
                    usedBuffers.clear(bufferIndices[input]);
                }
            }
            usedBuffers.set(bufferIndices[step.index()]);
        }
    }

    int getBufferIndex(int stepIndex) {
        return bufferIndices[stepIndex];
    }

    int getBufferCount() {
        return Arrays.stream(bufferIndices).max().orElseThrow() + 1;
    }
}
