package org.knime.core.node;

public abstract class AbstractNodeView<T extends AbstractNodeView.ViewableModel> {
    AbstractNodeView(T a) {}

    public interface ViewableModel {}
}
