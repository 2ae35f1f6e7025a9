package org.ventral.node.api;

import java.nio.file.Path;
import java.util.List;

/** The host services that are available to a node before execution. */
public interface NodeContext {
    /** The local path of {@code location}. A relative path is resolved against the working directory. */
    Path resolve(Location location);

    /** The values that the command line gave to {@code key}, on any node. No workflow file can add to them. */
    default List<Location> getAssignedLocations(String key) {
        return List.of();
    }

    /** Shows a warning on the node. There may be several. */
    void warn(String message);
}
