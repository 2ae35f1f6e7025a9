package org.knime.core.node.wizard.page;

public interface WizardPageContribution {
    default boolean hasNodeView() {
        return true;
    }
}
