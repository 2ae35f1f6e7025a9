package org.ventral.backend.onednn;

import java.util.Arrays;
import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;

/**
 * A dense layer. Its weight, by input and unit, is split along the inputs into tiles that fit one core's cache. Each
 * tile is a task.
 */
final class DenseKernel {
    /**
     * Rows are multiplied in blocks of this size. Products of one shape round identically, so a row's result does not
     * depend on the batch size.
     */
    private static final int ROW_BLOCK_SIZE = 6;

    private static final int TILE_SIZE = 56 * 1024;
    private static final int MIN_TILE_INPUT_COUNT = 256;

    private final ParameterStore.Entry weight;
    private final ParameterStore.Entry bias;

    private final int inputCount;

    private final int unitCount;
    private final int tileInputCount;
    private final int tileCount;

    /** Buffers for one batch: the inputs, each tile's partial outputs, and the output gradients. */
    final class Batch {
        private final int rowCapacity;
        private final NativeFloats inputs;
        private final NativeFloats partialOutputs;
        private final NativeFloats outputGradients;
        private final NativeFloats centeredGradients;
        private final NativeFloats meanWeights;
        private final NativeFloats meanInput;

        /** The weight times the latest batch's mean input, at the time of the forward pass. */
        private final float[] meanProduct = new float[unitCount];

        Batch(int capacity, NativeArena arena) {
            rowCapacity = (capacity + ROW_BLOCK_SIZE - 1) / ROW_BLOCK_SIZE * ROW_BLOCK_SIZE;
            inputs = arena.allocateFloats((long) rowCapacity * inputCount);
            partialOutputs = arena.allocateFloats((long) tileCount * rowCapacity * unitCount);
            outputGradients = arena.allocateFloats((long) rowCapacity * unitCount);
            centeredGradients = arena.allocateFloats((long) rowCapacity * unitCount);
            meanWeights = arena.allocateFloats(rowCapacity);
            meanInput = arena.allocateFloats(inputCount);
        }

        /** The inputs by row. After {@link #backward} it holds their gradients. */
        NativeFloats getInputs() {
            return inputs;
        }

        NativeFloats getInput(int row) {
            return inputs.slice(row * inputCount, inputCount);
        }

        float[][] forward(int rowCount, WorkerGroup workers) {
            workers.forEach(tileCount, (buffers, tile) -> {
                for (int row = 0; row < rowCount; row += ROW_BLOCK_SIZE) {
                    partialOutputs
                            .asMatrix((tile * rowCapacity + row) * unitCount, ROW_BLOCK_SIZE, unitCount)
                            .setProduct(getInputTile(tile, row, ROW_BLOCK_SIZE), getWeightTile(weight.values(), tile));
                }
            });
            float[] biases = bias.values().toArray();
            float[][] outputs = new float[rowCount][];
            Arrays.fill(meanProduct, 0);
            for (int row = 0; row < rowCount; row++) {
                outputs[row] = sumPartialOutputs(row);
                addScaled(outputs[row], 1f / rowCount, meanProduct);
                addScaled(biases, 1, outputs[row]);
            }
            return outputs;
        }

        /** If {@code centersInputs}, the weight gets the gradient that it would have for inputs of zero mean. */
        void backward(float[][] gradients, boolean centersInputs, WorkerGroup workers) {
            int rowCount = gradients.length;
            float[] biasGradient = new float[unitCount];
            for (int row = 0; row < rowCount; row++) {
                outputGradients.write(row * unitCount, gradients[row], unitCount);
                addScaled(gradients[row], 1, biasGradient);
            }
            bias.gradient().set(biasGradient);
            for (int row = 0; row < rowCount; row++) {
                float[] delta = gradients[row].clone();
                addScaled(biasGradient, centersInputs ? -1f / rowCount : 0, delta);
                centeredGradients.write(row * unitCount, delta, unitCount);
            }
            meanWeights.fill(1f / rowCount);
            workers.forEach(tileCount, (buffers, tile) -> {
                MatrixView inputTile = getInputTile(tile, 0, rowCount);
                getWeightTile(weight.gradient(), tile)
                        .setProduct(inputTile.transpose(), centeredGradients.asMatrix(0, rowCount, unitCount));
                if (centersInputs) {
                    getMeanInputTile(tile).setProduct(meanWeights.asMatrix(0, 1, rowCount), inputTile);
                }
                inputTile.setProduct(
                        outputGradients.asMatrix(0, rowCount, unitCount),
                        getWeightTile(weight.values(), tile).transpose());
            });
        }

        /**
         * After a centred backward pass and an optimiser step, subtracts (change of the weight) times the mean input
         * from the bias.
         */
        void correctBias(WorkerGroup workers) {
            workers.forEach(
                    tileCount,
                    (buffers, tile) -> partialOutputs
                            .asMatrix(tile * rowCapacity * unitCount, 1, unitCount)
                            .setProduct(getMeanInputTile(tile), getWeightTile(weight.values(), tile)));
            float[] meanOutputChange = sumPartialOutputs(0);
            addScaled(meanProduct, -1, meanOutputChange);
            float[] biases = bias.values().toArray();
            addScaled(meanOutputChange, -1, biases);
            bias.values().set(biases);
        }

        private float[] sumPartialOutputs(int row) {
            float[] sum = new float[unitCount];
            float[] partialOutput = new float[unitCount];
            for (int tile = 0; tile < tileCount; tile++) {
                partialOutputs.read((tile * rowCapacity + row) * unitCount, partialOutput, unitCount);
                addScaled(partialOutput, 1, sum);
            }
            return sum;
        }

        private MatrixView getMeanInputTile(int tile) {
            return meanInput.asMatrix(tile * tileInputCount, 1, getTileWidth(tile));
        }

        private MatrixView getInputTile(int tile, int firstRow, int rowCount) {
            return inputs.asMatrix(
                    firstRow * inputCount + tile * tileInputCount, rowCount, getTileWidth(tile), inputCount);
        }
    }

    DenseKernel(ParameterStore.Entry weight, ParameterStore.Entry bias) {
        this.weight = weight;
        this.bias = bias;
        unitCount = bias.values().getLength();
        inputCount = weight.values().getLength() / unitCount;
        tileInputCount = Math.max(MIN_TILE_INPUT_COUNT, TILE_SIZE / unitCount);
        tileCount = (inputCount + tileInputCount - 1) / tileInputCount;
    }

    private MatrixView getWeightTile(NativeFloats array, int tile) {
        return array.asMatrix(tile * tileInputCount * unitCount, getTileWidth(tile), unitCount);
    }

    private int getTileWidth(int tile) {
        return Math.min(tileInputCount, inputCount - tile * tileInputCount);
    }

    private static void addScaled(float[] values, float factor, float[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * values[i];
        }
    }
}
