package org.ventral.learn.classifier;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.Batches;
import org.ventral.core.NetworkOutputs;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.learn.classifier.ImageDataset.Example;
import org.ventral.model.backend.TrainableNetwork;

/** Evaluates a network against the labels of a dataset. */
final class ClassifierEvaluator {
    private static final int BATCH_SIZE = 64;

    private final Map<String, Integer> classIndices;
    private final Progress progress;

    ClassifierEvaluator(List<String> classes, Progress progress) {
        this.classIndices = IntStream.range(0, classes.size()).boxed().collect(Collectors.toMap(classes::get, i -> i));
        this.progress = progress;
    }

    int getClassIndex(Example example) {
        return Objects.requireNonNull(classIndices.get(example.label()), example.label());
    }

    ConfusionMatrix evaluate(TrainableNetwork network, ImageDataset images, List<Example> examples) throws IOException {
        int inputSize = network.getSpec().getPreprocessing().width();
        List<RgbImage> buffers = Stream.generate(() -> RgbImage.createBlack(inputSize, inputSize))
                .limit(BATCH_SIZE)
                .toList();
        int[][] counts = new int[classIndices.size()][classIndices.size()];
        double loss = 0;
        for (Iterator<Example> remaining = examples.iterator(); remaining.hasNext(); ) {
            progress.checkCancelled();
            List<Example> batch = Batches.readBatch(remaining, BATCH_SIZE);
            for (int i = 0; i < batch.size(); i++) {
                images.readImage(batch.get(i), buffers.get(i));
            }
            float[][] logits = network.predict(buffers.subList(0, batch.size()));
            for (int i = 0; i < batch.size(); i++) {
                int classIndex = getClassIndex(batch.get(i));
                counts[classIndex][NetworkOutputs.argmax(logits[i])]++;
                loss += NetworkOutputs.logSumExp(logits[i]) - logits[i][classIndex];
            }
        }
        return new ConfusionMatrix(counts, loss / examples.size());
    }
}
