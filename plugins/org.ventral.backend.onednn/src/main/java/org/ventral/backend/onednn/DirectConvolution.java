package org.ventral.backend.onednn;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.MemoryDescriptor;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OneDnnPrimitive;

/** oneDNN's own convolution, for any window.  */
final class DirectConvolution implements ConvolutionKernel {
    private static final int KERNEL_OPERAND = 1;

    private final Problem problem;
    private final OneDnnEngine oneDnn;
    private final MemoryDescriptor plainLayout;
    private final MemoryDescriptor opaqueLayout;
    private final PackedOperation forward;
    /** Null in evaluation. */
    private final @Nullable PackedOperation backwardData;

    private final WorkerBuffers.PrimitiveFactory backwardWeights;
    private final WorkerBuffers.PrimitiveFactory storeGradient;
    private final WorkerBuffers.PrimitiveFactory addGradient;

    /** Primitives for every group size, and the kernel in the memory format that they share. */
    private record PackedOperation(WorkerBuffers.PrimitiveFactory factory, OneDnnPrimitive pack, NativeFloats kernel) {}

    DirectConvolution(Problem problem, NativeArena arena, OneDnnEngine oneDnn) {
        this.problem = problem;
        this.oneDnn = oneDnn;
        int filterCount = problem.output().channels();
        plainLayout = oneDnn.describeKernel(problem.window(), problem.input().channels(), filterCount);
        opaqueLayout =
                oneDnn.describeOpaqueKernel(problem.window(), problem.input().channels(), filterCount);
        Epilogue epilogue = problem.epilogue();
        forward = createPackedOperation(
                epilogue == null
                        ? oneDnn::createForward
                        : descriptor -> oneDnn.createFusedForward(descriptor, filterCount, epilogue.postOps()),
                arena);
        backwardData = epilogue == null ? createPackedOperation(oneDnn::createBackwardData, arena) : null;
        backwardWeights = imageCount -> oneDnn.createBackwardWeights(describe(opaqueLayout, imageCount));
        storeGradient = imageCount -> createGradientReorder(imageCount, false);
        addGradient = imageCount -> createGradientReorder(imageCount, true);
    }

    @Override
    public int getGroupSize() {
        return problem.groupSize();
    }

    @Override
    public void loadKernel(WorkerBuffers buffers, NativeFloats kernel) {
        forward.pack.run(kernel, forward.kernel);
        if (backwardData != null) {
            backwardData.pack.run(kernel, backwardData.kernel);
        }
    }

    @Override
    public void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount) {
        OneDnnPrimitive primitive = buffers.getPrimitive(forward.factory, imageCount);
        Epilogue epilogue = problem.epilogue();
        if (epilogue == null) {
            primitive.run(inputs[0], forward.kernel, output);
        } else {
            primitive.run(inputs[0], forward.kernel, output, epilogue.bias());
        }
    }

    @Override
    public void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount) {
        Lane lane = gradients.lane();
        if (lane != null) {
            OneDnnPrimitive primitive = buffers.getPrimitive(backwardWeights, imageCount);
            NativeFloats gradient = buffers.getBuffer(
                    WorkerBuffers.Role.TEMPORARY,
                    0,
                    primitive.getOperandDescriptor(KERNEL_OPERAND).getFloatCount());
            primitive.run(inputs[0], gradient, gradients.outputGradient());
            buffers.getPrimitive(lane.isFirstGroup() ? storeGradient : addGradient, imageCount)
                    .run(gradient, lane.gradient());
        }
        NativeFloats inputGradient = gradients.inputGradients()[0];
        if (inputGradient != null) {
            PackedOperation operation = Objects.requireNonNull(backwardData);
            buffers.getPrimitive(operation.factory, imageCount)
                    .run(inputGradient, operation.kernel, gradients.outputGradient());
        }
    }

    private PackedOperation createPackedOperation(
            Function<OneDnnEngine.ConvolutionDescriptor, OneDnnPrimitive> factory, NativeArena arena) {
        MemoryDescriptor layout =
                factory.apply(describe(opaqueLayout, getGroupSize())).getOperandDescriptor(KERNEL_OPERAND);
        return new PackedOperation(
                imageCount -> factory.apply(describe(layout, imageCount)),
                oneDnn.createReorder(plainLayout, layout, false),
                arena.allocateFloats(layout.getFloatCount()));
    }

    private OneDnnPrimitive createGradientReorder(int imageCount, boolean accumulates) {
        return oneDnn.createReorder(
                backwardWeights.createPrimitive(imageCount).getOperandDescriptor(KERNEL_OPERAND),
                plainLayout,
                accumulates);
    }

    private OneDnnEngine.ConvolutionDescriptor describe(MemoryDescriptor kernelLayout, int imageCount) {
        return new OneDnnEngine.ConvolutionDescriptor(
                oneDnn.describeImages(problem.input(), imageCount),
                kernelLayout,
                oneDnn.describeImages(problem.output(), imageCount),
                problem.window());
    }
}
