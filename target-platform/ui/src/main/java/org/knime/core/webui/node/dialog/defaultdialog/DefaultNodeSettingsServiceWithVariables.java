package org.knime.core.webui.node.dialog.defaultdialog;

import java.util.Map;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.port.PortObjectSpec;
import org.knime.core.webui.node.dialog.NodeAndVariableSettingsRO;
import org.knime.core.webui.node.dialog.NodeAndVariableSettingsWO;
import org.knime.core.webui.node.dialog.NodeSettingsService;
import org.knime.core.webui.node.dialog.SettingsType;

public final class DefaultNodeSettingsServiceWithVariables implements NodeSettingsService {
    public DefaultNodeSettingsServiceWithVariables(NodeSettingsService a) {}

    @Override
    public native String fromNodeSettings(Map<SettingsType, NodeAndVariableSettingsRO> a, PortObjectSpec[] b);

    @Override
    public native void toNodeSettings(
            String a, Map<SettingsType, NodeAndVariableSettingsRO> b, Map<SettingsType, NodeAndVariableSettingsWO> c)
            throws InvalidSettingsException;
}
