package org.ventral.nodes.train;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.ClassifierSchemas;
import org.ventral.learn.classifier.ConfusionMatrix;
import org.ventral.learn.classifier.TrainedClassifier;
import org.ventral.learn.classifier.TrainedClassifier.Epoch;
import org.ventral.node.api.Execution;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.Chart;
import org.ventral.report.findings.LearningCurveChart;

/** The output tables of the Image Classifier Trainer. */
record ClassifierTables(String model, List<String> classes, boolean simulated, boolean hasHiddenDenseLayer) {
    static final TableSpec METRICS = TableSpec.of(ClassifierSchemas.METRICS);
    static final TableSpec CURVE = TableSpec.of(ClassifierSchemas.CURVE);

    void writeMetrics(Map<String, ConfusionMatrix> matricesBySplit, Execution execution) throws IOException {
        TableWriter table = execution.createTableWriter(ImageClassifierTrainer.METRICS, METRICS);
        matricesBySplit.forEach((split, matrix) -> {
            table.addRow(
                    model,
                    split,
                    ClassifierSchemas.ALL_CLASSES,
                    matrix.getImageCount(),
                    matrix.getCorrectCount(),
                    matrix.getAccuracy(),
                    simulated);
            for (int i = 0; i < classes.size(); i++) {
                int correct = matrix.counts()[i][i];
                double accuracy = (double) correct / matrix.getImageCount(i);
                table.addRow(model, split, classes.get(i), matrix.getImageCount(i), correct, accuracy, simulated);
            }
        });
    }

    void writeConfusion(Map<String, ConfusionMatrix> matricesBySplit, Execution execution) throws IOException {

        TableWriter table = execution.createTableWriter(
                ImageClassifierTrainer.CONFUSION,
                new TableSpec(ClassifierSchemas.CONFUSION.getColumnsForClasses(classes)));
        matricesBySplit.forEach((split, matrix) -> {
            for (int i = 0; i < classes.size(); i++) {
                table.addRow(Stream.of(
                                Stream.of(model, split, classes.get(i)),
                                Arrays.stream(matrix.counts()[i]).boxed(),
                                Stream.of(simulated))
                        .flatMap(cells -> cells)
                        .toArray());
            }
        });
    }

    void writeCurve(TrainedClassifier classifier, Execution execution) throws IOException {
        TableWriter table = execution.createTableWriter(ImageClassifierTrainer.CURVE, CURVE);
        for (Epoch epoch : classifier.curve()) {
            table.addRow(createCurveRow(
                    epoch, epoch.number() == classifier.bestEpoch().number()));
        }
    }

    Chart createCurveChart(List<Epoch> curve) {
        return LearningCurveChart.of(ClassifierSchemas.CURVE, curve, epoch -> createCurveRow(epoch, false));
    }

    private @Nullable Object[] createCurveRow(Epoch epoch, boolean isBestEpoch) {
        return new @Nullable Object[] {
            epoch.updateCount(),
            epoch.imagesSeen(),
            epoch.loss(),
            epoch.number(),
            epoch.accuracy(),
            epoch.validationLoss(),
            epoch.validationAccuracy(),
            hasHiddenDenseLayer ? epoch.liveUnitCount() : null,
            isBestEpoch,
            model,
            simulated
        };
    }
}
