package org.knime.core.node;

public abstract class NodeView<T extends NodeModel> extends AbstractNodeView<T> {
    protected NodeView(T a) {
        super(a);
    }
}
