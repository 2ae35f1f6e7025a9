package org.ventral.backend.onednn;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.OpenMp;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.HostMemoryNetwork;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/** A network's parameters in native memory. Each pass has memory of its own, and converts the weights when it next runs. */
final class OneDnnNetwork extends HostMemoryNetwork {
    private final NativeArena arena = new NativeArena();
    private final ParameterStore parameters;
    private final EvaluationPass evaluation;
    private @Nullable TrainingPass training;
    private @Nullable EvaluationPass calibration;
    private boolean isClosed;

    /** {@code layerNames} are those that {@link #evaluate} reads. */
    OneDnnNetwork(Weights weights, List<String> layerNames) {
        super(weights.spec());
        OpenMp.Limit limit = OpenMp.limitToCurrentThread();
        try (limit) {
            parameters = new ParameterStore(weights.spec(), arena);
            evaluation = new EvaluationPass(weights.spec(), layerNames, parameters);
        } catch (RuntimeException e) {
            arena.close();
            throw e;
        }
        setWeights(weights);
    }

    void evaluate(int imageCount, IntFunction<RgbImage> images, InferenceSession.Sink sink) {
        checkOpen();
        evaluation.run(imageCount, image -> List.of(images.apply(image)), sink);
    }

    @Override
    public float[][] predict(FrameBatch batch) {
        checkOpen();
        float[][] outputs = new float[batch.getSampleCount()][];
        evaluation.run(
                outputs.length,
                batch.toImages()::getSample,
                (image, layer, output) -> outputs[image] = output.values());
        return outputs;
    }

    @Override
    public float[][] forward(FrameBatch batch) {
        checkOpen();
        if (training == null || training.getBatchCapacity() < batch.getSampleCount()) {
            releaseTrainingPass();
            training = new TrainingPass(getSpec(), parameters, batch.getSampleCount());
        }
        evaluation.invalidateWeights();
        return training.forward(batch.toImages());
    }

    @Override
    public void backward(float[][] outputGradients, boolean centersDenseInputs) {
        getTrainingPass().backward(outputGradients, centersDenseInputs);
    }

    @Override
    public int countLiveUnits() {
        return training == null || getSpec().findHiddenDenseLayer().isEmpty()
                ? 0
                : countPositiveColumns(training.getHead().getOutputs(0));
    }

    @Override
    public Calibration startCalibration(Layer batchNormLayer) {
        checkOpen();
        releaseCalibrationPass();
        EvaluationPass pass = new EvaluationPass(getSpec(), batchNormLayer.inputs(), parameters);
        calibration = pass;
        Shape shape = getSpec().getShape(batchNormLayer.name());
        return new Calibration() {
            private double[] moments = new double[2 * shape.channels()];
            private long totalImageCount;

            @Override
            public void add(int imageCount, IntFunction<RgbImage> images) {
                if (!pass.equals(calibration)) {
                    throw new IllegalStateException("The calibration of " + batchNormLayer.name() + " has ended");
                }
                for (double[] imageMoments : pass.computeMoments(imageCount, images)) {
                    moments = ElementwiseKernel.sum(moments, imageMoments);
                }
                totalImageCount += imageCount;
            }

            @Override
            public void finish() {
                checkOpen();
                releaseCalibrationPass();
                BatchNormTransform.Statistics statistics =
                        BatchNormTransform.Statistics.ofMoments(moments, (double) totalImageCount * shape.getArea());
                FloatBuffer means =
                        parameters.get(batchNormLayer, BatchNorm.MEAN).values().getBuffer();
                FloatBuffer variances = parameters
                        .get(batchNormLayer, BatchNorm.VARIANCE)
                        .values()
                        .getBuffer();
                for (int channel = 0; channel < shape.channels(); channel++) {
                    means.put(channel, (float) statistics.mean()[channel]);
                    variances.put(channel, (float) statistics.variance()[channel]);
                }
                evaluation.invalidateWeights();
            }
        };
    }

    @Override
    public void close() {
        isClosed = true;
        releaseTrainingPass();
        releaseCalibrationPass();
        evaluation.close();
        arena.close();
    }

    @Override
    protected FloatBuffer getValueBuffer(ModelSpec.Parameter parameter) {
        checkOpen();
        return parameters.get(parameter).values().getBuffer();
    }

    @Override
    protected FloatBuffer getGradientBuffer(ModelSpec.Parameter parameter) {
        checkOpen();
        return parameters.get(parameter).gradient().getBuffer();
    }

    @Override
    protected float[] toInternalOrder(ModelSpec.Parameter parameter, float[] values) {
        return parameters.toInternalOrder(parameter, values);
    }

    @Override
    protected float[] toCanonicalOrder(ModelSpec.Parameter parameter, float[] values) {
        return parameters.toCanonicalOrder(parameter, values);
    }

    @Override
    protected void correctDenseBias() {
        getTrainingPass().getHead().correctBias();
    }

    @Override
    protected void onWeightsChanged() {
        evaluation.invalidateWeights();
        if (training != null) {
            training.invalidateWeights();
        }
    }

    @Override
    protected void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The network is closed");
        }
    }

    private TrainingPass getTrainingPass() {
        if (training == null) {
            throw new IllegalStateException("forward() has not been called");
        }
        return training;
    }

    private void releaseCalibrationPass() {
        if (calibration != null) {
            calibration.close();
            calibration = null;
        }
    }

    private void releaseTrainingPass() {
        if (training != null) {
            training.close();
            training = null;
        }
    }
}
