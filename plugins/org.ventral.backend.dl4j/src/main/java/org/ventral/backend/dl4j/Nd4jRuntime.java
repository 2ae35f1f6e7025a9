package org.ventral.backend.dl4j;

import java.util.function.Function;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.deeplearning4j.config.DL4JClassLoading;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.memory.enums.LearningPolicy;
import org.nd4j.linalg.api.memory.enums.SpillPolicy;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;
import org.ventral.core.InputException;

/**
 * Starts ND4J on first use, and keeps each call on the calling thread. ND4J's thread counts are global, so they could
 * not follow each node's limit, and they would change the order of its sums.
 */
final class Nd4jRuntime {
    private static final String WORKSPACE_ID = "ventral";

    /** With no preallocated block, each array is allocated separately and freed when the workspace is destroyed. */
    private static final WorkspaceConfiguration WORKSPACE_CONFIGURATION = WorkspaceConfiguration.builder()
            .initialSize(0)
            .policyLearning(LearningPolicy.NONE)
            .policySpill(SpillPolicy.EXTERNAL)
            .build();

    private static boolean isStarted;

    private Nd4jRuntime() {}

    /** Runs {@code action}, which may use ND4J and Deeplearning4j. */
    static <T> T call(Supplier<T> action) {
        Thread thread = Thread.currentThread();
        ClassLoader previousLoader = thread.getContextClassLoader();
        // Jackson resolves class names through this loader, and KNIME may hold an older Deeplearning4j too.
        thread.setContextClassLoader(ND4JClassLoading.class.getClassLoader());
        try {
            start();
            // OpenMP's limit is thread-local.
            NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
            return action.get();
        } finally {
            thread.setContextClassLoader(previousLoader);
        }
    }

    /**
     * As {@link #call}, and frees the arrays that {@code action} allocated. Outside a workspace they would wait for a
     * garbage collection, which native allocations do not trigger.
     */
    static <T> T callInWorkspace(Function<LayerWorkspaceMgr, T> action) {
        return call(() -> {
            MemoryWorkspace workspace =
                    Nd4j.getWorkspaceManager().getAndActivateWorkspace(WORKSPACE_CONFIGURATION, WORKSPACE_ID);
            try (workspace) {
                return action.apply(LayerWorkspaceMgr.builder()
                        .defaultWorkspace(WORKSPACE_ID, WORKSPACE_CONFIGURATION)
                        .build());
            } finally {
                // Frees the arrays but keeps the thread's workspace, because ND4J retains a record of each that it
                // creates.
                workspace.destroyWorkspace();
            }
        });
    }

    private static synchronized void start() {
        if (isStarted) {
            return;
        }
        try {
            ND4JClassLoading.setNd4jClassloaderFromClass(ND4JClassLoading.class);
            DL4JClassLoading.setDl4jClassloaderFromClass(ND4JClassLoading.class);
            Nd4j.getEnvironment().setMaxThreads(1);
            Nd4j.getEnvironment().setMaxMasterThreads(1);
            // ND4J has just raised this count, which the scoring code shares.
            openblas_nolapack.blas_set_num_threads(1);
        } catch (LinkageError e) {
            throw new InputException(
                    "ND4J, which Deeplearning4j needs, does not load on " + Loader.Detector.getPlatform()
                            + ". Install Ventral's Deeplearning4j natives for Linux, Windows or macOS.",
                    e);
        }
        isStarted = true;
    }
}
