package org.ventral.nodes.doom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;

/**
 * Finds ViZDoom, and rejects an installation inside the workflow unless the user names it, since it is an untrusted
 * executable.
 */
final class InstallationGuard {
    /** The key of the setting that names the installation. */
    private static final String KEY = "vizdoom";

    private static final Location WORKFLOW = new Location("knime://knime.workflow/");

    private final Function<Location, Path> resolver;
    private final List<Location> trustedLocations;

    InstallationGuard(Configuration configuration) {
        this(configuration::resolve, configuration.getAssignedLocations(KEY));
    }

    InstallationGuard(Execution execution) {
        this(execution::resolve, execution.getAssignedLocations(KEY));
    }

    private InstallationGuard(Function<Location, Path> resolver, List<Location> assignedLocations) {
        this.resolver = resolver;
        trustedLocations = new ArrayList<>(assignedLocations);
        String variable = System.getenv(ViZDoomInstallation.ENVIRONMENT_VARIABLE);
        if (variable != null && !variable.isBlank()) {
            trustedLocations.add(new Location(variable));
        }
    }

    /** The installation that a setting names. */
    ViZDoomInstallation findInstallation(Location location) throws IOException {
        if (location.isBlank()) {
            return ViZDoomInstallation.find(null);
        }
        Path path = resolver.apply(location);
        // With "..", a workflow's URL also reaches the other contents of its archive.
        if (location.text().startsWith("knime:") && !isTrusted(path)) {
            throw createUntrustedError(location.text());
        }
        return findInstallation(path, location.text());
    }

    /** The installation that a stored port names, or the default one if {@code path} is null. */
    ViZDoomInstallation findStoredInstallation(@Nullable Path path) throws IOException {
        return path == null ? ViZDoomInstallation.find(null) : findInstallation(path, path.toString());
    }

    private ViZDoomInstallation findInstallation(Path path, String settingValue) throws IOException {
        if (isTrusted(path)) {
            return ViZDoomInstallation.find(path);
        }
        // Checked first, because finding the package of a Python runs that Python.
        checkOutsideWorkflow(path, settingValue);
        ViZDoomInstallation installation = ViZDoomInstallation.find(path);
        checkOutsideWorkflow(installation.directory(), settingValue);
        if (installation.python() != null) {
            checkOutsideWorkflow(Path.of(installation.python()), settingValue);
        }
        return installation;
    }

    /** Does not resolve symbolic links: the Pythons of all virtual environments link to one file. */
    private boolean isTrusted(Path path) {
        return trustedLocations.stream()
                .anyMatch(location -> normalizePath(resolver.apply(location)).equals(normalizePath(path)));
    }

    /** Checks each ancestor too: a link that leads out of the workflow still makes Python import the files beside it. */
    private void checkOutsideWorkflow(Path path, String settingValue) throws IOException {
        Path workflowDirectory = resolver.apply(WORKFLOW).toRealPath();
        for (Path ancestor = normalizePath(path); ancestor != null; ancestor = ancestor.getParent()) {
            if (Files.exists(ancestor) && ancestor.toRealPath().startsWith(workflowDirectory)) {
                throw createUntrustedError(settingValue);
            }
        }
    }

    private static Path normalizePath(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static InputException createUntrustedError(String settingValue) {
        return new InputException("'" + KEY + "' is " + settingValue + ", a program that is stored with the workflow,"
                + " so it was not started. Set '" + KEY
                + "' to the path of your own ViZDoom. If you trust this one, pass"
                + " the same value with --set " + KEY + "=VALUE or in the environment variable "
                + ViZDoomInstallation.ENVIRONMENT_VARIABLE
                + ".");
    }
}
