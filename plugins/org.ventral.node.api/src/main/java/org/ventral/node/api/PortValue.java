package org.ventral.node.api;

import org.ventral.core.Provenance;

/** A value that one node outputs and another reads. */
public sealed interface PortValue permits Table, Picture, Artifact {
    PortSpec spec();

    Provenance provenance();
}
