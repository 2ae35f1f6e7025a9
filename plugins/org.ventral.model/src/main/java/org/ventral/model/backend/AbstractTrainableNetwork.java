package org.ventral.model.backend;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.ventral.model.spec.FloatStreams;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Weights;

/** Implements access to weights, and the saved state that all back ends share, over one pair of array accessors. */
public abstract class AbstractTrainableNetwork implements TrainableNetwork {
    private final ModelSpec spec;

    /** The arrays that a parameter has. Only a trainable one has more than its {@code VALUE}. */
    protected enum ArrayKind {
        VALUE,
        GRADIENT,
        FIRST_MOMENT,
        SECOND_MOMENT
    }

    protected AbstractTrainableNetwork(ModelSpec spec) {
        this.spec = spec;
    }

    /** Returns a copy, in the order of {@link Weights}. */
    protected abstract float[] readArray(ModelSpec.Parameter parameter, ArrayKind kind);

    protected abstract void writeArray(ModelSpec.Parameter parameter, ArrayKind kind, float[] values);

    protected abstract long getUpdateCount();

    protected abstract void setUpdateCount(long updateCount);

    /** Recomputes whatever is derived from the weights. */
    protected abstract void onWeightsChanged();

    @Override
    public final ModelSpec getSpec() {
        return spec;
    }

    @Override
    public final Weights getWeights() {
        return new Weights(
                spec,
                spec.getParameters().stream()
                        .map(parameter -> readArray(parameter, ArrayKind.VALUE))
                        .toList());
    }

    @Override
    public final void setWeights(Weights weights) {
        checkSpec(weights.spec());
        for (ModelSpec.Parameter parameter : spec.getParameters()) {
            writeArray(parameter, ArrayKind.VALUE, weights.arrays().get(parameter.index()));
        }
        onWeightsChanged();
    }

    @Override
    public final Weights getGradients() {
        return new Weights(
                spec,
                spec.getParameters().stream()
                        .map(parameter -> parameter.spec().isTrainable()
                                ? readArray(parameter, ArrayKind.GRADIENT)
                                : new float[parameter.spec().getSize()])
                        .toList());
    }

    @Override
    public final void saveState(DataOutput out) throws IOException {
        getWeights().write(out);
        out.writeLong(getUpdateCount());
        for (ModelSpec.Parameter parameter : getTrainableParameters()) {
            FloatStreams.write(out, readArray(parameter, ArrayKind.FIRST_MOMENT));
            FloatStreams.write(out, readArray(parameter, ArrayKind.SECOND_MOMENT));
        }
    }

    @Override
    public final void loadState(DataInput in) throws IOException {
        setWeights(Weights.read(spec, in));
        setUpdateCount(in.readLong());
        for (ModelSpec.Parameter parameter : getTrainableParameters()) {
            float[] moment = new float[parameter.spec().getSize()];
            writeArray(parameter, ArrayKind.FIRST_MOMENT, FloatStreams.read(in, moment));
            writeArray(parameter, ArrayKind.SECOND_MOMENT, FloatStreams.read(in, moment));
        }
    }

    protected final List<ModelSpec.Parameter> getTrainableParameters() {
        return spec.getParameters().stream()
                .filter(parameter -> parameter.spec().isTrainable())
                .toList();
    }

    /** Whether {@code denseLearningRate} applies to {@code parameter}. */
    protected final boolean isHiddenDenseWeight(ModelSpec.Parameter parameter) {
        return parameter.spec().name().equals(ParameterSpec.WEIGHT)
                && spec.findHiddenDenseLayer().equals(Optional.of(parameter.layer()));
    }

    protected final void checkSpec(ModelSpec other) {
        if (!other.equals(spec)) {
            throw new IllegalArgumentException("Expected the spec " + spec + ", but got " + other);
        }
    }
}
