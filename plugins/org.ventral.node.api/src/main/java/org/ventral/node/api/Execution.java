package org.ventral.node.api;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.VentralVersion;

/** A node's inputs and outputs during execution. What is recorded here is attached to every output as provenance. */
public final class Execution {
    /** The key of the fact that holds a step's warnings, one per line. */
    public static final String WARNINGS_KEY = "warnings";

    private final NodeDeclaration declaration;
    private final Map<String, String> settings;
    private final List<List<PortValue>> inputs;
    private final Host host;
    private final Path temporaryDirectory;
    private final Map<Port<?>, OutputTable> tables = new HashMap<>();
    private final Map<Port<?>, PortValue> values = new HashMap<>();
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final List<String> methodSentences = new ArrayList<>();
    private final List<Closeable> resources = new ArrayList<>();
    private final Set<String> citations;
    private List<List<PortValue>> provenanceInputs;

    Execution(
            NodeDeclaration declaration,
            Map<String, String> settings,
            List<List<PortValue>> inputs,
            Host host,
            Path temporaryDirectory) {
        this.declaration = declaration;
        this.settings = new LinkedHashMap<>(settings);
        this.inputs = inputs;
        provenanceInputs = inputs;
        this.host = host;
        this.temporaryDirectory = temporaryDirectory;
        this.citations = new LinkedHashSet<>(declaration.citations());
    }

    public <V extends PortValue> V get(Port<V> input) {
        return getAll(input).get(0);
    }

    public <V extends PortValue> Optional<V> find(Port<V> input) {
        return getAll(input).stream().findFirst();
    }

    public <V extends PortValue> List<V> getAll(Port<V> input) {
        return inputs.get(declaration.inputs().indexOf(input)).stream()
                .map(input.type()::cast)
                .toList();
    }

    /** Opens an output table. It is closed when the node returns. */
    public TableWriter createTableWriter(Port<Table> output, TableSpec spec) throws IOException {
        return createPartitionWriters(output, spec, 1).get(0);
    }

    /**
     * Opens an output table of {@code partitionCount} partitions, which one thread may write in any interleaving. They
     * are concatenated in order.
     */
    public List<TableWriter> createPartitionWriters(Port<Table> output, TableSpec spec, int partitionCount)
            throws IOException {
        OutputTable table = new OutputTable(spec, partitionCount, host);
        tables.put(output, table);
        return table.getPartitionWriters();
    }

    /** Copies {@code input} to {@code output}, and omits the other inputs from the provenance, as they had no effect. */
    public void forwardTable(Port<Table> input, Port<Table> output) throws IOException {
        Table table = get(input);
        provenanceInputs = List.of(List.of(table));
        TableWriter rows = createTableWriter(output, table.spec());
        int columnCount = table.spec().columns().size();
        table.forEach(row -> {
            getProgress().checkCancelled();
            rows.addRow(IntStream.range(0, columnCount).mapToObj(row::get).toArray());
        });
    }

    public void set(Port<Picture> output, Picture picture) {
        values.put(output, picture);
    }

    public void set(Port<Artifact> output, Artifact artifact) {
        values.put(output, artifact);
    }

    /** Returns an unused path for the file of an {@link Artifact}. */
    public Path allocateFile() throws IOException {
        return host.allocateFile();
    }

    /** Creates an empty directory that is deleted when the execution ends. */
    public Path createTemporaryDirectory() throws IOException {
        return Files.createTempDirectory(temporaryDirectory, "work");
    }

    /** Closes {@code resource} when the execution ends, before its temporary directories are deleted. */
    public <T extends Closeable> T closeOnExit(T resource) {
        resources.add(resource);
        return resource;
    }

    public Path resolve(Location location) {
        return host.resolve(location);
    }

    /** See {@link NodeContext#getAssignedLocations}. */
    public List<Location> getAssignedLocations(String key) {
        return host.getAssignedLocations(key);
    }

    public Progress getProgress() {
        return host.getProgress();
    }

    /** {@code knime} or {@code runner}. */
    public String getHostName() {
        return host.getName();
    }

    /** Shows a warning on the node, and records it for the report. {@code message} must contain no path. */
    public void warn(String message) {
        facts.merge(WARNINGS_KEY, message, (previous, next) -> previous + "\n" + next);
        host.warn(message);
    }

    /** See {@link Host#printResult}. */
    public void printResult(String text) {
        host.printResult(text);
    }

    /** See {@link Host#updateView}. */
    public void updateView(Supplier<Picture> picture) {
        host.updateView(picture);
    }

    /** See {@link Host#setViewPage}. */
    public void setViewPage(Path htmlFile) throws IOException {
        host.setViewPage(htmlFile);
    }

    /**
     * Records a value that the result depends on, such as a file's hash. It must contain no path, user name or
     * timestamp.
     */
    public void recordFact(String key, Object value) {
        facts.put(key, value.toString());
    }

    /** Replaces the value that provenance records for the setting {@code key}, as for a list of paths. */
    public void recordSetting(String key, String value) {
        settings.put(key, value);
    }

    /** Appends to the report's methods paragraph: past tense, with the parameter values used. */
    public void recordMethod(String sentences) {
        methodSentences.add(sentences);
    }

    /** Adds a citation that only this run needs, such as that of a data set. */
    public void addCitation(String reference) {
        citations.add(reference);
    }

    /** The provenance of the inputs, then this node's step as recorded so far. */
    public Provenance getProvenance() {
        Provenance.Step step = new Provenance.Step(
                declaration.name(),
                VentralVersion.CURRENT,
                settings,
                new LinkedHashMap<>(facts),
                String.join(" ", methodSentences),
                List.copyOf(citations));
        return provenanceInputs.stream()
                .flatMap(List::stream)
                .map(PortValue::provenance)
                .reduce(Provenance.EMPTY, Provenance::merge)
                .merge(new Provenance(List.of(step)));
    }

    void closeResources() throws IOException {
        IOUtils.close(resources.toArray(Closeable[]::new));
    }

    List<PortValue> finishOutputs() throws IOException {
        Provenance provenance = getProvenance();
        List<PortValue> outputs = new ArrayList<>();
        for (Port<?> port : declaration.outputs()) {
            OutputTable table = tables.get(port);
            PortValue value = table != null ? table.finish(port.name(), provenance) : values.get(port);
            if (value instanceof Artifact artifact) {
                value = new Artifact(
                        artifact.spec(),
                        artifact.file(),
                        artifact.preview(),
                        artifact.provenance().merge(provenance));
            }
            outputs.add(Objects.requireNonNull(value, "nothing was written to output " + port.name()));
        }
        return outputs;
    }
}
