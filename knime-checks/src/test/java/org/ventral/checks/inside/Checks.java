package org.ventral.checks.inside;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** An Eclipse application that runs the classes or methods that its arguments name, and exits with 0 if all pass. */
public final class Checks implements IApplication {
    static final Path ROOT = Path.of(System.getProperty("ventral.root"));
    static final Path TARGET = ROOT.resolve("knime-checks/target");

    @Override
    public Object start(IApplicationContext context) {
        Thread thread = Thread.currentThread();
        ClassLoader knimeClassLoader = thread.getContextClassLoader();
        // JUnit finds its engine through the context class loader; the checks must run with KNIME's.
        thread.setContextClassLoader(getClass().getClassLoader());
        var launcher = LauncherFactory.create();
        var request = LauncherDiscoveryRequestBuilder.request();
        for (String name : (String[]) context.getArguments().get(IApplicationContext.APPLICATION_ARGS)) {
            String qualifiedName = getClass().getPackageName() + "." + name;
            request.selectors(
                    name.contains("#")
                            ? DiscoverySelectors.selectMethod(qualifiedName)
                            : DiscoverySelectors.selectClass(qualifiedName));
        }
        var plan = launcher.discover(request.build());
        thread.setContextClassLoader(knimeClassLoader);

        var listener = new SummaryGeneratingListener();
        launcher.execute(plan, listener, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier check, TestExecutionResult result) {
                if (check.isContainer() || check.getDisplayName().endsWith("()")) {
                    System.out.println(check.getDisplayName() + ": " + result);
                }
            }
        });
        var out = new PrintWriter(System.out, true, Charset.defaultCharset());
        var summary = listener.getSummary();
        summary.printFailuresTo(out, 25);
        out.println("Checks: " + summary.getTestsSucceededCount() + " passed, " + summary.getTotalFailureCount()
                + " failed, " + (summary.getTestsAbortedCount() + summary.getTestsSkippedCount()) + " skipped");
        return summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1;
    }

    @Override
    public void stop() {}
}
