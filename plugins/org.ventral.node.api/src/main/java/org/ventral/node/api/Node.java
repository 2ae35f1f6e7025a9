package org.ventral.node.api;

import java.io.IOException;

/**
 * The one definition of a node. KNIME's factory, dialog and help page, the runner and the node reference all derive
 * from it. An instance holds no state and loads no native library before {@link #execute}.
 *
 * @param <S> a public record whose components are annotated with {@link Setting}
 */
public interface Node<S extends Record> {
    NodeDeclaration getDeclaration();

    Class<S> getSettingsType();

    /**
     * Validates the settings and input specs, and declares the output specs that they determine. It must be fast: hosts
     * call it often, and always before {@link #execute}. Invalid input throws an {@code InputException}.
     */
    void configure(S settings, Configuration configuration) throws IOException;

    /** Computes and sets every output. */
    void execute(S settings, Execution execution) throws IOException;
}
