package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.split.Split;

/**
 * A layer's linear kernel K = XX', where X has a row for each stimulus. A wide layer is stored as K and a narrow one as
 * X, in float64 on a matrix engine. Every fit centres on its own training stimuli, so the origin of X does not matter.
 */
public abstract sealed class LinearKernel implements AutoCloseable permits DualKernel, PrimalKernel {
    /** The number of matrices of the kernel's size that one factorisation holds at its peak. */
    static final int FACTORIZATION_MATRIX_COUNT = 3;

    /** Variance below this fraction of the trace is rounding error. */
    private static final double RELATIVE_TOLERANCE = 1e-13;

    /** Owns {@link #values}. */
    final MatrixScope scope;

    /** K or X. */
    final MatrixHandle values;

    private final double trace;

    LinearKernel(MatrixScope scope, MatrixHandle values, double trace) {
        this.scope = scope;
        this.values = values;
        this.trace = trace;
    }

    /** Takes the form that is faster for the shape of {@code features}. */
    public static LinearKernel of(FeatureSource features, MatrixEngine engine, Progress progress) {
        return features.getFeatureCount() < 0.6 * features.getStimulusCount()
                ? ofFeatures(features, engine)
                : ofGram(features, engine, progress);
    }

    public static LinearKernel ofFeatures(FeatureSource features, MatrixEngine engine) {
        checkMemoryLimit(features, features.getFeatureCount(), engine);
        MatrixScope scope = new MatrixScope(engine);
        MatrixHandle values = scope.allocate(features.getStimulusCount(), features.getFeatureCount(), FLOAT64);
        features.uploadShiftedBlock(values, 0);
        return new PrimalKernel(scope, values);
    }

    public static LinearKernel ofGram(FeatureSource features, MatrixEngine engine, Progress progress) {
        checkMemoryLimit(features, features.getStimulusCount(), engine);
        MatrixScope scope = new MatrixScope(engine);
        return new DualKernel(scope, features.computeGram(scope, progress));
    }

    public final int getStimulusCount() {
        return values.getRowCount();
    }

    /** The kernel of some of the stimuli, in the given order, which the caller must close. */
    public abstract LinearKernel select(int[] indices);

    @Override
    public final void close() {
        scope.close();
    }

    /** The variance along one direction below which it is rounding error. */
    final double getNoiseFloor() {
        return RELATIVE_TOLERANCE * trace;
    }

    final long getByteCount() {
        return (long) Double.BYTES * values.getRowCount() * values.getColumnCount();
    }

    /** Allocates the equations in {@code splitScope}. */
    abstract NormalEquations createEquations(Split split, MatrixScope splitScope);

    /** @param subject of the message, in the plural */
    static void checkMemoryLimit(double byteCount, MatrixEngine engine, String subject, String remedy) {
        if (byteCount > engine.getMemoryLimit()) {
            throw new InputException(subject + " need " + HeapLimit.formatMegabytes(byteCount) + " of memory, and the "
                    + engine.getDeviceName() + " back end may use "
                    + HeapLimit.formatMegabytes((double) engine.getMemoryLimit())
                    + ". " + remedy + ", or use a machine with more memory.");
        }
    }

    private static void checkMemoryLimit(FeatureSource features, int columnCount, MatrixEngine engine) {
        checkMemoryLimit(
                (1.0 + FACTORIZATION_MATRIX_COUNT) * Double.BYTES * features.getStimulusCount() * columnCount,
                engine,
                features.getStimulusCount() + " stimuli of " + features.getFeatureCount() + " features",
                "Use fewer stimuli");
    }
}
