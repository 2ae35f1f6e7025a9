package org.ventral.runner.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ventral.core.Progress;
import org.ventral.node.api.Host;
import org.ventral.node.api.Location;
import org.ventral.node.api.Picture;
import org.ventral.node.api.TableSpec;

/** The runner's services for one execution of one node. Its outputs stay readable after it is closed. */
public final class RunnerHost implements Host, AutoCloseable {
    private final LocationResolver locationResolver;
    private final Path temporaryDirectory;
    private final Console console;
    private final Progress progress;
    private final Consumer<String> warnings;
    private final List<FileTable.Writer> tableWriters = new ArrayList<>();

    public RunnerHost(
            String title,
            LocationResolver locationResolver,
            Path temporaryDirectory,
            Console console,
            Consumer<String> warnings) {
        this.locationResolver = locationResolver;
        this.temporaryDirectory = temporaryDirectory;
        this.console = console;
        this.progress = console.createProgress(title);
        this.warnings = warnings;
    }

    @Override
    public String getName() {
        return "runner";
    }

    @Override
    public Progress getProgress() {
        return progress;
    }

    @Override
    public TableStore createTable(TableSpec spec) throws IOException {
        FileTable.Writer table = new FileTable.Writer(allocateFile());
        tableWriters.add(table);
        return table;
    }

    @Override
    public Path allocateFile() {
        return temporaryDirectory.resolve(UUID.randomUUID().toString());
    }

    @Override
    public Path getTemporaryDirectory() {
        return temporaryDirectory;
    }

    @Override
    public void printResult(String text) {
        console.printResult(text);
    }

    @Override
    public void updateView(Supplier<Picture> picture) {
        // The runner has no views.
    }

    @Override
    public Path resolve(Location location) {
        return locationResolver.resolve(location);
    }

    @Override
    public List<Location> getAssignedLocations(String key) {
        return locationResolver.assignedValues().apply(key).stream()
                .map(Location::new)
                .toList();
    }

    @Override
    public void warn(String message) {
        warnings.accept(message);
    }

    @Override
    public void close() throws IOException {
        for (FileTable.Writer table : tableWriters) {
            table.close();
        }
    }
}
