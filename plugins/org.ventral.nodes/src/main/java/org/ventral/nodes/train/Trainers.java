package org.ventral.nodes.train;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;
import org.ventral.core.Progress;
import org.ventral.learn.checkpoint.CheckpointStore;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.spec.ModelSpec;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Picture;
import org.ventral.nodes.model.Backends;
import org.ventral.report.chart.Chart;

/** Settings and messages that the trainer nodes share. */
final class Trainers {

    static final String LEARNING = "Learning";
    static final String NETWORK = "Network";

    static final String RATE_HELP =
            "Adam's learning rate for all parameters except the dense layer's weight matrix. It decays"
                    + " to zero over the second half of training.";
    static final String DENSE_RATE_HELP =
            "The learning rate for the dense layer's weight matrix. Lower it if `live_units` falls, or if"
                    + " that layer has more inputs.";
    static final String CHECKPOINT_DESCRIPTION =
            "Training that was cancelled or killed resumes from its last checkpoint, and finished"
                    + " training is not repeated. In both cases the model is identical to that of an uninterrupted run.";

    private Trainers() {}

    /** Creates a context that updates the node's view with the learning curve. */
    static <P> TrainingContext<P> createContext(
            Execution execution, Backends.Choice backend, Progress progress, Function<List<P>, Chart> chartFactory)
            throws IOException {
        return new TrainingContext<>(
                CheckpointStore.openDefault(),
                execution.createTemporaryDirectory(),
                backend.toSelector(),
                progress,
                curve -> execution.updateView(
                        () -> Picture.ofEncoded(chartFactory.apply(curve).toPng())));
    }

    /** A console message and no provenance fact, because the outputs are identical for every origin. */
    static void reportOrigin(TrainingOutcome<?> outcome, String model, Execution execution) {
        if (outcome.origin() == TrainingOutcome.Origin.REUSED) {
            execution.printResult("Reused '" + model + "' from an earlier run with the same settings and data.");
        } else if (outcome.origin() == TrainingOutcome.Origin.RESUMED) {
            execution.printResult("Training of '" + model + "' resumed from a checkpoint.");
        }
    }

    static void warnOfDeadUnits(int liveUnitCount, ModelSpec spec, Execution execution) {
        int unitCount = spec.findHiddenDenseLayer()
                .map(layer -> spec.getShape(layer.name()).getSize())
                .orElse(0);
        if (liveUnitCount < unitCount / 4.0) {
            execution.warn("Only " + liveUnitCount + " of " + unitCount + " dense units were active in the last batch,"
                    + " so fc provides few features. Lower learning_rate and dense_learning_rate.");
        }
    }

    static String formatNumber(double number) {
        return new BigDecimal(number, new MathContext(4)).stripTrailingZeros().toPlainString();
    }
}
