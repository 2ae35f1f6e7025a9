package org.ventral.model.backend;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.ventral.core.Adam;
import org.ventral.core.ParallelExecutor;

/**
 * {@link Adam} with gradient clipping over all of a network's parameters. They are split into chunks that fit the L1
 * cache, so that a step reads and writes each value in memory once.
 */
final class AdamOptimizer {
    private static final int CHUNK_SIZE = 2048;
    private static final int CHUNKS_PER_TASK = 16;

    private final List<Chunk> chunks = new ArrayList<>();
    private final Scratch[] scratchByWorker = new Scratch[ParallelExecutor.getThreadCount()];
    private long updateCount;

    /** A trainable parameter array; {@code index} is its index in the spec. */
    record Variable(int index, FloatBuffer values, FloatBuffer gradient, boolean usesDenseRate) {}

    private record Chunk(Variable variable, int offset, int size, Adam adam) {}

    private record Scratch(float[] values, float[] gradient) {}

    AdamOptimizer(List<Variable> variables) {
        for (Variable variable : variables) {
            for (int offset = 0; offset < variable.values.limit(); offset += CHUNK_SIZE) {
                int size = Math.min(CHUNK_SIZE, variable.values.limit() - offset);
                chunks.add(new Chunk(variable, offset, size, new Adam(size)));
            }
        }
        Arrays.setAll(scratchByWorker, i -> new Scratch(new float[CHUNK_SIZE], new float[CHUNK_SIZE]));
    }

    /** See {@link TrainableNetwork#applyGradients}. */
    double applyGradients(double learningRate, double denseLearningRate, double maxGradientNorm) {
        double gradientNorm = computeGradientNorm();
        if (!Double.isFinite(gradientNorm)) {
            return gradientNorm;
        }
        updateCount++;
        float gradientScale = (float) Math.min(1, maxGradientNorm / (gradientNorm + 1e-6));
        double rateCorrection = Adam.getRateCorrection(updateCount);
        float epsilon = (float) (Adam.EPSILON * Adam.getEpsilonCorrection(updateCount));
        forEachTask((scratch, task) -> {
            for (Chunk chunk : getChunks(task)) {
                Variable variable = chunk.variable;
                variable.gradient.get(chunk.offset, scratch.gradient, 0, chunk.size);
                variable.values.get(chunk.offset, scratch.values, 0, chunk.size);
                float stepSize = (float) (rateCorrection * (variable.usesDenseRate ? denseLearningRate : learningRate));
                chunk.adam.update(scratch.values, scratch.gradient, gradientScale, stepSize, epsilon);
                variable.values.put(chunk.offset, scratch.values, 0, chunk.size);
            }
        });
        return gradientNorm;
    }

    long getUpdateCount() {
        return updateCount;
    }

    void setUpdateCount(long updateCount) {
        this.updateCount = updateCount;
    }

    /** Writable views that together hold one moment of the variable {@code index}. */
    List<FloatBuffer> getMomentChunks(int index, Function<Adam, float[]> moment) {
        return chunks.stream()
                .filter(chunk -> chunk.variable.index == index)
                .map(chunk -> FloatBuffer.wrap(moment.apply(chunk.adam)))
                .toList();
    }

    private double computeGradientNorm() {
        double[] sums = new double[getTaskCount()];
        forEachTask((scratch, task) -> {
            float[] squares = scratch.values;
            Arrays.fill(squares, 0);
            for (Chunk chunk : getChunks(task)) {
                chunk.variable.gradient.get(chunk.offset, scratch.gradient, 0, chunk.size);
                addSquares(scratch.gradient, squares, chunk.size);
            }
            double sum = 0;
            for (float square : squares) {
                sum += square;
            }
            sums[task] = sum;
        });
        return Math.sqrt(Arrays.stream(sums).sum());
    }

    private void forEachTask(ObjIntConsumer<Scratch> action) {
        ParallelExecutor.runWorkers(
                getTaskCount(),
                scratchByWorker.length,
                (workerIndex, tasks) -> tasks.accept(task -> action.accept(scratchByWorker[workerIndex], task)));
    }

    private int getTaskCount() {
        return (chunks.size() + CHUNKS_PER_TASK - 1) / CHUNKS_PER_TASK;
    }

    private List<Chunk> getChunks(int task) {
        return chunks.subList(task * CHUNKS_PER_TASK, Math.min(chunks.size(), (task + 1) * CHUNKS_PER_TASK));
    }

    private static void addSquares(float[] values, float[] squares, int count) {
        for (int i = 0; i < count; i++) {
            squares[i] += values[i] * values[i];
        }
    }
}
