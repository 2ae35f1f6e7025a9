package org.ventral.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.neuro.simulation.SimulatedRecordings;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;

/**
 * From PNG files to scores, on generated data of the size of Brain-Score's public V4 and IT set. No peer finishes this
 * in a practical time, so it is compared with a time budget.
 */
final class PublicSetBenchmark implements Benchmark {
    private static final int IMAGE_SIZE = 256;
    private static final int V4_NEUROID_COUNT = 88;
    private static final int NEUROID_COUNT = 256;
    private static final int REPETITION_COUNT = 46;
    private static final double BUDGET_SECONDS = 90;

    @Override
    public String name() {
        return "public-set";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int stimulusCount = context.isSmokeTest() ? 100 : 3200;
        Table images = createImages(context, stimulusCount);
        Table recordings = createRecordings(context, stimulusCount);

        BenchmarkContext.TimedResult model = context.runNode(new ModelReader(), Map.of());
        BenchmarkContext.TimedResult activations = context.runNode(
                new ActivationExtractor(),
                Map.of("cache", "never"),
                model.outputs().get(0),
                images);
        BenchmarkContext.TimedResult scores = context.runNode(
                new NeuralPredictivity(), Map.of(), activations.get(ActivationExtractor.ACTIVATIONS), recordings);

        context.printComparison(
                String.format(
                        Locale.ROOT,
                        "%,d images to scores, all layers, two regions (%.0f s of it scoring)",
                        stimulusCount,
                        scores.seconds()),
                "s",
                model.seconds() + activations.seconds() + scores.seconds(),
                "budget",
                BUDGET_SECONDS);
    }

    private static RgbImage createImage(int stimulus) {
        return GeneratedImage.of(1, stimulus).image();
    }

    private static Table createImages(BenchmarkContext context, int stimulusCount) throws IOException {
        return context.createTable(TableSpec.of(Columns.STIMULUS_ID, Columns.IMAGE), rows -> {
            for (int i = 0; i < stimulusCount; i++) {
                rows.addRow(
                        "" + i,
                        Picture.ofEncoded(Picture.of(createImage(i).resize(IMAGE_SIZE, IMAGE_SIZE))
                                .toPng()));
            }
        });
    }

    private static Table createRecordings(BenchmarkContext context, int stimulusCount) throws IOException {
        int neuroidsPerSimulation = SimulatedRecordings.NEUROIDS.size();
        List<double[][][]> simulations = IntStream.range(0, NEUROID_COUNT / neuroidsPerSimulation)
                .mapToObj(seed -> SimulatedRecordings.simulate(
                                seed, stimulusCount, PublicSetBenchmark::createImage, Progress.NONE)
                        .responses())
                .toList();
        Column[] neuroids = IntStream.range(0, NEUROID_COUNT)
                .mapToObj(j -> Column.ofDouble((j < V4_NEUROID_COUNT ? "V4:" : "IT:") + j))
                .toArray(Column[]::new);
        SplittableRandom noise = new SplittableRandom(1);
        return context.createTable(
                TableSpec.of(Columns.STIMULUS_ID, Columns.REPETITION).withColumns(neuroids), rows -> {
                    for (int i = 0; i < stimulusCount; i++) {
                        for (int repetition = 0; repetition < REPETITION_COUNT; repetition++) {
                            Object[] cells = new Object[2 + NEUROID_COUNT];
                            cells[0] = "" + i;
                            cells[1] = repetition;
                            for (int j = 0; j < NEUROID_COUNT; j++) {
                                double[][] trials = simulations.get(j / neuroidsPerSimulation)[i];
                                cells[2 + j] = trials[repetition % trials.length][j % neuroidsPerSimulation]
                                        + noise.nextGaussian();
                            }
                            rows.addRow(cells);
                        }
                    }
                });
    }
}
