package org.ventral.node.api;

/** The metadata of a port's value that is available before execution. */
public sealed interface PortSpec permits TableSpec, ArtifactSpec, PortSpec.Unknown {
    /** The spec of a picture, or of a value that its node cannot determine before execution. */
    PortSpec UNKNOWN = new Unknown();

    /** See {@link #UNKNOWN}. */
    record Unknown() implements PortSpec {}
}
