package org.ventral.knime.port;

import java.io.IOException;
import org.knime.core.node.ExecutionContext;
import org.ventral.node.api.Artifact;

/** A reinforcement learning environment. */
public final class EnvironmentPortObject extends ArtifactPortObject {
    public EnvironmentPortObject(Artifact artifact, ExecutionContext context) throws IOException {
        super(artifact, context);
    }

    private EnvironmentPortObject(Artifact loaded) {
        super(loaded);
    }

    /** Saves the port with the workflow. */
    public static final class Serializer extends ArtifactSerializer<EnvironmentPortObject> {
        public Serializer() {
            super(EnvironmentPortObject::new);
        }
    }
}
