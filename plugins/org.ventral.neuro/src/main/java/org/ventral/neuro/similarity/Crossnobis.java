package org.ventral.neuro.similarity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.recordings.Trial;

/**
 * The cross-validated squared Mahalanobis distance (Walther et al., 2016), with each repetition as a fold. Only patterns
 * of different folds are multiplied, so noise adds no bias and an estimate can be negative.
 */
public final class Crossnobis {
    /** Keeps the covariance positive definite if the estimated shrinkage is 0. */
    private static final double MIN_SHRINKAGE = 1e-9;

    /** How the noise covariance between neuroids is estimated from the trials' residuals. */
    public enum NoiseCovariance {
        /** The sample covariance, shrunk towards its diagonal (Schäfer and Strimmer, 2005). */
        SHRINKAGE,
        DIAGONAL,
        IDENTITY
    }

    /** The mean pattern of one stimulus in one fold. */
    private record FoldPattern(int stimulus, int fold, double[] responses) {}

    private Crossnobis() {}

    /** @param trials for each stimulus, trials of at least two repetitions, without missing responses */
    public static Rdm computeRdm(List<List<Trial>> trials, NoiseCovariance noise) {
        int neuroidCount = trials.get(0).get(0).responses().length;
        int[] neuroids = IntStream.range(0, neuroidCount).toArray();
        List<FoldPattern> patterns = averageFolds(trials, neuroids);
        Matrix centered =
                Matrix.of(patterns.stream().map(FoldPattern::responses).toArray(double[][]::new));
        centered.addToRows(-1, centered.computeMeanRow());
        Matrix weighted = noise == NoiseCovariance.IDENTITY
                ? centered
                : applyPrecision(centered, computeResiduals(trials, neuroids), trials.size(), noise);

        // The products of all pairs of folds, minus those of a fold with itself.
        int stimulusCount = trials.size();
        Matrix kernel = sumByStimulus(centered, patterns, stimulusCount, -1)
                .multiply(sumByStimulus(weighted, patterns, stimulusCount, -1).transpose());
        BitSet[] folds = new BitSet[stimulusCount];
        Arrays.setAll(folds, stimulus -> new BitSet());
        patterns.forEach(pattern -> folds[pattern.stimulus].set(pattern.fold));
        for (int fold : patterns.stream().mapToInt(FoldPattern::fold).distinct().toArray()) {
            kernel.addProduct(
                    -1,
                    sumByStimulus(centered, patterns, stimulusCount, fold),
                    sumByStimulus(weighted, patterns, stimulusCount, fold).transpose());
        }
        double[] diagonal = new double[stimulusCount];
        Arrays.setAll(diagonal, i -> kernel.get(i, i) / countFoldPairs(folds[i], folds[i]));
        return Rdm.ofKernel(
                diagonal,
                i -> IntStream.range(0, i)
                        .mapToDouble(j -> kernel.get(i, j) / countFoldPairs(folds[i], folds[j]))
                        .toArray(),
                neuroidCount);
    }

    private static List<FoldPattern> averageFolds(List<List<Trial>> trials, int[] neuroids) {
        List<Integer> repetitions = trials.stream()
                .flatMap(List::stream)
                .map(Trial::repetition)
                .distinct()
                .toList();
        List<FoldPattern> patterns = new ArrayList<>();
        for (int stimulus = 0; stimulus < trials.size(); stimulus++) {
            Map<Integer, List<Trial>> byFold = new TreeMap<>();
            for (Trial trial : trials.get(stimulus)) {
                byFold.computeIfAbsent(repetitions.indexOf(trial.repetition()), fold -> new ArrayList<>())
                        .add(trial);
            }
            for (Map.Entry<Integer, List<Trial>> fold : byFold.entrySet()) {
                patterns.add(new FoldPattern(stimulus, fold.getKey(), Trial.computeMean(fold.getValue(), neuroids)));
            }
        }
        return patterns;
    }

    /** Stimuli x neuroids: the sum of the {@code rows} of {@code fold}, or of all folds if it is negative. */
    private static Matrix sumByStimulus(Matrix rows, List<FoldPattern> patterns, int stimulusCount, int fold) {
        Matrix sums = Matrix.zeros(stimulusCount, rows.getColumnCount());
        for (int row = 0; row < patterns.size(); row++) {
            if (fold < 0 || patterns.get(row).fold == fold) {
                sums.sliceRow(patterns.get(row).stimulus).add(1, rows.sliceRow(row));
            }
        }
        return sums;
    }

    private static int countFoldPairs(BitSet first, BitSet second) {
        BitSet shared = (BitSet) first.clone();
        shared.and(second);
        return first.cardinality() * second.cardinality() - shared.cardinality();
    }

    /** Trials x neuroids: each response minus the mean for its stimulus. */
    private static double[][] computeResiduals(List<List<Trial>> trials, int[] neuroids) {
        return trials.stream()
                .flatMap(stimulusTrials -> {
                    double[] mean = Trial.computeMean(stimulusTrials, neuroids);
                    return stimulusTrials.stream()
                            .map(trial -> IntStream.of(neuroids)
                                    .mapToDouble(j -> trial.responses()[j] - mean[j])
                                    .toArray());
                })
                .toArray(double[][]::new);
    }

    /** Multiplies each of {@code patterns} by the inverse of the noise covariance. */
    private static Matrix applyPrecision(
            Matrix patterns, double[][] residuals, int stimulusCount, NoiseCovariance noise) {
        int degreesOfFreedom = residuals.length - stimulusCount;
        double[] scales = new double[patterns.getColumnCount()];
        for (double[] residual : residuals) {
            Arrays.setAll(scales, j -> scales[j] + residual[j] * residual[j] / degreesOfFreedom);
        }
        Matrix columns = patterns.transpose();
        if (IntStream.range(0, scales.length)
                .anyMatch(j -> scales[j] <= 1e-24 * columns.sliceRow(j).dot(columns.sliceRow(j)))) {
            throw new InputException("A neuroid has the same response in every repetition of each stimulus, so its"
                    + " noise variance is 0. Exclude it, or set noise to identity.");
        }
        Arrays.setAll(scales, j -> 1 / Math.sqrt(scales[j]));
        Matrix weighted = scaleColumns(patterns.copy(), scales);
        if (noise == NoiseCovariance.SHRINKAGE && scales.length > 1) {
            HeapLimit.checkAllocation(
                    "The noise covariance of " + scales.length + " neuroids needs",
                    2.0 * Double.BYTES * scales.length * scales.length,
                    1,
                    "set noise to diagonal");
            Matrix standardized = scaleColumns(Matrix.of(residuals), scales);
            Matrix correlation = standardized.transpose().computeGram().scale(1.0 / degreesOfFreedom);
            double shrinkage = estimateShrinkage(standardized, correlation, degreesOfFreedom);
            weighted = SymmetricSolver.solve(correlation.scale(1 - shrinkage), shrinkage, weighted.transpose())
                    .transpose()
                    .copy();
        }
        return scaleColumns(weighted, scales);
    }

    /** The sampling variance of the off-diagonal correlations over their sum of squares, at most 1. */
    private static double estimateShrinkage(Matrix standardized, Matrix correlation, int degreesOfFreedom) {
        double squaredProducts = 0;
        for (int trial = 0; trial < standardized.getRowCount(); trial++) {
            double squares = 0;
            for (double value : standardized.getRow(trial)) {
                squares += value * value;
                squaredProducts -= value * value * value * value;
            }
            squaredProducts += squares * squares;
        }
        double squaredCorrelations = correlation.dot(correlation) - correlation.getRowCount();
        double variance = (squaredProducts / degreesOfFreedom - squaredCorrelations)
                * standardized.getRowCount()
                / degreesOfFreedom
                / degreesOfFreedom;
        return variance < squaredCorrelations ? Math.max(MIN_SHRINKAGE, variance / squaredCorrelations) : 1;
    }

    private static Matrix scaleColumns(Matrix matrix, double[] scales) {
        for (int j = 0; j < scales.length; j++) {
            matrix.transpose().sliceRow(j).scale(scales[j]);
        }
        return matrix;
    }
}
