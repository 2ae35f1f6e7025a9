package org.ventral.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.node.api.Host;
import org.ventral.node.api.Location;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** A host that discards a node's rows, to time the node without table storage. */
record DiscardingHost(Path getTemporaryDirectory, Progress getProgress) implements Host {
    DiscardingHost(Path temporaryDirectory) {
        this(temporaryDirectory, Progress.NONE);
    }

    @Override
    public TableStore createTable(TableSpec spec) {
        return new TableStore() {
            @Override
            public void addRow(@Nullable Object... cells) {}

            @Override
            public Table finish(TableSpec finished) {
                return new MemoryTable(finished, List.of());
            }
        };
    }

    @Override
    public String getName() {
        return "runner";
    }

    @Override
    public Path allocateFile() {
        return getTemporaryDirectory.resolve(UUID.randomUUID().toString());
    }

    @Override
    public Path resolve(Location location) {
        return getTemporaryDirectory.resolve(location.text());
    }

    @Override
    public void printResult(String text) {}

    @Override
    public void updateView(Supplier<Picture> picture) {}

    @Override
    public void warn(String message) {}
}
