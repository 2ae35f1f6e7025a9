package org.ventral.node.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.ventral.core.Progress;

/** What KNIME or the runner provides for one execution of one node. */
public interface Host extends NodeContext {
    /** An output table that is being written. Its cells have been validated against its columns. */
    interface TableStore extends TableWriter {
        /** Closes the table. {@code spec} has the initial columns, with their final properties. */
        Table finish(TableSpec spec) throws IOException;
    }

    /** {@code knime} or {@code runner}. */
    String getName();

    Progress getProgress();

    TableStore createTable(TableSpec spec) throws IOException;

    /** Creates {@code count} tables that are written in any interleaving and then passed to {@link #concatenate}. */
    default List<TableStore> createPartitions(TableSpec spec, int count) throws IOException {
        List<TableStore> partitions = new ArrayList<>();
        while (partitions.size() < count) {
            partitions.add(createTable(spec));
        }
        return partitions;
    }

    /** The rows of the closed {@code partitions}, in order, without copying them. */
    default Table concatenate(List<Table> partitions) {
        return new ConcatenatedTable(partitions);
    }

    /** Returns an unused path whose file has the lifetime of the node's outputs. */
    Path allocateFile() throws IOException;

    /** An existing directory, with space for large files, that the host deletes. */
    Path getTemporaryDirectory() throws IOException;

    /** Prints a result on standard output, or in KNIME's log. */
    void printResult(String text);

    /**
     * Sets a figure that the node's view shows before the node's picture outputs. The host calls {@code picture} lazily,
     * on any thread.
     */
    void updateView(Supplier<Picture> picture);

    /** Makes a self-contained HTML page the content of the node's view. A host without views ignores it. */
    default void setViewPage(Path htmlFile) throws IOException {}
}
