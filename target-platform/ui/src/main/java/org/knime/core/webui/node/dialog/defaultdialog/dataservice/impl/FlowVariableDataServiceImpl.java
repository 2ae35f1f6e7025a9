package org.knime.core.webui.node.dialog.defaultdialog.dataservice.impl;

import org.knime.core.webui.node.dialog.defaultdialog.dataservice.DefaultDialogDataConverter;

public final class FlowVariableDataServiceImpl {
    public FlowVariableDataServiceImpl(DefaultDialogDataConverter a) {}
}
