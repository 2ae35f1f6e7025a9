package org.knime.core.webui.data;

import java.util.Optional;

public interface DataServiceProvider {
    <D> Optional<ApplyDataService<D>> createApplyDataService();

    <D> Optional<InitialDataService<D>> createInitialDataService();

    Optional<RpcDataService> createRpcDataService();
}
