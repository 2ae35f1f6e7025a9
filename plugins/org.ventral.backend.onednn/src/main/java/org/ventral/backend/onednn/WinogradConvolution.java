package org.ventral.backend.onednn;

import java.util.Objects;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;

/**
 * A 3x3 convolution of stride 1 by Winograd's minimal filtering; see {@link ToomCook}. It transforms the input, filters
 * each point separately, and transforms the result back. The backward pass applies the adjoint of each step.
 */
abstract sealed class WinogradConvolution<T extends ImageTransform> implements ConvolutionKernel
        permits BandedConvolution, TiledConvolution {
    final Problem problem;
    final T inputTransform;
    final T outputTransform;
    final KernelTransform kernelTransform;
    final NativeFloats filters;
    private final WorkerBuffers.PrimitiveFactory biasAddition;

    /** A group's transformed input and output, or their gradients. */
    record Operands(NativeFloats inputs, NativeFloats outputs, int imageCount) {}

    WinogradConvolution(
            Problem problem,
            T inputTransform,
            T outputTransform,
            KernelTransform kernelTransform,
            NativeArena arena,
            OneDnnEngine oneDnn) {
        this.problem = problem;
        this.inputTransform = inputTransform;
        this.outputTransform = outputTransform;
        this.kernelTransform = kernelTransform;
        filters = arena.allocateFloats(kernelTransform.getSize());
        biasAddition = imageCount -> oneDnn.createBiasAddition(
                problem.output(),
                Objects.requireNonNull(problem.epilogue()).postOps().hasRelu());
    }

    abstract void filterPoint(int point, Operands operands);

    /** {@code operands} hold the inputs and the outputs' gradient. */
    abstract void addKernelGradient(WorkerBuffers buffers, Operands operands, Lane lane);

    /** Replaces a point's inputs by their gradient. */
    abstract void backpropagatePoint(int point, Operands operands);

    @Override
    public final int getGroupSize() {
        return problem.groupSize();
    }

    @Override
    public void loadKernel(WorkerBuffers buffers, NativeFloats kernel) {
        kernelTransform.apply(kernel, filters);
    }

    @Override
    public final void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount) {
        Operands operands = new Operands(getBuffer(buffers, 0), getBuffer(buffers, 1), imageCount);
        inputTransform.apply(buffers, inputs[0], imageCount, operands.inputs, operands.outputs);
        for (int point = 0; point < kernelTransform.getPointCount(); point++) {
            filterPoint(point, operands);
        }
        Epilogue epilogue = problem.epilogue();
        outputTransform.applyTransposed(
                buffers,
                operands.outputs,
                operands.inputs,
                output,
                imageCount,
                epilogue != null && epilogue.postOps().accumulates());
        if (epilogue != null) {
            buffers.getPrimitive(biasAddition, 1).run(output, epilogue.bias(), output);
        }
    }

    @Override
    public final void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount) {
        Operands operands = new Operands(getBuffer(buffers, 0), getBuffer(buffers, 1), imageCount);
        outputTransform.apply(buffers, gradients.outputGradient(), imageCount, operands.outputs, operands.inputs);
        if (gradients.lane() != null) {
            inputTransform.apply(buffers, inputs[0], imageCount, operands.inputs, getBuffer(buffers, 2));
            addKernelGradient(buffers, operands, gradients.lane());
        }
        NativeFloats inputGradient = gradients.inputGradients()[0];
        if (inputGradient != null) {
            for (int point = 0; point < kernelTransform.getPointCount(); point++) {
                backpropagatePoint(point, operands);
            }
            inputTransform.applyTransposed(
                    buffers, operands.inputs, operands.outputs, inputGradient, imageCount, false);
        }
    }

    private NativeFloats getBuffer(WorkerBuffers buffers, int index) {
        return buffers.getBuffer(
                WorkerBuffers.Role.TRANSFORM,
                index,
                Math.max(inputTransform.getSize(getGroupSize()), outputTransform.getSize(getGroupSize())));
    }
}
