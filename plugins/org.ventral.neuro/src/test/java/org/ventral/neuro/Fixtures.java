package org.ventral.neuro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.neuro.linear.CpuEngine;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.regression.LinearKernel;
import org.ventral.neuro.regression.Regression;
import org.ventral.neuro.score.EvaluationPlan;
import org.ventral.neuro.score.NoiseCeiling;
import org.ventral.neuro.score.Predictivity;
import org.ventral.neuro.score.RegionBenchmark;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.SplitDesign;

/** Runs the regressions on matrices in memory. */
public final class Fixtures {
    /** Shared by all tests, and deleted when they end. */
    public static final VectorStore STORE = createStore();

    /** The two forms of a {@link LinearKernel}. */
    public enum KernelForm {
        PRIMAL,
        DUAL;

        public LinearKernel createKernel(Matrix features, MatrixEngine engine) {
            return this == PRIMAL
                    ? LinearKernel.ofFeatures(FeatureSource.of(features), engine)
                    : LinearKernel.ofGram(FeatureSource.of(features), engine, Progress.NONE);
        }
    }

    /** @param predicted test stimuli by neuroids */
    public record FitResult(Matrix predicted, Regression.Fit fit) {}

    private Fixtures() {}

    public static FitResult fitSplit(
            Regression regression, KernelForm form, Matrix features, Matrix responses, Split split) {
        return fitSplit(
                regression,
                form,
                features,
                responses,
                split,
                CopyGroups.none(responses.getRowCount()),
                responses.getColumnCount());
    }

    /** Also checks that the regression closes every matrix. */
    public static FitResult fitSplit(
            Regression regression,
            KernelForm form,
            Matrix features,
            Matrix responses,
            Split split,
            CopyGroups copies,
            long regionTargetCount) {
        Matrix predicted = Matrix.zeros(split.test().length, responses.getColumnCount());
        var task = new Regression.Task(
                FeatureSource.of(responses),
                split,
                copies,
                regionTargetCount,
                false,
                (first, block) ->
                        predicted.sliceColumns(first, first + block[0].length).add(1, Matrix.of(block)));
        try (CpuEngine engine = new CpuEngine()) {
            Regression.Fit fit;
            try (LinearKernel kernel = form.createKernel(features, engine)) {
                fit = regression.fit(kernel, List.of(task), Progress.NONE).getFirst();
            }
            assertThat(engine.getOpenMatrixCount()).isZero();
            return new FitResult(predicted, fit);
        }
    }

    public static RegionBenchmark.Result scoreRegion(
            Regression regression, KernelForm form, Matrix features, RegionResponses region, SplitDesign design) {
        try (CpuEngine engine = new CpuEngine()) {
            var benchmark = new RegionBenchmark(region, EvaluationPlan.of(design, false), 1, STORE);
            return new Predictivity(List.of(benchmark), regression)
                    .scoreLayer(form.createKernel(features, engine), Progress.NONE)
                    .getFirst();
        }
    }

    /** A region with one trial of each stimulus. */
    public static RegionResponses createRegion(Matrix responses) {
        return new RegionResponses(
                RegionKey.of("V4"),
                IntStream.range(0, responses.getRowCount()).toArray(),
                List.of(),
                FeatureSource.of(responses),
                new NoiseCeiling(NoiseCeiling.Estimator.NONE, List.of()),
                Map.of());
    }

    public static List<List<StoredTrial>> storeTrials(List<List<Trial>> trials) {
        return trials.stream()
                .map(stimulusTrials -> stimulusTrials.stream()
                        .map(trial -> new StoredTrial(trial.repetition(), List.of(STORE.add(trial.responses()))))
                        .toList())
                .toList();
    }

    public static Matrix sampleGaussian(int rowCount, int columnCount, Random random) {
        return Matrix.of(Stream.generate(() -> IntStream.range(0, columnCount)
                        .mapToDouble(_ -> random.nextGaussian())
                        .toArray())
                .limit(rowCount)
                .toArray(double[][]::new));
    }

    private static VectorStore createStore() {
        try {
            Path directory = Files.createTempDirectory("vectors");
            directory.toFile().deleteOnExit();
            directory.resolve("vectors").toFile().deleteOnExit();
            return new VectorStore(directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
