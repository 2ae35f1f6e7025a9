package org.knime.core.webui.node.port;

import java.util.List;

public final class PortViewManager {
    private PortViewManager() {}

    public static native void registerPortViews(
            Class<?> a, List<PortViewDescriptor> b, List<Integer> c, List<Integer> d);

    public static final class PortViewDescriptor {
        public PortViewDescriptor(String a, Object b) {}
    }
}
