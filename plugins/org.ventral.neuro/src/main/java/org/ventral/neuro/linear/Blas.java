package org.ventral.neuro.linear;

import org.bytedeco.openblas.global.openblas_nolapack;
import org.ventral.core.Preloader;

/** OpenBLAS's initialisation and thread count. */
public final class Blas {
    private Blas() {}

    /** Loads the library in the background, so that a node can read its tables meanwhile. */
    public static void preload() {
        Preloader.startTask("OpenBLAS", Blas::useOneThread);
    }

    /**
     * Single-threaded calls make results independent of the core count; callers parallelise over tasks instead. The
     * count is checked before each product, because ND4J raises it when it starts.
     */
    static void useOneThread() {
        if (openblas_nolapack.blas_get_num_threads() != 1) {
            openblas_nolapack.blas_set_num_threads(1);
        }
    }
}
