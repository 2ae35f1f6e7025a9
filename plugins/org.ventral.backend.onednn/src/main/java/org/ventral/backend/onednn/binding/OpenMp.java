package org.ventral.backend.onednn.binding;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import org.bytedeco.dnnl.global.dnnl;
import org.bytedeco.javacpp.Loader;
import org.ventral.core.InputException;

/**
 * Keeps oneDNN from starting threads of its own. OpenMP's threads spin at barriers, which is very slow on a busy
 * machine, and small calls do not amortise them. The limit is thread-local.
 */
public final class OpenMp {
    /** A thread limit; {@code close()} restores the previous one. */
    public interface Limit extends AutoCloseable {
        @Override
        void close();
    }

    private OpenMp() {}

    /** Until the result is closed, oneDNN does this thread's work on this thread. Loads oneDNN on first use. */
    public static Limit limitToCurrentThread() {
        try {
            int previousThreadCount = NativeFunctions.GET_MAX_THREADS.invokeInt(new Object[0]);
            NativeFunctions.SET_NUM_THREADS.invokeVoid(new Object[] {1});
            return () -> NativeFunctions.SET_NUM_THREADS.invokeVoid(new Object[] {previousThreadCount});
        } catch (LinkageError e) {
            throw new InputException(
                    "oneDNN, which runs Ventral's networks, does not load on " + Loader.Detector.getPlatform()
                            + ". Install Ventral's natives for Linux, Windows or macOS.",
                    e);
        }
    }

    private static final class NativeFunctions {
        private static final NativeLibrary RUNTIME = loadRuntime();
        static final Function GET_MAX_THREADS = RUNTIME.getFunction("omp_get_max_threads");
        static final Function SET_NUM_THREADS = RUNTIME.getFunction("omp_set_num_threads");

        /** Outside Windows a library's handle also finds the symbols of those it links, so of its own OpenMP. */
        private static NativeLibrary loadRuntime() {
            String bindings = Loader.load(dnnl.class);
            return NativeLibrary.getInstance(Platform.isWindows() ? "vcomp140" : bindings);
        }
    }
}
