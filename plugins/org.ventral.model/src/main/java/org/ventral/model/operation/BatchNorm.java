package org.ventral.model.operation;

import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/**
 * Batch normalisation per channel (Ioffe and Szegedy, 2015), as PyTorch defines it: training normalises with the
 * batch's biased variance, and moves the running variance towards the unbiased one.
 */
public record BatchNorm() implements Dl4jOperation {
    public static final String SCALE = "scale";
    public static final String SHIFT = "shift";
    public static final String MEAN = "mean";
    public static final String VARIANCE = "variance";
    /** Added to the variance. */
    public static final float EPSILON = 1e-5f;
    /** The weight of a batch in the running statistics. */
    public static final double MOMENTUM = 0.1;

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs, Shape.Layout.FEATURE_MAPS, Shape.Layout.VECTOR);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        int channelCount = inputs.get(0).channels();
        return List.of(
                ParameterSpec.ofTrainable(SCALE, channelCount),
                ParameterSpec.ofTrainable(SHIFT, channelCount),
                ParameterSpec.ofFixed(MEAN, channelCount),
                ParameterSpec.ofFixed(VARIANCE, channelCount));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        int count = inputs.get(0).channels();
        return List.of(
                Initializers.createOnes(count), new float[count], new float[count], Initializers.createOnes(count));
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.addNode(
                "BatchNormalization",
                Map.of("epsilon", EPSILON),
                writer.getInput(),
                writer.addParameter(SCALE),
                writer.addParameter(SHIFT),
                writer.addParameter(MEAN),
                writer.addParameter(VARIANCE));
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        int channelCount = inputs.get(0).channels();
        Map<String, Object> fields =
                Map.of("decay", 1 - MOMENTUM, "eps", EPSILON, "useLogStd", false, "cnn2DFormat", "NCHW");
        // Deeplearning4j reads the stored variances as log standard deviations unless the variables name them.
        return Dl4jLayer.ofTrainableLayer("BatchNormalization", channelCount, channelCount, fields)
                .withVariables("gamma", "beta", "mean", "var");
    }
}
