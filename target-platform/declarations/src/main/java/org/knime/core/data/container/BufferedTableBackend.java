package org.knime.core.data.container;

import org.knime.core.data.TableBackend;

public final class BufferedTableBackend implements TableBackend {
    private BufferedTableBackend() {}
}
