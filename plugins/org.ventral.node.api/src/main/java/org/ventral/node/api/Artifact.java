package org.ventral.node.api;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Provenance;

/**
 * A model or an environment on a port.
 *
 * @param file from {@link Execution#allocateFile}; the host saves it with the workflow. Read-only once on a port
 * @param preview shown on the port: an environment's first frame, or a network's first-layer filters
 * @param provenance the steps that precede this workflow, if any; the producing node's step is appended to it
 */
public record Artifact(
        ArtifactSpec spec, @Nullable Path file, @Nullable Picture preview, Provenance provenance)
        implements PortValue {}
