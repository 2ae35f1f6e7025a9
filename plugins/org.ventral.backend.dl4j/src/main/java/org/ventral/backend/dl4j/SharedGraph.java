package org.ventral.backend.dl4j;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.ventral.model.backend.LayerOutput;

/** One parameter vector in native memory, with a {@link GraphExecutor} for each thread that evaluates it. */
final class SharedGraph implements AutoCloseable {
    private final Supplier<ComputationGraphConfiguration> configurations;
    private final INDArray parameters;
    private final Queue<GraphExecutor> idleExecutors = new ConcurrentLinkedQueue<>();
    private volatile boolean isClosed;

    /** {@code configurations} returns a new object each time, because a graph modifies its configuration. */
    SharedGraph(Supplier<ComputationGraphConfiguration> configurations, long parameterCount) {
        this.configurations = configurations;
        parameters = Nd4jRuntime.call(() -> Nd4j.create(DataType.FLOAT, 1, parameterCount));
    }

    /** A view of the live parameter vector. */
    FloatBuffer getParameterBuffer() {
        checkOpen();
        return parameters.isEmpty()
                ? FloatBuffer.allocate(0)
                : parameters.data().asNioFloat();
    }

    GraphExecutor createExecutor() {
        return Nd4jRuntime.call(() -> new GraphExecutor(configurations.get(), parameters));
    }

    /**
     * Reads {@code layerNames} for a batch of one image, in evaluation mode. Thread-safe. Matrix products round
     * differently in batches of different sizes, so images are never combined.
     */
    List<LayerOutput> evaluate(HostTensor image, List<String> layerNames, boolean isChannelsLast) {
        checkOpen();
        GraphExecutor executor = Objects.requireNonNullElseGet(idleExecutors.poll(), this::createExecutor);
        Map<String, HostTensor> outputs = executor.forward(image, layerNames, name -> false);
        idleExecutors.add(executor);
        return layerNames.stream()
                .map(name -> toLayerOutput(Objects.requireNonNull(outputs.get(name)), isChannelsLast))
                .toList();
    }

    void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The network is closed");
        }
    }

    @Override
    public void close() {
        isClosed = true;
        idleExecutors.clear();
        parameters.close();
    }

    private static LayerOutput toLayerOutput(HostTensor tensor, boolean isChannelsLast) {
        long[] shape = tensor.shape();
        if (shape.length != 4) {
            return new LayerOutput(tensor.values(), 1, 1);
        }
        return isChannelsLast
                ? new LayerOutput(tensor.values(), (int) shape[1], (int) shape[2], (int) shape[3])
                : new LayerOutput(tensor.values(), (int) shape[2], (int) shape[3]);
    }
}
