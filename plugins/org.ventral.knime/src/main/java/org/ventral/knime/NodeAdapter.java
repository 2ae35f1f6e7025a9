package org.ventral.knime;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.imageio.spi.IIORegistry;
import org.jspecify.annotations.Nullable;
import org.knime.core.node.CanceledExecutionException;
import org.knime.core.node.ExecutionContext;
import org.knime.core.node.ExecutionMonitor;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.NodeModel;
import org.knime.core.node.NodeSettingsRO;
import org.knime.core.node.NodeSettingsWO;
import org.knime.core.node.port.PortObject;
import org.knime.core.node.port.PortObjectSpec;
import org.ventral.core.InputException;
import org.ventral.core.TimingLog;
import org.ventral.knime.view.ViewContent;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeContext;
import org.ventral.node.api.Picture;
import org.ventral.node.api.PortValue;

/** One Ventral node in a KNIME workflow. */
public final class NodeAdapter extends NodeModel {
    static {
        // ImageIO fills its JVM-wide registry from the context class loader of its first caller. During execution that
        // is Ventral's loader, whose readers must not replace those of KNIME's other extensions.
        IIORegistry.getDefaultInstance();
    }

    private final Node<?> node;
    private final PortMapping ports;
    private Map<String, Object> settings;
    private volatile ViewContent viewContent = new ViewContent();

    NodeAdapter(Node<?> node, PortMapping ports) {
        super(ports.getInputTypes(), ports.getOutputTypes());
        this.node = node;
        this.ports = ports;
        this.settings = SavedSettings.getDefaults(node);
    }

    String renderView() {
        return viewContent.renderHtml();
    }

    @Override
    protected @Nullable PortObjectSpec[] configure(PortObjectSpec[] inputs) throws InvalidSettingsException {
        try {
            return ports.toOutputSpecs(
                    NodeCall.of(node, settings).configure(ports.toInputSpecs(inputs), new KnimeNodeContext()));
        } catch (InputException e) {
            throw new InvalidSettingsException(e.getMessage(), e);
        }
    }

    @Override
    protected PortObject[] execute(PortObject[] inputs, ExecutionContext context)
            throws IOException, CanceledExecutionException {
        long startNanos = System.nanoTime();
        ViewContent view = new ViewContent();
        try (KnimeHost host = new KnimeHost(context, new KnimeNodeContext(), view)) {
            List<PortValue> outputs = NodeCall.of(node, settings).execute(ports.toInputValues(inputs), host);
            outputs.stream()
                    .filter(Picture.class::isInstance)
                    .map(Picture.class::cast)
                    .forEach(view::addFigure);
            viewContent = view;
            PortObject[] objects = ports.toOutputObjects(outputs, context);
            TimingLog.recordExecution(node.getDeclaration().name(), startNanos);
            return objects;
        } catch (RuntimeException e) {
            // KNIME also interrupts a node that it cancels, which can cause any exception.
            context.checkCanceled();
            throw e;
        }
    }

    @Override
    protected void reset() {
        viewContent = new ViewContent();
    }

    @Override
    protected void saveSettingsTo(NodeSettingsWO saved) {
        SavedSettings.write(settings, saved);
    }

    @Override
    protected void validateSettings(NodeSettingsRO saved) throws InvalidSettingsException {
        // Values are validated in configure. If they were rejected here, KNIME would run the node with its defaults.
        SavedSettings.read(node, saved);
    }

    @Override
    protected void loadValidatedSettingsFrom(NodeSettingsRO saved) throws InvalidSettingsException {
        settings = SavedSettings.read(node, saved);
    }

    @Override
    protected void saveInternals(File directory, ExecutionMonitor monitor) throws IOException {
        viewContent.save(directory.toPath());
    }

    @Override
    protected void loadInternals(File directory, ExecutionMonitor monitor) throws IOException {
        viewContent = ViewContent.load(directory.toPath());
    }

    /** KNIME keeps one warning per node, so those of one call are joined. */
    private final class KnimeNodeContext implements NodeContext {
        private final Set<String> warnings = new LinkedHashSet<>();

        @Override
        public Path resolve(Location location) {
            return KnimeLocations.resolve(location);
        }

        @Override
        public synchronized void warn(String message) {
            if (warnings.add(message)) {
                setWarningMessage(String.join("\n", warnings));
            }
        }
    }
}
