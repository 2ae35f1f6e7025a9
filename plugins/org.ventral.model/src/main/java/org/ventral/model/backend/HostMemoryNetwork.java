package org.ventral.model.backend;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Adam;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/** A network whose parameters are in main memory, where {@link AdamOptimizer} updates them in place. */
public abstract class HostMemoryNetwork extends AbstractTrainableNetwork {
    private @Nullable AdamOptimizer optimizer;

    protected HostMemoryNetwork(ModelSpec spec) {
        super(spec);
    }

    /** A view of the live values, in the back end's own order. Throws if the network is closed. */
    protected abstract FloatBuffer getValueBuffer(ModelSpec.Parameter parameter);

    /** A view of the live gradient, in the same order. */
    protected abstract FloatBuffer getGradientBuffer(ModelSpec.Parameter parameter);

    /** Completes a centred update. Called after each step, before {@link #onWeightsChanged}. */
    protected abstract void correctDenseBias();

    /** Converts from the order of {@link Weights} to the back end's own. */
    protected float[] toInternalOrder(ModelSpec.Parameter parameter, float[] values) {
        return values;
    }

    protected float[] toCanonicalOrder(ModelSpec.Parameter parameter, float[] values) {
        return values;
    }

    @Override
    public final double applyGradients(double learningRate, double denseLearningRate, double maxGradientNorm) {
        checkOpen();
        double gradientNorm = getOptimizer().applyGradients(learningRate, denseLearningRate, maxGradientNorm);
        if (Double.isFinite(gradientNorm)) {
            correctDenseBias();
            onWeightsChanged();
        }
        return gradientNorm;
    }

    /** Throws if the network is closed: freed native memory would crash the host instead. */
    protected abstract void checkOpen();

    @Override
    public final void copyWeightsFrom(TrainableNetwork source) {
        if (source instanceof HostMemoryNetwork other && other.getClass() == getClass()) {
            checkSpec(other.getSpec());
            for (ModelSpec.Parameter parameter : getSpec().getParameters()) {
                getValueBuffer(parameter)
                        .put(
                                0,
                                other.getValueBuffer(parameter),
                                0,
                                parameter.spec().getSize());
            }
            onWeightsChanged();
        } else {
            super.copyWeightsFrom(source);
        }
    }

    @Override
    protected final float[] readArray(ModelSpec.Parameter parameter, ArrayKind kind) {
        float[] values = new float[parameter.spec().getSize()];
        int offset = 0;
        for (FloatBuffer chunk : getChunks(parameter, kind)) {
            chunk.get(0, values, offset, chunk.limit());
            offset += chunk.limit();
        }
        return toCanonicalOrder(parameter, values);
    }

    @Override
    protected final void writeArray(ModelSpec.Parameter parameter, ArrayKind kind, float[] values) {
        float[] internalValues = toInternalOrder(parameter, values);
        int offset = 0;
        for (FloatBuffer chunk : getChunks(parameter, kind)) {
            chunk.put(0, internalValues, offset, chunk.limit());
            offset += chunk.limit();
        }
    }

    @Override
    protected final long getUpdateCount() {
        return getOptimizer().getUpdateCount();
    }

    @Override
    protected final void setUpdateCount(long updateCount) {
        getOptimizer().setUpdateCount(updateCount);
    }

    /** The number of columns of {@code rows} that hold a positive value. */
    protected static int countPositiveColumns(float[][] rows) {
        return (int) IntStream.range(0, rows.length == 0 ? 0 : rows[0].length)
                .filter(column -> Stream.of(rows).anyMatch(row -> row[column] > 0))
                .count();
    }

    private List<FloatBuffer> getChunks(ModelSpec.Parameter parameter, ArrayKind kind) {
        return switch (kind) {
            case VALUE -> List.of(getValueBuffer(parameter));
            case GRADIENT -> List.of(getGradientBuffer(parameter));
            case FIRST_MOMENT -> getOptimizer().getMomentChunks(parameter.index(), Adam::firstMoment);
            case SECOND_MOMENT -> getOptimizer().getMomentChunks(parameter.index(), Adam::secondMoment);
        };
    }

    /** Created on first use, so that a network that only predicts allocates no moments. */
    private AdamOptimizer getOptimizer() {
        if (optimizer == null) {
            optimizer = new AdamOptimizer(getTrainableParameters().stream()
                    .map(parameter -> new AdamOptimizer.Variable(
                            parameter.index(),
                            getValueBuffer(parameter),
                            getGradientBuffer(parameter),
                            isHiddenDenseWeight(parameter)))
                    .toList());
        }
        return optimizer;
    }
}
