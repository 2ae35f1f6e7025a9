package org.ventral.backend.dl4j;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.graph.vertex.GraphVertex;
import org.deeplearning4j.nn.layers.normalization.BatchNormalization;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Runs a {@code ComputationGraph} one vertex at a time, for one thread at a time. Each vertex gets a copy of its inputs
 * and a workspace of its own. {@code ComputationGraph.feedForward} cannot be used: its activation layers overwrite the
 * output of the layer before them, and its native arrays are freed only by the garbage collector.
 */
final class GraphExecutor {
    private final ComputationGraph graph;

    /** {@code parameters} is shared, not copied. */
    GraphExecutor(ComputationGraphConfiguration configuration, INDArray parameters) {
        graph = new ComputationGraph(configuration);
        graph.init(parameters, false);
    }

    /** Allocates the vector that {@link #backward} writes to, in the order of the parameters. */
    INDArray allocateGradients() {
        return Nd4jRuntime.call(() -> {
            graph.initGradientsView();
            return graph.getFlattenedGradients();
        });
    }

    /** Returns {@code input} and each vertex's output by name, up to the last of {@code vertexNames}. */
    Map<String, HostTensor> forward(
            HostTensor input, Collection<String> vertexNames, Predicate<String> isInTrainingMode) {
        ComputationGraphConfiguration configuration = graph.getConfiguration();
        Map<String, HostTensor> outputs =
                new HashMap<>(Map.of(configuration.getNetworkInputs().get(0), input));
        for (int index : graph.topologicalSortOrder()) {
            String name = graph.getVertices()[index].getVertexName();
            if (!outputs.containsKey(name) && !outputs.keySet().containsAll(vertexNames)) {
                List<HostTensor> inputs = Objects.requireNonNull(
                                configuration.getVertexInputs().get(name))
                        .stream()
                        .map(inputName -> Objects.requireNonNull(outputs.get(inputName)))
                        .toList();
                outputs.put(
                        name,
                        callVertex(
                                name,
                                inputs,
                                (vertex, workspaces) ->
                                        HostTensor.copyOf(vertex.doForward(isInTrainingMode.test(name), workspaces))));
            }
        }
        return outputs;
    }

    /** Overwrites the gradients of one vertex's parameters, and returns those of its {@code inputs}. */
    List<HostTensor> backward(String vertexName, List<HostTensor> inputs, HostTensor outputGradient) {
        return callVertex(vertexName, inputs, (vertex, workspaces) -> {
            // These vertices read state that their forward pass leaves; the other layers recompute what they need.
            if (!vertex.hasLayer() || vertex.getLayer() instanceof BatchNormalization) {
                vertex.doForward(true, workspaces);
            }
            vertex.setEpsilon(outputGradient.toNd4j());
            return Stream.of(vertex.doBackward(false, workspaces).getSecond())
                    .map(HostTensor::copyOf)
                    .toList();
        });
    }

    private <T> T callVertex(
            String name, List<HostTensor> inputs, BiFunction<GraphVertex, LayerWorkspaceMgr, T> action) {
        return Nd4jRuntime.callInWorkspace(workspaces -> {
            GraphVertex vertex = graph.getVertex(name);
            try {
                // Preprocessors take the batch size from the graph's input.
                graph.setInputs(
                        Nd4j.createUninitialized(DataType.FLOAT, inputs.get(0).getRowCount(), 1));
                for (int i = 0; i < inputs.size(); i++) {
                    vertex.setInput(i, inputs.get(i).toNd4j(), workspaces);
                }
                return action.apply(vertex, workspaces);
            } finally {
                vertex.clear();
            }
        });
    }
}
