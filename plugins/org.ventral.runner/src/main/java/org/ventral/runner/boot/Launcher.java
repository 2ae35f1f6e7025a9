package org.ventral.runner.boot;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** The runner's main class. Its jar is in the archive's {@code plugins} directory, with the other bundles. */
public final class Launcher {
    /** Sufficient to finish writing a checkpoint or a result. */
    private static final int SHUTDOWN_TIMEOUT_SECONDS = 20;

    private Launcher() {}

    public static void main(String[] arguments) {
        AtomicBoolean cancelled = new AtomicBoolean();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            cancelled.set(true);
            try {
                finished.await(SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        int exitCode = 4;
        try (ProcessWorkspace workspace = ProcessWorkspace.create(Path.of(System.getProperty("java.io.tmpdir")))) {
            exitCode = run(List.of(arguments), workspace, cancelled::get);
        } catch (IOException e) {
            System.err.println("Ventral cannot use the temporary directory " + System.getProperty("java.io.tmpdir")
                    + " (" + e.getMessage() + "). Point TMPDIR at a writable directory with free space.");
        } catch (BundleException
                | ReflectiveOperationException
                | URISyntaxException
                | InterruptedException
                | RuntimeException e) {
            System.err.println("This copy of Ventral is corrupt (" + (e.getCause() != null ? e.getCause() : e)
                    + "). Unpack or build it again.");
        } finally {
            finished.countDown();
        }
        System.exit(exitCode);
    }

    private static int run(List<String> arguments, ProcessWorkspace workspace, BooleanSupplier cancelled)
            throws IOException, BundleException, ReflectiveOperationException, URISyntaxException,
                    InterruptedException {
        Path jar = Path.of(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Framework equinox = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        workspace.directory().resolve("equinox").toString(),
                        // As in KNIME, the JDK's packages are visible without being imported.
                        "osgi.compatibility.bootdelegation",
                        "true",
                        // The framework state is deleted with the workspace, so it is not saved periodically.
                        "eclipse.stateSaveDelayInterval",
                        "-1"));
        equinox.start();
        try {
            return (int) installBundles(jar, equinox)
                    .loadClass("org.ventral.runner.Ventral")
                    .getMethod("run", List.class, Path.class, Path.class, BooleanSupplier.class)
                    .invoke(
                            null,
                            arguments,
                            jar.resolveSibling("../ventral").normalize(),
                            workspace.getTableDirectory(),
                            cancelled);
        } finally {
            // Equinox writes files as it stops, so it must stop before the workspace is deleted, and needs free space.
            workspace.deleteTables();
            equinox.stop();
            equinox.waitForStop(0);
        }
    }

    /** Installs every bundle in the directory of {@code jar}, and returns the runner's. */
    private static Bundle installBundles(Path jar, Framework equinox) throws IOException, BundleException {
        Bundle runner = null;
        try (Stream<Path> bundles = Files.list(Objects.requireNonNull(jar.getParent()))) {
            for (Path bundle : bundles.sorted().toList()) {
                Bundle installed = equinox.getBundleContext().installBundle("reference:file:" + bundle);
                runner = bundle.equals(jar) ? installed : runner;
            }
        }
        return Objects.requireNonNull(runner);
    }
}
