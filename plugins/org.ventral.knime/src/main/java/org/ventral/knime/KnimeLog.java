package org.ventral.knime;

import org.jspecify.annotations.Nullable;
import org.knime.core.node.NodeLogger;
import org.slf4j.event.Level;
import org.ventral.libs.Logs;

/** Writes what Ventral and its libraries log to KNIME's log. */
final class KnimeLog implements Logs.Sink {
    /** KNIME 5.8 discards all but errors from a logger whose name does not begin with one of KNIME's packages. */
    static NodeLogger getLogger(String source) {
        return NodeLogger.getLogger("org.knime.ventral." + source);
    }

    @Override
    public void log(Level level, String source, String message, @Nullable Throwable cause) {
        NodeLogger logger = getLogger(source);
        switch (level) {
            case ERROR -> logger.error(message, cause);
            case WARN -> logger.warn(message, cause);
            // The libraries log their back ends at INFO, which would flood a batch run's console.
            default -> logger.debug(message, cause);
        }
    }
}
