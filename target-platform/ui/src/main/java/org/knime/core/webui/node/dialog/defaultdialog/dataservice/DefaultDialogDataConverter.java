package org.knime.core.webui.node.dialog.defaultdialog.dataservice;

import com.fasterxml.jackson.databind.JsonNode;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.NodeSettingsRO;
import org.knime.core.webui.node.dialog.SettingsType;
import org.knime.node.parameters.NodeParametersInput;

public interface DefaultDialogDataConverter {
    NodeSettings dataJsonToNodeSettings(JsonNode a, SettingsType b) throws InvalidSettingsException;

    JsonNode nodeSettingsToDataJson(SettingsType a, NodeSettingsRO b, NodeParametersInput c)
            throws InvalidSettingsException;
}
