package org.ventral.knime.port;

import java.io.IOException;
import javax.swing.JComponent;
import org.knime.core.node.port.PortObjectSpec;
import org.knime.core.node.port.PortObjectSpecZipInputStream;
import org.knime.core.node.port.PortObjectSpecZipOutputStream;
import org.ventral.node.api.ArtifactSpec;

/** The metadata of a model or an environment that is available before execution. */
public record ArtifactPortObjectSpec(ArtifactSpec spec) implements PortObjectSpec {
    @Override
    public JComponent[] getViews() {
        return new JComponent[0];
    }

    /** Saves the spec with the workflow. */
    public static final class Serializer extends PortObjectSpecSerializer<ArtifactPortObjectSpec> {
        @Override
        public void savePortObjectSpec(ArtifactPortObjectSpec port, PortObjectSpecZipOutputStream zip)
                throws IOException {
            StoredArtifact.writeSpec(port.spec, zip);
        }

        @Override
        public ArtifactPortObjectSpec loadPortObjectSpec(PortObjectSpecZipInputStream zip) throws IOException {
            return new ArtifactPortObjectSpec(StoredArtifact.readSpec(zip));
        }
    }
}
