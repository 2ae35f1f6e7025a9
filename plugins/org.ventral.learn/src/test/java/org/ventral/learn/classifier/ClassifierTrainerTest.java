package org.ventral.learn.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.checkpoint.TrainingOutcome.Origin;
import org.ventral.learn.classifier.ImageDataset.Example;
import org.ventral.learn.classifier.TrainedClassifier.Epoch;
import org.ventral.learn.training.LearningRates;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

class ClassifierTrainerTest {
    private static final int INPUT_SIZE = 8;
    private static final List<String> CLASSES = List.of("blue", "green", "red");
    private static final List<Integer> SEEDS = IntStream.range(0, 90).boxed().toList();

    @TempDir
    Path directory;

    /** Noise, in which the class's colour is stronger by {@code signal}. */
    private ImageDataset createDataset(List<Integer> seeds, int signal) throws IOException {
        ImageDataset images = new ImageDataset(directory, seeds.size(), Preprocessing.createPlain(INPUT_SIZE));
        for (int seed : seeds) {
            RgbImage image = RgbImage.createBlack(INPUT_SIZE, INPUT_SIZE);
            SplittableRandom random = new SplittableRandom(seed);
            for (int i = 0; i < image.rgb().length; i++) {
                image.rgb()[i] = (byte) (random.nextInt(150) + (2 - i % 3 == seed % 3 ? signal : 0));
            }
            images.add(CLASSES.get(seed % 3), () -> image);
        }
        return images;
    }

    private static ClassifierConfig createConfig(double validationFraction, double learningRate) {
        return new ClassifierConfig(
                new StudyArchitecture(INPUT_SIZE, List.of(8), List.of(1), 16, 3, StudyArchitecture.Head.PLAIN).toSpec(),
                CLASSES,
                1,
                8,
                16,
                validationFraction,
                new Augmentation(true, true),
                new LearningRates(learningRate, learningRate));
    }

    private TrainingOutcome<TrainedClassifier> train(
            List<Integer> seeds, int signal, ClassifierConfig config, String cacheName) throws IOException {
        try (ImageDataset images = createDataset(seeds, signal)) {
            return ClassifierTrainer.train(
                    images,
                    config,
                    Weights.initialize(config.spec(), config.seed()),
                    TestTrainingContexts.create(directory, cacheName));
        }
    }

    @Test
    void generalizesAndKeepsLastEpochWithoutValidation() throws IOException {
        TrainedClassifier classifier =
                train(SEEDS, 100, createConfig(0, 1e-2), "cache").result();

        try (ImageDataset testImages =
                createDataset(IntStream.range(100, 190).boxed().toList(), 100)) {
            assertThat(classifier
                            .evaluate(CLASSES, testImages, TestTrainingContexts.BACKEND, Progress.NONE)
                            .counts())
                    .isDeepEqualTo(new int[][] {{30, 0, 0}, {0, 30, 0}, {0, 0, 30}});
        }
        assertThat(classifier.bestEpoch().imagesSeen()).isEqualTo(8 * 90);
        assertThat(classifier.confusionMatrix().getImageCount()).isEqualTo(90);
    }

    @Test
    void keepsEpochWithBestValidationAccuracy() throws IOException {
        List<Integer> bestEpochs = new ArrayList<>();
        for (int first = 100; first <= 600; first += 100) {
            List<Integer> noise = IntStream.range(first, first + 90).boxed().toList();
            TrainedClassifier classifier =
                    train(noise, 0, createConfig(0.5, 1e-2), "cache").result();

            assertThat(classifier.curve())
                    .extracting(Epoch::validationAccuracy)
                    .allMatch(
                            accuracy -> accuracy <= classifier.confusionMatrix().getAccuracy());
            bestEpochs.add(classifier.bestEpoch().number());
        }
        assertThat(bestEpochs).anyMatch(epoch -> epoch < 8);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.56})
    void resumedRunEqualsUninterruptedRunOnShuffledRows(double cancelFraction) throws IOException {
        ClassifierConfig config = createConfig(0.2, 1e-3);
        try (ImageDataset images = createDataset(SEEDS, 10)) {
            assertThatThrownBy(() -> ClassifierTrainer.train(
                            images,
                            config,
                            Weights.initialize(config.spec(), config.seed()),
                            TestTrainingContexts.createCancelling(cancelFraction, directory, "cache")))
                    .isInstanceOf(CancellationException.class);
        }
        List<Integer> shuffled = new ArrayList<>(SEEDS);
        Collections.shuffle(shuffled, new Random(1));

        TrainingOutcome<TrainedClassifier> resumed = train(SEEDS, 10, config, "cache");

        assertThat(resumed.origin()).isEqualTo(Origin.RESUMED);
        assertThat(resumed.result())
                .usingRecursiveComparison()
                .isEqualTo(train(shuffled, 10, config, "whole").result());
        assertThat(train(SEEDS, 10, config, "cache").origin()).isEqualTo(Origin.REUSED);
        assertThat(train(SEEDS, 11, config, "cache").origin()).isEqualTo(Origin.TRAINED);
    }

    @Test
    void nonFiniteLossThrows() {
        assertThatThrownBy(() -> train(SEEDS, 10, createConfig(0.2, 1e30), "cache"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Lower the learning rates");
    }

    @Test
    void splitIsStratifiedAndKeepsDuplicatesTogether() {
        List<Example> examples = new ArrayList<>();
        IntStream.range(0, 100).forEach(i -> examples.add(new Example("many", "m" + i / 2, i)));
        IntStream.range(0, 2).forEach(i -> examples.add(new Example("two", "t" + i, i)));
        examples.add(new Example("one", "o", 0));

        ValidationSplit split = ValidationSplit.createStratified(examples, 0.1, new Random(1));

        assertThat(split.validation()).filteredOn("label", "many").hasSize(10);
        assertThat(split.validation()).filteredOn("label", "two").hasSize(1);
        assertThat(split.training()).hasSize(92);
        assertThat(split.training())
                .extracting(Example::hash)
                .doesNotContainAnyElementsOf(
                        split.validation().stream().map(Example::hash).toList());
    }

    @Test
    void augmentationShiftsByUpToAnEighthAndFlips() {
        RgbImage dot = RgbImage.createBlack(INPUT_SIZE, INPUT_SIZE);
        dot.rgb()[3 * (4 * INPUT_SIZE + 1) + 2] = 9;
        RgbImage augmented = RgbImage.createBlack(INPUT_SIZE, INPUT_SIZE);
        SplittableRandom random = new SplittableRandom(1);
        Set<Integer> columns = new HashSet<>();
        Set<Integer> rows = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            new Augmentation(true, true).apply(dot, augmented, random);
            int offset = Arrays.mismatch(augmented.rgb(), new byte[3 * INPUT_SIZE * INPUT_SIZE]);
            assertThat(offset % 3).isEqualTo(2);
            columns.add(offset / 3 % INPUT_SIZE);
            rows.add(offset / 3 / INPUT_SIZE);
        }
        assertThat(columns).containsOnly(0, 1, 2, 5, 6, 7);
        assertThat(rows).containsOnly(3, 4, 5);

        new Augmentation(false, false).apply(dot, augmented, random);
        assertThat(augmented.rgb()).isEqualTo(dot.rgb());
    }
}
