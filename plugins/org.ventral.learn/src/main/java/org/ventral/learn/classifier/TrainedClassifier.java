package org.ventral.learn.classifier;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.ventral.core.Progress;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/**
 * A trained classifier and its learning curve.
 *
 * @param bestEpoch the epoch that {@code weights} are from
 * @param confusionMatrix on the validation images or, if there are none, on the training images
 */
public record TrainedClassifier(Weights weights, Epoch bestEpoch, ConfusionMatrix confusionMatrix, List<Epoch> curve)
        implements TrainingContext.ResultWithCurve<TrainedClassifier.Epoch> {
    /**
     * A row of the learning curve.
     *
     * @param loss the mean cross-entropy of the epoch's batches during training; likewise {@code accuracy}
     * @param validationLoss NaN without validation images; likewise {@code validationAccuracy}
     * @param liveUnitCount the number of dense units with a nonzero activation in the epoch's last batch
     */
    public record Epoch(
            int number,
            int updateCount,
            long imagesSeen,
            double loss,
            double accuracy,
            double validationLoss,
            double validationAccuracy,
            int liveUnitCount) {

        public boolean isValidated() {
            return !Double.isNaN(validationAccuracy);
        }
    }

    /** Evaluates the classifier on {@code images}, whose labels must all be in {@code classes}. */
    public ConfusionMatrix evaluate(List<String> classes, ImageDataset images, Backend backend, Progress progress)
            throws IOException {
        try (TrainableNetwork network = backend.createNetwork(weights)) {
            return new ClassifierEvaluator(classes, progress).evaluate(network, images, images.getExamples());
        }
    }

    @Override
    public void write(DataOutput out) throws IOException {
        weights.write(out);
        CheckpointCodec.writeRecord(out, bestEpoch);
        CheckpointCodec.writeRecord(out, confusionMatrix);
        CheckpointCodec.writeRecords(out, curve);
    }

    static TrainedClassifier read(DataInput in, ModelSpec spec) throws IOException {
        return new TrainedClassifier(
                Weights.read(spec, in),
                CheckpointCodec.readRecord(in, Epoch.class),
                CheckpointCodec.readRecord(in, ConfusionMatrix.class),
                CheckpointCodec.readRecords(in, Epoch.class));
    }
}
