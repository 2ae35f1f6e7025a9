package org.ventral.learn.classifier;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.NetworkOutputs;
import org.ventral.core.RgbImage;
import org.ventral.learn.checkpoint.ResumableTraining;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.classifier.ImageDataset.Example;
import org.ventral.learn.classifier.TrainedClassifier.Epoch;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.StepRandom;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.Loss;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

/** Supervised training: minimises the cross-entropy over shuffled batches, and keeps the best epoch. */
public final class ClassifierTrainer implements ResumableTraining<TrainedClassifier> {
    /** Sums over the images of the current epoch. */
    private record EpochTotals(double loss, int correctCount) {
        static final EpochTotals ZERO = new EpochTotals(0, 0);
    }

    private final ClassifierConfig config;
    private final ImageDataset images;
    private final TrainingContext<Epoch> context;
    private final ValidationSplit split;
    private final ClassifierEvaluator evaluator;
    private final int batchesPerEpoch;
    private final RgbImage original;
    private final List<RgbImage> buffers;
    private final TrainableNetwork network;
    private final List<Epoch> curve = new ArrayList<>();
    private List<Example> order;
    private EpochTotals totals = EpochTotals.ZERO;
    private int updateCount;
    private @Nullable TrainedClassifier best;

    /** Trains a classifier, or resumes or reuses an earlier run with the same images, {@code config} and weights. */
    public static TrainingOutcome<TrainedClassifier> train(
            ImageDataset images, ClassifierConfig config, Weights initialWeights, TrainingContext<Epoch> context)
            throws IOException {
        return context.completeTraining(
                List.of(
                        "classifier",
                        images.computeHash(),
                        config,
                        initialWeights.computeHash(),
                        context.selectBackend(config.spec()).getName()),
                () -> new ClassifierTrainer(images, config, initialWeights, context),
                in -> TrainedClassifier.read(in, config.spec()));
    }

    private ClassifierTrainer(
            ImageDataset images, ClassifierConfig config, Weights initialWeights, TrainingContext<Epoch> context)
            throws IOException {
        this.config = config;
        this.images = images;
        this.context = context;
        split = ValidationSplit.createStratified(
                images.getExamples(), config.validationFraction(), createShuffleRandom(0));
        evaluator = new ClassifierEvaluator(config.classes(), context.progress());
        batchesPerEpoch = (split.training().size() + config.batchSize() - 1) / config.batchSize();
        int inputSize = config.spec().getPreprocessing().width();
        original = RgbImage.createBlack(inputSize, inputSize);
        buffers = Stream.generate(original::copy).limit(config.batchSize()).toList();
        order = shuffleExamples();
        network = context.selectBackend(config.spec()).createNetwork(initialWeights);
    }

    @Override
    public boolean isFinished() {
        return curve.size() == config.epochCount();
    }

    /** Batch sizes differ by at most one, because a last batch of one or two images would distort batch norm. */
    @Override
    public void runStep() throws IOException {
        double completedFraction = (double) updateCount / batchesPerEpoch / config.epochCount();
        context.progress().report(completedFraction, formatStatus());
        long batch = updateCount % batchesPerEpoch;
        trainOnBatch(
                order.subList((int) (batch * order.size() / batchesPerEpoch), (int)
                        ((batch + 1) * order.size() / batchesPerEpoch)),
                completedFraction);
        updateCount++;
        if (updateCount % batchesPerEpoch == 0) {
            endEpoch();
        }
    }

    private void trainOnBatch(List<Example> batch, double completedFraction) throws IOException {
        RandomGenerator random = StepRandom.of(config.seed(), updateCount);
        for (int i = 0; i < batch.size(); i++) {
            images.readImage(batch.get(i), original);
            config.augmentation().apply(original, buffers.get(i), random);
        }
        int[] classIndices = batch.stream().mapToInt(evaluator::getClassIndex).toArray();
        LearningRates.BatchResult result = config.learningRates()
                .updateNetwork(
                        network,
                        FrameBatch.ofStills(buffers.subList(0, batch.size())),
                        new Loss.CrossEntropy(classIndices),
                        completedFraction);
        int correctCount = 0;
        for (int i = 0; i < batch.size(); i++) {
            correctCount += NetworkOutputs.argmax(result.outputs()[i]) == classIndices[i] ? 1 : 0;
        }
        totals = new EpochTotals(totals.loss + result.loss() * batch.size(), totals.correctCount + correctCount);
    }

    private void endEpoch() throws IOException {
        int epochNumber = curve.size() + 1;
        ConfusionMatrix confusionMatrix = evaluator.evaluate(network, images, split.validation());
        Epoch epoch = new Epoch(
                epochNumber,
                updateCount,
                (long) epochNumber * order.size(),
                totals.loss / order.size(),
                (double) totals.correctCount / order.size(),
                confusionMatrix.loss(),
                confusionMatrix.getAccuracy(),
                network.countLiveUnits());
        curve.add(epoch);
        if (!epoch.isValidated() && isFinished()) {
            confusionMatrix = evaluator.evaluate(network, images, split.training());
        }
        if (best == null
                || !epoch.isValidated()
                || confusionMatrix.getCorrectCount() >= best.confusionMatrix().getCorrectCount()) {
            best = new TrainedClassifier(
                    LearningRates.requireFinite(network.getWeights()), epoch, confusionMatrix, List.of());
        }
        totals = EpochTotals.ZERO;
        order = shuffleExamples();
        context.curveListener().accept(List.copyOf(curve));
    }

    private List<Example> shuffleExamples() {
        List<Example> examples = new ArrayList<>(split.training());
        Collections.shuffle(examples, createShuffleRandom(curve.size() + 1));
        return examples;
    }

    /** Uses negative step indices, which no update uses. */
    private Random createShuffleRandom(int epoch) {
        return new Random(StepRandom.of(config.seed(), -1 - epoch).nextLong());
    }

    private String formatStatus() {
        String epoch = "epoch " + (curve.size() + 1) + " of " + config.epochCount();
        if (curve.isEmpty()) {
            return epoch;
        }
        Epoch latest = curve.get(curve.size() - 1);
        return latest.isValidated()
                ? String.format(Locale.ROOT, "%s, latest validation accuracy %.3f", epoch, latest.validationAccuracy())
                : String.format(Locale.ROOT, "%s, latest training accuracy %.3f", epoch, latest.accuracy());
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
        out.writeInt(updateCount);
        CheckpointCodec.writeRecord(out, totals);
        CheckpointCodec.writeRecords(out, curve);
        network.saveState(out);
        if (best != null) {
            best.write(out);
        }
    }

    @Override
    public boolean restoreState(DataInput in) throws IOException {
        updateCount = in.readInt();
        totals = CheckpointCodec.readRecord(in, EpochTotals.class);
        curve.addAll(CheckpointCodec.readRecords(in, Epoch.class));
        network.loadState(in);
        best = curve.isEmpty() ? null : TrainedClassifier.read(in, config.spec());
        order = shuffleExamples();
        return true;
    }

    @Override
    public TrainedClassifier getResult() {
        TrainedClassifier bestClassifier = Objects.requireNonNull(best);
        return new TrainedClassifier(
                bestClassifier.weights(), bestClassifier.bestEpoch(), bestClassifier.confusionMatrix(), curve);
    }

    @Override
    public void close() {
        network.close();
    }
}
