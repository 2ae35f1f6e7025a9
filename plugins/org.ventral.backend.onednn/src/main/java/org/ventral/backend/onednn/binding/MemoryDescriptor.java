package org.ventral.backend.onednn.binding;

import org.bytedeco.dnnl.dnnl_memory_desc;
import org.bytedeco.dnnl.global.dnnl;

/** A tensor's shape, type and order in memory. */
public final class MemoryDescriptor {
    final dnnl_memory_desc descriptor;

    MemoryDescriptor(dnnl_memory_desc descriptor) {
        this.descriptor = descriptor;
    }

    /** The tensor's size in floats, rounded up. */
    public long getFloatCount() {
        return (dnnl.dnnl_memory_desc_get_size(descriptor) + Float.BYTES - 1) / Float.BYTES;
    }
}
