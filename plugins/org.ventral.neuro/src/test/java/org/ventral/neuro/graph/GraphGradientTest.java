package org.ventral.neuro.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.GradientUpdater;
import org.nd4j.linalg.learning.config.Adam;

/** Checks both networks' hand-written passes against ND4J's automatic differentiation and its Adam. */
class GraphGradientTest {
    private static final int BATCH_SIZE = 6;
    private static final double LEARNING_RATE = 0.01;

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void encoderOutputsAndGradientsMatchSameDiff() {
        RegionEncoder encoder = new RegionEncoder(3, 4, 5, random);
        randomize(encoder.readout);
        FloatMatrix inputs = FloatMatrix.sampleNormal(3, BATCH_SIZE, 1, random);
        encoder.initializeMeans(inputs);
        FloatMatrix targets = FloatMatrix.sampleNormal(5, BATCH_SIZE, 1, random);
        SameDiff graph = SameDiff.create();
        SDVariable hidden = graph.var("hidden", toNdArray(encoder.hidden));
        SDVariable biases = graph.var("biases", toColumnVector(encoder.biases));
        SDVariable readout = graph.var("readout", toNdArray(encoder.readout));
        SDVariable z = graph.constant(toNdArray(inputs));
        SDVariable units =
                graph.math.abs(hidden.mmul(z).add(biases)).sub(graph.constant(toColumnVector(encoder.means)));
        SDVariable outputs = graph.transpose(readout).mmul(graph.concat(0, units, z));
        graph.math
                .square(outputs.sub(graph.constant(toNdArray(targets))))
                .sum()
                .div(2 * BATCH_SIZE)
                .markAsLoss();
        Map<String, INDArray> lossGradients = graph.calculateGradients(Map.of(), "hidden", "biases", "readout");

        RegionEncoder.ForwardPass pass = encoder.forward(inputs);
        FloatMatrix errors = FloatMatrix.zeros(5, BATCH_SIZE);
        encoder.computeOutputs(pass, errors);
        assertClose(errors.values(), outputs.eval());
        for (int i = 0; i < errors.values().length; i++) {
            errors.values()[i] -= targets.values()[i];
        }
        encoder.applyGradients(pass, errors, 1, new RegionEncoder.WeightDecay(0, 0, 0));

        assertClose(encoder.hidden.values(), hidden.getArr().sub(lossGradients.get("hidden")));
        assertClose(encoder.biases, biases.getArr().sub(lossGradients.get("biases")));
        assertClose(encoder.readout.values(), readout.getArr().sub(lossGradients.get("readout")));
    }

    @Test
    void policyUpdatesMatchSameDiffWithAdam() {
        GraphPolicy policy = new GraphPolicy(3, random);
        randomize(policy.outputLayer.weights);
        Map<String, FloatMatrix> parameters = Map.of(
                "w1",
                policy.hiddenLayer.weights,
                "b1",
                policy.hiddenLayer.biases,
                "w2",
                policy.outputLayer.weights,
                "b2",
                policy.outputLayer.biases);
        FloatMatrix graphs = FloatMatrix.sampleNormal(BATCH_SIZE, 3, 1, random);
        FloatMatrix lossGradients = FloatMatrix.sampleNormal(BATCH_SIZE, 3, 1, random);
        SameDiff graph = SameDiff.create();
        parameters.forEach((name, values) -> graph.var(name, toNdArray(values)));
        SDVariable hidden = graph.math.tanh(
                graph.constant(toNdArray(graphs)).mmul(graph.getVariable("w1")).add(graph.getVariable("b1")));
        SDVariable logits = hidden.mmul(graph.getVariable("w2")).add(graph.getVariable("b2"));
        logits.mul(graph.constant(toNdArray(lossGradients)))
                .sum()
                .div(BATCH_SIZE)
                .markAsLoss();
        Map<String, GradientUpdater<?>> updaters = new HashMap<>();
        parameters.forEach((name, values) -> updaters.put(
                name, new Adam(LEARNING_RATE).instantiate(Nd4j.zeros(1, 2 * values.values().length), true)));

        for (int step = 0; step < 3; step++) {
            GraphPolicy.ForwardPass proposal = policy.forward(graphs);
            assertClose(proposal.logits().values(), logits.eval());
            policy.applyGradients(proposal, lossGradients, LEARNING_RATE);
            Map<String, INDArray> gradients = graph.calculateGradients(Map.of(), parameters.keySet());
            for (String name : parameters.keySet()) {
                INDArray update = gradients.get(name).dup('c');
                updaters.get(name).applyUpdater(update.reshape(1, update.length()), step, 0);
                assertClose(
                        parameters.get(name).values(),
                        graph.getVariable(name).getArr().subi(update));
            }
        }
    }

    private void randomize(FloatMatrix matrix) {
        float[] values = FloatMatrix.sampleNormal(matrix.rowCount(), matrix.columnCount(), 0.3, random)
                .values();
        System.arraycopy(values, 0, matrix.values(), 0, values.length);
    }

    private static INDArray toNdArray(FloatMatrix matrix) {
        return Nd4j.createFromArray(matrix.values()).reshape(matrix.rowCount(), matrix.columnCount());
    }

    private static INDArray toColumnVector(float[] values) {
        return Nd4j.createFromArray(values).reshape(values.length, 1);
    }

    private static void assertClose(float[] actual, INDArray expected) {
        assertThat(actual).containsExactly(expected.dup('c').data().asFloat(), within(1e-4f));
    }
}
