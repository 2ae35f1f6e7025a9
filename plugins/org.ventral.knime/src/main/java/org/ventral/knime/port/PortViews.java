package org.ventral.knime.port;

import java.util.List;
import java.util.Map;
import org.knime.core.webui.node.port.PortSpecViewFactory;
import org.knime.core.webui.node.port.PortViewFactory;
import org.knime.core.webui.node.port.PortViewManager;
import org.knime.core.webui.node.port.PortViewManager.PortViewDescriptor;
import org.ventral.core.Provenance;
import org.ventral.knime.view.HtmlView;
import org.ventral.knime.view.ViewPages;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;

/** Registers the views of model and environment ports, for which KNIME has no extension point. */
final class PortViews {
    private static final Artifact EMPTY_ARTIFACT =
            new Artifact(new ArtifactSpec(Map.of(), List.of()), null, null, Provenance.EMPTY);

    private PortViews() {}

    static void registerAll() {
        registerViews(ModelPortObject.class, "Model", "First-layer filters");
        registerViews(EnvironmentPortObject.class, "Environment", "First frame");
    }

    private static void registerViews(Class<? extends ArtifactPortObject> type, String label, String previewTitle) {
        // KNIME passes null if the node has no spec or output.
        PortSpecViewFactory<ArtifactPortObjectSpec> configuredView = port -> createView(
                port == null ? EMPTY_ARTIFACT : new Artifact(port.spec(), null, null, Provenance.EMPTY), previewTitle);
        PortViewFactory<ArtifactPortObject> executedView =
                port -> createView(port == null ? EMPTY_ARTIFACT : port.getArtifact(), previewTitle);
        PortViewManager.registerPortViews(
                type,
                List.of(new PortViewDescriptor(label, configuredView), new PortViewDescriptor(label, executedView)),
                List.of(0),
                List.of(1));
    }

    private static HtmlView createView(Artifact artifact, String previewTitle) {
        return new HtmlView(() -> ViewPages.renderArtifact(artifact, previewTitle));
    }
}
