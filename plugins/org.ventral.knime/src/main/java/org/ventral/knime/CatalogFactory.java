package org.ventral.knime;

import java.util.Optional;
import org.apache.xmlbeans.XmlException;
import org.knime.core.node.ConfigurableNodeFactory;
import org.knime.core.node.NodeDescription;
import org.knime.core.node.NodeDescription41Proxy;
import org.knime.core.node.NodeDialogPane;
import org.knime.core.node.NodeView;
import org.knime.core.node.context.NodeCreationConfiguration;
import org.knime.core.node.port.PortType;
import org.knime.core.webui.node.dialog.NodeDialog;
import org.knime.core.webui.node.dialog.NodeDialogFactory;
import org.knime.core.webui.node.dialog.NodeDialogManager;
import org.knime.core.webui.node.view.NodeViewFactory;
import org.ventral.knime.dialog.WebDialog;
import org.ventral.knime.view.HtmlView;
import org.ventral.libs.Logs;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.nodes.NodeCatalog;

/** The factory of the node in the {@link NodeCatalog} whose declaration names this subclass. */
@SuppressWarnings("removal") // The methods for Swing dialogs and views are abstract.
public abstract class CatalogFactory extends ConfigurableNodeFactory<NodeAdapter>
        implements NodeDialogFactory, NodeViewFactory<NodeAdapter> {
    static {
        Logs.setSink(new KnimeLog());
    }

    /** Not a field, because KNIME's superclass constructor already requests the description. */
    private Node<?> getNode() {
        return NodeCatalog.getNodes().stream()
                .filter(node -> node.getDeclaration()
                        .getFactoryClassName()
                        .equals(getClass().getName()))
                .findFirst()
                .orElseThrow();
    }

    @Override
    protected NodeDescription createNodeDescription() throws XmlException {
        return new NodeDescription41Proxy(HelpPage.of(getNode()));
    }

    @Override
    protected Optional<PortsConfigurationBuilder> createPortsConfigBuilder() {
        PortsConfigurationBuilder builder = new PortsConfigurationBuilder();
        for (Port<?> input : getNode().getDeclaration().inputs()) {
            PortType type = PortMapping.getPortType(input);
            if (input.arity() == Port.Arity.ANY) {
                // KNIME requires every added port to be connected, so a new node has no picture input.
                PortType[] initialTypes = input.kind() == Port.Kind.PICTURE ? new PortType[0] : new PortType[] {type};
                builder.addExtendableInputPortGroupWithDefault(input.name(), new PortType[0], initialTypes, type);
            } else {
                builder.addFixedInputPortGroup(input.name(), type);
            }
        }
        return Optional.of(builder);
    }

    @Override
    protected NodeAdapter createNodeModel(NodeCreationConfiguration creationConfiguration) {
        return new NodeAdapter(getNode(), new PortMapping(getNode().getDeclaration(), creationConfiguration));
    }

    @Override
    protected boolean hasDialog() {
        return !NodeCall.getSettingFields(getNode()).isEmpty();
    }

    @Override
    public boolean hasNodeDialog() {
        return hasDialog();
    }

    @Override
    public NodeDialog createNodeDialog() {
        NodeDeclaration declaration = getNode().getDeclaration();
        return new WebDialog(getNode(), specs -> PortMapping.toDialogInputSpecs(declaration, specs));
    }

    /** The legacy window in which KNIME edits flow variables only. */
    @Override
    protected NodeDialogPane createNodeDialogPane(NodeCreationConfiguration creationConfiguration) {
        return NodeDialogManager.createLegacyFlowVariableNodeDialog(createNodeDialog());
    }

    @Override
    public boolean hasNodeView() {
        return getNode().getDeclaration().view() != null;
    }

    @Override
    public org.knime.core.webui.node.view.NodeView createNodeView(NodeAdapter adapter) {
        return new HtmlView(adapter::renderView);
    }

    @Override
    protected int getNrNodeViews() {
        return 0;
    }

    @Override
    public NodeView<NodeAdapter> createNodeView(int index, NodeAdapter adapter) {
        throw new IndexOutOfBoundsException("There is no Swing view with index " + index);
    }
}
