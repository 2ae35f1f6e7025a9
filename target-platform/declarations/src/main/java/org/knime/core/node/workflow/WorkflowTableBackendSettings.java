package org.knime.core.node.workflow;

import org.knime.core.data.TableBackend;

public final class WorkflowTableBackendSettings {
    private WorkflowTableBackendSettings() {}

    public static native TableBackend getTableBackendForCurrentContext();
}
