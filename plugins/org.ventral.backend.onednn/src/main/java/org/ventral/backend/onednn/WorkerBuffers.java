package org.ventral.backend.onednn;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnPrimitive;
import org.ventral.model.spec.Shape;

/**
 * One thread's scratch memory and primitives, each created on first use. All stages share the memory, which therefore
 * stays in that core's cache.
 */
final class WorkerBuffers {
    private final NativeArena arena;
    private final Map<Role, List<NativeFloats>> buffersByRole = new EnumMap<>(Role.class);
    private final Map<PrimitiveKey, OneDnnPrimitive> primitives = new HashMap<>();
    private final Map<Shape, ElementwiseKernel> elementwiseKernels = new HashMap<>();

    /** What a buffer holds. Each role has any number of buffers. */
    enum Role {
        /** Stage outputs: by {@link BufferAssignment} in evaluation, and by input position in training. */
        OUTPUT,
        /** By input position: gradients that are yet to be added to those of another consumer. */
        PARTIAL_GRADIENT,
        /** The gradient of a stage's z. */
        Z_GRADIENT,
        /** A kernel's gradient in the Winograd domain. */
        KERNEL_GRADIENT,
        /** A kernel with a factor folded into it. */
        SCALED_KERNEL,
        /** Tensors in the Winograd domain. */
        TRANSFORM,
        /** Valid during one call of a kernel. */
        TEMPORARY
    }

    /** Creates a primitive for a group of images. Its identity is the key under which a thread caches the primitive. */
    interface PrimitiveFactory {
        OneDnnPrimitive createPrimitive(int imageCount);
    }

    private record PrimitiveKey(PrimitiveFactory factory, int imageCount) {}

    WorkerBuffers(NativeArena arena) {
        this.arena = arena;
    }

    /** A buffer of at least {@code size} floats. It keeps its contents unless {@code size} exceeds its length. */
    NativeFloats getBuffer(Role role, int index, long size) {
        List<NativeFloats> buffers = buffersByRole.computeIfAbsent(role, key -> new ArrayList<>());
        while (buffers.size() <= index) {
            buffers.add(arena.allocateFloats(0));
        }
        if (buffers.get(index).getLength() < size) {
            buffers.set(index, arena.allocateFloats(size));
        }
        return buffers.get(index);
    }

    OneDnnPrimitive getPrimitive(PrimitiveFactory factory, int imageCount) {
        return primitives.computeIfAbsent(
                new PrimitiveKey(factory, imageCount), key -> factory.createPrimitive(imageCount));
    }

    ElementwiseKernel getElementwiseKernel(Shape shape) {
        return elementwiseKernels.computeIfAbsent(shape, ElementwiseKernel::new);
    }
}
