package org.knime.core.webui.node.dialog;

import java.util.Map;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.port.PortObjectSpec;

public interface NodeSettingsService {
    String fromNodeSettings(Map<SettingsType, NodeAndVariableSettingsRO> a, PortObjectSpec[] b);

    void toNodeSettings(
            String a, Map<SettingsType, NodeAndVariableSettingsRO> b, Map<SettingsType, NodeAndVariableSettingsWO> c)
            throws InvalidSettingsException;
}
