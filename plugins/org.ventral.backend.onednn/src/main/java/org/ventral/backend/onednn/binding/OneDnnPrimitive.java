package org.ventral.backend.onednn.binding;

import org.bytedeco.dnnl.dnnl_exec_arg_t;
import org.bytedeco.dnnl.dnnl_memory;
import org.bytedeco.dnnl.dnnl_primitive;
import org.bytedeco.dnnl.dnnl_stream;
import org.bytedeco.dnnl.global.dnnl;

/** A compiled oneDNN operation with scratch memory of its own, for one thread at a time. */
public final class OneDnnPrimitive {
    /** An argument whose memory is given at each run. */
    record Operand(dnnl_memory memory, MemoryDescriptor layout, long floatCount) {}

    private final dnnl_primitive primitive;
    private final dnnl_stream stream;
    private final dnnl_exec_arg_t arguments;
    private final Operand[] operands;

    OneDnnPrimitive(dnnl_primitive primitive, dnnl_stream stream, dnnl_exec_arg_t arguments, Operand[] operands) {
        this.primitive = primitive;
        this.stream = stream;
        this.arguments = arguments;
        this.operands = operands;
    }

    /** The memory descriptor that the primitive chose for one of its operands. */
    public MemoryDescriptor getOperandDescriptor(int operand) {
        return operands[operand].layout();
    }

    /**
     * Executes the primitive. The order of {@code data} is documented on its factory method in {@link OneDnnEngine}.
     */
    public void run(NativeFloats... data) {
        for (int i = 0; i < operands.length; i++) {
            if (data[i].getLength() < operands[i].floatCount()) {
                throw new IndexOutOfBoundsException(data[i].getLength() + " floats for " + operands[i].floatCount());
            }
            OneDnnEngine.checkStatus(dnnl.dnnl_memory_set_data_handle(operands[i].memory(), data[i].getPointer()));
        }
        OneDnnEngine.checkStatus(dnnl.dnnl_primitive_execute(primitive, stream, (int) arguments.capacity(), arguments));
    }
}
