package org.ventral.backend.onednn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OpenMp;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Shape;

/** Holds both forms of Winograd's algorithm to oneDNN's direct convolution, whichever the cost model would choose. */
class WinogradConvolutionTest {
    private static final Shape INPUT = Shape.ofFeatureMaps(72, 13, 10);
    private static final int FILTER_COUNT = 12;
    private static final int GROUP_SIZE = 3;

    /** A {@code width} of 1 gives bands. */
    @ParameterizedTest
    @CsvSource({"6, 1, 0", "4, 1, 1", "2, 1, 2", "2, 2, 2", "4, 4, 1", "6, 3, 0", "5, 6, 1"})
    void outputsAndGradientsMatchDirectConvolution(int height, int width, int padding) {
        Window window = Window.ofSquare(3, 1, padding);
        Shape output = new Convolution(FILTER_COUNT, window, false).getOutputShape(List.of(INPUT));
        WinogradTiling tiling = WinogradTiling.create(output, height, width);
        try (var _ = OpenMp.limitToCurrentThread();
                NativeArena arena = new NativeArena()) {
            OneDnnEngine oneDnn = new OneDnnEngine(arena);
            WorkerBuffers buffers = new WorkerBuffers(arena);
            ConvolutionKernel.Epilogue epilogue = new ConvolutionKernel.Epilogue(
                    createNoise(FILTER_COUNT, 9, arena), new OneDnnEngine.PostOps(true, true));
            for (ConvolutionKernel.Problem problem : List.of(
                    new ConvolutionKernel.Problem(window, INPUT, output, GROUP_SIZE, null),
                    new ConvolutionKernel.Problem(window, INPUT, output, 1, epilogue))) {
                List<float[]> actual =
                        runConvolution(tiling.createConvolution(problem, arena, oneDnn), problem, buffers, arena);
                List<float[]> expected =
                        runConvolution(new DirectConvolution(problem, arena, oneDnn), problem, buffers, arena);

                for (int i = 0; i < expected.size(); i++) {
                    assertThat(actual.get(i)).as("result %d", i).containsExactly(expected.get(i), within(2e-3f));
                }
            }
        }
    }

    /** Runs a full group and then one image, as one lane. */
    private static List<float[]> runConvolution(
            ConvolutionKernel kernel, ConvolutionKernel.Problem problem, WorkerBuffers buffers, NativeArena arena) {
        NativeFloats weight = createNoise(9 * INPUT.channels() * FILTER_COUNT, 0, arena);
        NativeFloats weightGradient = createNoise(weight.getLength(), 1, arena);
        kernel.loadKernel(buffers, weight);
        List<float[]> results = new ArrayList<>();
        for (int imageCount : new int[] {problem.groupSize(), 1}) {
            NativeFloats[] inputs = {createNoise(imageCount * INPUT.getSize(), 2 + imageCount, arena)};
            NativeFloats output = createNoise(imageCount * problem.output().getSize(), 6, arena);
            kernel.forward(buffers, inputs, output, imageCount);
            results.add(output.toArray());
            if (problem.epilogue() == null) {
                NativeFloats[] inputGradients = {createNoise(inputs[0].getLength(), 7, arena)};
                StageKernel.Lane lane = new StageKernel.Lane(weightGradient, imageCount > 1, imageCount == 1);
                kernel.backward(
                        buffers,
                        inputs,
                        new StageKernel.Gradients(createNoise(output.getLength(), 8, arena), inputGradients, lane),
                        imageCount);
                results.add(inputGradients[0].toArray());
            }
        }
        results.add(weightGradient.toArray());
        return results;
    }

    private static NativeFloats createNoise(int count, int seed, NativeArena arena) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        return arena.allocateCopy(values);
    }
}
