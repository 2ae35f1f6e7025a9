package org.ventral.neuro.graph;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;

/**
 * Classifies the test stimuli from responses, by linear discriminant analysis of the training stimuli with covariance
 * shrinkage. A stimulus whose label is empty or unique is excluded.
 */
public final class LdaClassifier {
    /** The ridge on the within-class covariance, as a fraction of the mean variance. */
    private static final double SHRINKAGE = 0.1;

    private final List<String> labels;
    private final List<String> singletons;
    private final int[] trainingIndices;
    private final int[] testIndices;
    private final List<String> classes;
    private final int[] classSizes;

    /** @param labels one for each of the regions' stimuli */
    public LdaClassifier(RegionDataset regions, List<String> labels) {
        this.labels = labels;
        Map<String, Long> labelCounts = countLabels(IntStream.range(0, labels.size()));
        labelCounts.remove("");
        singletons = labelCounts.entrySet().stream()
                .filter(entry -> entry.getValue() == 1)
                .map(Map.Entry::getKey)
                .toList();
        singletons.forEach(labelCounts::remove);
        trainingIndices = IntStream.range(0, regions.getTrainingCount())
                .filter(s -> labelCounts.containsKey(labels.get(s)))
                .toArray();
        testIndices = IntStream.range(regions.getTrainingCount(), labels.size())
                .filter(s -> labelCounts.containsKey(labels.get(s)))
                .toArray();
        Map<String, Long> trainingCounts = countLabels(IntStream.of(trainingIndices));
        classes = List.copyOf(trainingCounts.keySet());
        classSizes = trainingCounts.values().stream().mapToInt(Long::intValue).toArray();
    }

    /** The classes with one member. */
    public List<String> getSingletons() {
        return singletons;
    }

    /** Whether there are two classes to learn and a stimulus to test. If not, every accuracy is NaN. */
    public boolean canEvaluate() {
        return classes.size() > 1 && testIndices.length > 0;
    }

    /** The number of stimuli over which an accuracy is computed. */
    public int getTestCount() {
        return testIndices.length;
    }

    /** The accuracy of always predicting the majority class of the training stimuli. */
    double computeMajorityAccuracy() {
        return computeAccuracy(Matrix.zeros(labels.size(), 1));
    }

    /** @param responses a row for each stimulus */
    double computeAccuracy(Matrix responses) {
        if (!canEvaluate()) {
            return Double.NaN;
        }
        Matrix trainingResponses = responses.selectRows(trainingIndices);
        double variance = trainingResponses.dot(trainingResponses)
                / ((double) trainingResponses.getRowCount() * trainingResponses.getColumnCount());
        Matrix means = Matrix.zeros(classes.size(), trainingResponses.getColumnCount());
        for (int i = 0; i < trainingIndices.length; i++) {
            means.sliceRow(getClassIndex(trainingIndices[i]))
                    .add(1.0 / classSizes[getClassIndex(trainingIndices[i])], trainingResponses.sliceRow(i));
        }
        for (int i = 0; i < trainingIndices.length; i++) {
            trainingResponses.sliceRow(i).add(-1, means.sliceRow(getClassIndex(trainingIndices[i])));
        }
        Matrix withinClassCovariance =
                trainingResponses.transpose().computeGram().scale(1.0 / trainingIndices.length);
        Matrix weights = SymmetricSolver.solve(
                withinClassCovariance, variance > 0 ? SHRINKAGE * variance : 1, means.transpose());
        Matrix scores = responses.selectRows(testIndices).multiply(weights);
        double[] intercepts = IntStream.range(0, classes.size())
                .mapToDouble(c -> Math.log(classSizes[c])
                        - means.sliceRow(c).dot(weights.transpose().sliceRow(c)) / 2)
                .toArray();
        scores.addToRows(1, Matrix.of(intercepts));
        return IntStream.range(0, testIndices.length)
                        .filter(i -> findArgmax(scores.getRow(i)) == getClassIndex(testIndices[i]))
                        .count()
                / (double) testIndices.length;
    }

    /** Negative for a class that no training stimulus has. */
    private int getClassIndex(int stimulus) {
        return Collections.binarySearch(classes, labels.get(stimulus));
    }

    private Map<String, Long> countLabels(IntStream stimuli) {
        return stimuli.mapToObj(labels::get)
                .collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()));
    }

    private static int findArgmax(double[] scores) {
        return IntStream.range(0, scores.length)
                .reduce((best, next) -> scores[next] > scores[best] ? next : best)
                .orElseThrow();
    }
}
