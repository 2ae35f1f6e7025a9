package org.ventral.knime.port;

import java.io.IOException;
import org.knime.core.node.ExecutionContext;
import org.ventral.node.api.Artifact;

/** A network, or the pixels control. */
public final class ModelPortObject extends ArtifactPortObject {
    public ModelPortObject(Artifact artifact, ExecutionContext context) throws IOException {
        super(artifact, context);
    }

    private ModelPortObject(Artifact loaded) {
        super(loaded);
    }

    /** Saves the port with the workflow. */
    public static final class Serializer extends ArtifactSerializer<ModelPortObject> {
        public Serializer() {
            super(ModelPortObject::new);
        }
    }
}
