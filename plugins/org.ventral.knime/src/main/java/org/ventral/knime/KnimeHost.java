package org.ventral.knime;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.knime.core.node.ExecutionContext;
import org.knime.core.util.FileUtil;
import org.ventral.core.Progress;
import org.ventral.knime.table.KnimeTableStore;
import org.ventral.knime.view.ViewContent;
import org.ventral.node.api.Host;
import org.ventral.node.api.Location;
import org.ventral.node.api.NodeContext;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** KNIME's services for one execution of one node. {@link #close} deletes the files that it allocated. */
final class KnimeHost implements Host, AutoCloseable {
    private final ExecutionContext context;
    private final NodeContext nodeContext;
    private final ViewContent view;
    private final Progress progress;
    private final Path directory;
    private final List<KnimeTableStore> tableStores = new CopyOnWriteArrayList<>();

    KnimeHost(ExecutionContext context, NodeContext nodeContext, ViewContent view) throws IOException {
        this.context = context;
        this.nodeContext = nodeContext;
        this.view = view;
        this.progress = new KnimeProgress(context);
        this.directory = FileUtil.createTempDir("ventral").toPath();
    }

    @Override
    public String getName() {
        return "knime";
    }

    @Override
    public Progress getProgress() {
        return progress;
    }

    @Override
    public TableStore createTable(TableSpec spec) {
        return createPartitions(spec, 1).get(0);
    }

    @Override
    public List<TableStore> createPartitions(TableSpec spec, int count) {
        AtomicLong rowKeys = new AtomicLong();
        List<KnimeTableStore> partitions = Stream.generate(() -> new KnimeTableStore(spec, context, rowKeys))
                .limit(count)
                .toList();
        tableStores.addAll(partitions);
        return List.copyOf(partitions);
    }

    @Override
    public Table concatenate(List<Table> partitions) {
        return KnimeTableStore.concatenate(partitions, context);
    }

    /** The port object copies the file into KNIME's file store. */
    @Override
    public Path allocateFile() {
        return directory.resolve(UUID.randomUUID().toString());
    }

    @Override
    public Path getTemporaryDirectory() {
        return directory;
    }

    @Override
    public void printResult(String text) {
        KnimeLog.getLogger("Ventral").info(text);
    }

    @Override
    public void updateView(Supplier<Picture> picture) {
        view.setLeadingFigure(picture);
    }

    @Override
    public void setViewPage(Path htmlFile) throws IOException {
        view.setPage(htmlFile);
    }

    @Override
    public Path resolve(Location location) {
        return nodeContext.resolve(location);
    }

    @Override
    public void warn(String message) {
        nodeContext.warn(message);
    }

    @Override
    public void close() {
        // A store is still open only if the execution failed.
        tableStores.forEach(IOUtils::closeQuietly);
        FileUtil.deleteRecursively(directory.toFile());
    }
}
