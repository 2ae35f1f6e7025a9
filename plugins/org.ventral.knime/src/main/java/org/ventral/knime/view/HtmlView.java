package org.ventral.knime.view;

import java.util.Optional;
import java.util.function.Supplier;
import org.knime.core.node.NodeSettingsRO;
import org.knime.core.webui.data.InitialDataService;
import org.knime.core.webui.data.RpcDataService;
import org.knime.core.webui.node.port.PortView;
import org.knime.core.webui.node.view.NodeView;
import org.knime.core.webui.page.Page;

/** The view of a node or a port, which has no settings or data services. KNIME calls {@code html} whenever it shows the view. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The interfaces differ in the generics of createApplyDataService.
public record HtmlView(Supplier<String> html) implements NodeView, PortView {
    @Override
    public Page getPage() {
        return Page.create().fromString((Page.StringSupplier) html::get).relativePath("index.html");
    }

    @Override
    public <D> Optional<InitialDataService<D>> createInitialDataService() {
        return Optional.empty();
    }

    @Override
    public Optional<RpcDataService> createRpcDataService() {
        return Optional.empty();
    }

    @Override
    public Optional createApplyDataService() {
        return Optional.empty();
    }

    @Override
    public void validateSettings(NodeSettingsRO settings) {}

    @Override
    public void loadValidatedSettingsFrom(NodeSettingsRO settings) {}
}
