package org.ventral.node.api;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.ventral.core.CpuPermits;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.libs.Logs;

/**
 * A node bound to its settings, which a host configures and executes. Inputs are one list per declared port, with an
 * entry per connection. User errors are thrown as {@link InputException}.
 */
public final class NodeCall<S extends Record> {
    private final Node<S> node;
    private final S settings;
    private final List<String> savedKeys;
    private final Map<String, String> provenanceSettings = new LinkedHashMap<>();

    /** Parses and validates {@code saved}, by key. A missing setting takes its default. */
    public static NodeCall<?> of(Node<?> node, Map<String, ?> saved) {
        return new NodeCall<>(node, saved);
    }

    public static List<SettingField> getSettingFields(Node<?> node) {
        return SettingField.listFields(node.getSettingsType(), List.of());
    }

    private NodeCall(Node<S> node, Map<String, ?> saved) {
        this.node = node;
        savedKeys = List.copyOf(saved.keySet());
        List<SettingField> fields = getSettingFields(node);
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            SettingField field = fields.get(i);
            Object savedValue = saved.get(field.key());
            Object value = savedValue != null ? savedValue : field.getSavedDefault();
            values[i] = field.parse(value);
            provenanceSettings.put(field.key(), field.formatForProvenance(value));
        }
        settings = createRecord(node.getSettingsType(), Arrays.asList(values).iterator());
    }

    /** {@code values} are in the order of {@link SettingField#listFields}. */
    private static <R> R createRecord(Class<R> type, Iterator<Object> values) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            arguments[i] = components[i].isAnnotationPresent(NestedSettings.class)
                    ? createRecord(types[i], values)
                    : values.next();
        }
        try {
            return type.getConstructor(types).newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type + " must be a public record", e);
        }
    }

    /** One spec per output. */
    public List<PortSpec> configure(List<List<PortSpec>> inputs, NodeContext context) {
        NodeDeclaration declaration = node.getDeclaration();
        // Not in the constructor: KNIME runs a node with its defaults if its settings fail to load.
        SettingKeys.checkKeys(declaration.name(), provenanceSettings.keySet(), savedKeys);
        for (int i = 0; i < inputs.size(); i++) {
            Port<?> port = declaration.inputs().get(i);
            if (port.arity() == Port.Arity.ONE && inputs.get(i).isEmpty()) {
                throw new InputException("Connect the input '" + port.getLabel() + "'.");
            }
        }
        return runInNodeContext(() -> {
            Configuration configuration = new Configuration(declaration, inputs, context);
            node.configure(settings, configuration);
            return configuration.getOutputSpecs();
        });
    }

    /**
     * One value per output. The node is first configured with the actual input specs, so it may rely on that
     * validation.
     */
    public List<PortValue> execute(List<List<PortValue>> inputs, Host host) {
        configure(
                inputs.stream()
                        .map(values -> values.stream().map(PortValue::spec).toList())
                        .toList(),
                host);
        return runInNodeContext(() -> {
            Path temporaryDirectory = Files.createTempDirectory(host.getTemporaryDirectory(), "ventral");
            CpuPermits.Permit permit = () -> {};
            try {
                if (node.getDeclaration().cpuIntensive()) {
                    permit = CpuPermits.acquirePermit(host.getProgress());
                }
                Execution execution =
                        new Execution(node.getDeclaration(), provenanceSettings, inputs, host, temporaryDirectory);
                try (Closeable resources = execution::closeResources) {
                    node.execute(settings, execution);
                    return execution.finishOutputs();
                }
            } finally {
                permit.close();
                // Quietly, because Windows keeps a mapped file until its mapping is collected.
                FileUtils.deleteQuietly(temporaryDirectory.toFile());
            }
        });
    }

    private interface NodeTask<T> {
        T run() throws IOException;
    }

    private static <T> T runInNodeContext(NodeTask<T> task) {
        // Libraries look for their service providers through the context class loader.
        Thread thread = Thread.currentThread();
        ClassLoader hostClassLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(Logs.class.getClassLoader());
        // A new scope with the same limit: the execution shares no threads or jobs with earlier ones on this thread.
        try (ParallelExecutor.Scope scope = ParallelExecutor.limitThreads(ParallelExecutor.getThreadCount())) {
            return task.run();
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            throw ExceptionTranslator.translate(e);
        } finally {
            thread.setContextClassLoader(hostClassLoader);
        }
    }
}
