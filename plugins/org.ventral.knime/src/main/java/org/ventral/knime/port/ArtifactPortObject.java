package org.ventral.knime.port;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.swing.JComponent;
import org.knime.core.data.filestore.FileStore;
import org.knime.core.data.filestore.FileStorePortObject;
import org.knime.core.node.ExecutionContext;
import org.knime.core.node.ExecutionMonitor;
import org.knime.core.node.port.PortObjectSpec;
import org.knime.core.node.port.PortObjectZipInputStream;
import org.knime.core.node.port.PortObjectZipOutputStream;
import org.ventral.node.api.Artifact;

/** A model or an environment on a port. It has two subclasses only because KNIME distinguishes port types by class. */
public abstract sealed class ArtifactPortObject extends FileStorePortObject
        permits ModelPortObject, EnvironmentPortObject {
    private static final int SUMMARY_FACT_COUNT = 3;

    /** Its file path is stale: KNIME moves the file when it saves or opens the workflow. */
    private final Artifact metadata;

    ArtifactPortObject(Artifact artifact, ExecutionContext context) throws IOException {
        super(createFileStores(artifact, context));
        metadata = artifact;
    }

    /** For loading; KNIME attaches the file store afterwards. */
    ArtifactPortObject(Artifact loaded) {
        metadata = loaded;
    }

    private static List<FileStore> createFileStores(Artifact artifact, ExecutionContext context) throws IOException {
        if (artifact.file() == null) {
            return List.of();
        }
        FileStore store = context.createFileStore("artifact");
        Files.copy(artifact.file(), store.getFile().toPath());
        return List.of(store);
    }

    public Artifact getArtifact() {
        Path file = getFileStoreCount() == 0 ? null : getFileStore(0).getFile().toPath();
        return new Artifact(metadata.spec(), file, metadata.preview(), metadata.provenance());
    }

    @Override
    public String getSummary() {
        return metadata.spec().facts().entrySet().stream()
                .limit(SUMMARY_FACT_COUNT)
                .map(fact -> fact.getKey().replace('_', ' ') + ": " + fact.getValue())
                .collect(Collectors.joining(", "));
    }

    @Override
    public PortObjectSpec getSpec() {
        return new ArtifactPortObjectSpec(metadata.spec());
    }

    /** The views are those of {@link PortViews}. */
    @Override
    public JComponent[] getViews() {
        return new JComponent[0];
    }

    /** Comparing file stores alone would make all artifacts without a file equal. */
    @Override
    public boolean equals(Object other) {
        return other instanceof ArtifactPortObject port
                && super.equals(port)
                && metadata.spec().equals(port.metadata.spec());
    }

    @Override
    public int hashCode() {
        return metadata.spec().hashCode();
    }

    abstract static class ArtifactSerializer<T extends ArtifactPortObject> extends PortObjectSerializer<T> {
        static {
            // KNIME instantiates the serializers when it lists the port types, before it looks for their views.
            PortViews.registerAll();
        }

        private final Function<Artifact, T> constructor;

        ArtifactSerializer(Function<Artifact, T> constructor) {
            this.constructor = constructor;
        }

        @Override
        public void savePortObject(T port, PortObjectZipOutputStream zip, ExecutionMonitor monitor) throws IOException {
            StoredArtifact.write(port.getArtifact(), zip);
        }

        @Override
        public T loadPortObject(PortObjectZipInputStream zip, PortObjectSpec spec, ExecutionMonitor monitor)
                throws IOException {
            return constructor.apply(StoredArtifact.read(zip, ((ArtifactPortObjectSpec) spec).spec()));
        }
    }
}
