package org.ventral.backend.onnx;

import ai.onnxruntime.OrtEnvironment;
import com.sun.jna.Function;
import com.sun.jna.Platform;
import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.ventral.core.InputException;

/** Loads ONNX Runtime without telemetry, and so that its temporary directory is deleted when the JVM exits. */
final class OrtRuntime {
    private OrtRuntime() {}

    static OrtEnvironment loadEnvironment() {
        OrtEnvironment environment = loadNatives(() -> {
            disableTelemetry();
            return OrtEnvironment.getEnvironment();
        });
        // deleteOnExit works in reverse order, and ONNX Runtime registers the directory after its files, so the
        // directory would remain. A second spelling of each file's path moves the file ahead of it.
        File directory = getTemporaryDirectory().toFile();
        for (String name : Objects.requireNonNullElse(directory.list(), new String[0])) {
            new File(new File(directory, "."), name).deleteOnExit();
        }
        return environment;
    }

    /** The first failure is an {@link UnsatisfiedLinkError}, and each later one a {@link NoClassDefFoundError}. */
    static OrtEnvironment loadNatives(Supplier<OrtEnvironment> loader) {
        try {
            return loader.get();
        } catch (LinkageError e) {
            throw new InputException(
                    "ONNX Runtime's native library does not load on " + System.getProperty("os.name") + " ("
                            + System.getProperty("os.arch") + "). ONNX models need Ventral's build for Linux or Windows"
                            + " on x86-64, or for macOS on Apple silicon. Run the model on such a machine, and read its"
                            + " features here with the Feature Reader.",
                    e);
        }
    }

    /**
     * Creating the environment stores a device id and starts an uploader to Microsoft, before {@code setTelemetry} can
     * be called. Only a variable of the process prevents that, and Java has no API to set one.
     */
    private static void disableTelemetry() {
        String variable = "ORT_DISABLE_TELEMETRY";
        if (Platform.isWindows()) {
            Function.getFunction("kernel32", "SetEnvironmentVariableA").invokeInt(new Object[] {variable, "1"});
        } else {
            Function.getFunction(Platform.C_LIBRARY_NAME, "setenv").invokeInt(new Object[] {variable, "1", 1});
        }
    }

    private static Path getTemporaryDirectory() {
        try {
            Field field = Class.forName("ai.onnxruntime.OnnxRuntime", false, OrtEnvironment.class.getClassLoader())
                    .getDeclaredField("tempDirectory");
            field.setAccessible(true);
            return (Path) Objects.requireNonNull(field.get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("ONNX Runtime has no field OnnxRuntime.tempDirectory", e);
        }
    }
}
