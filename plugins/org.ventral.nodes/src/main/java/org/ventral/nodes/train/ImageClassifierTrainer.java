package org.ventral.nodes.train;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.ventral.core.Progress;
import org.ventral.core.table.ClassifierSchemas;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.learn.classifier.Augmentation;
import org.ventral.learn.classifier.ClassifierConfig;
import org.ventral.learn.classifier.ClassifierTrainer;
import org.ventral.learn.classifier.ConfusionMatrix;
import org.ventral.learn.classifier.ImageDataset;
import org.ventral.learn.classifier.TrainedClassifier;
import org.ventral.learn.classifier.TrainedClassifier.Epoch;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.nodes.model.ArchitectureSettings;
import org.ventral.nodes.model.Backends;
import org.ventral.nodes.model.ModelArtifacts;

/** Trains an image classifier. */
public final class ImageClassifierTrainer implements Node<ImageClassifierTrainer.Settings> {
    public static final Port<Table> IMAGES = Port.ofTable("images", "The training images, with a label column.");
    public static final Port<Table> TEST_IMAGES = Port.ofTable(
                    "test_images", "Labelled images for evaluating the trained model. An empty table is ignored.")
            .asOptional();
    public static final Port<Artifact> INITIAL_MODEL = InitialNetwork.PORT;
    public static final Port<Artifact> MODEL =
            Port.ofModel("model", "The classifier, with the weights of its best epoch.");
    public static final Port<Table> METRICS = Port.ofTable(
            ClassifierSchemas.METRICS.getName(),
            "Accuracy over all classes and for each, on the test and the validation images.");
    public static final Port<Table> CONFUSION = Port.ofTable(
            ClassifierSchemas.CONFUSION.getName(), "A row for each true class, and a count for each predicted class.");
    public static final Port<Table> CURVE =
            Port.ofTable(ClassifierSchemas.CURVE.getName(), "The learning curve, with a row for each epoch.");

    /** The fraction of the progress bar for loading images. */
    private static final double LOADING_FRACTION = 0.02;

    public record Settings(
            @Setting(
                    key = "label",
                    label = "Label column",
                    help = "The column with each image's class.",
                    value = "label",
                    chooser = Setting.Chooser.COLUMN,
                    port = "images")
            String labelColumn,

            @Setting(
                    key = "epochs",
                    label = "Epochs",
                    help = "The number of passes over the training images.",
                    value = "10",
                    min = 1,
                    max = 10_000)
            int epochCount,

            @Setting(
                    key = "seed",
                    label = "Seed",
                    help = "Seeds the initial weights, the validation split, shuffling and augmentation.",
                    value = "1")
            int seed,

            @Setting(
                    key = "name",
                    label = "Model name",
                    help = "The classifier's name in tables. If empty, `classifier`.")
            String name,

            @Setting(
                    key = "validation",
                    label = "Validation fraction",
                    help =
                            "The fraction of each class that is held out to select the best epoch. With 0, the last is kept.",
                    value = "0.1",
                    min = 0,
                    max = 0.9)
            double validationFraction,

            @Setting(
                    key = "flips",
                    label = "Flips",
                    help = "Flips each training image horizontally with probability 0.5. It helps with photographs,"
                            + " and hurts where classes differ in left-right orientation.",
                    value = "false",
                    group = Trainers.LEARNING)
            boolean flips,

            @Setting(
                    key = "crops",
                    label = "Crops",
                    help = "Shifts each training image randomly by up to an eighth of its size, padding with black."
                            + " It helps when training for many epochs.",
                    value = "false",
                    group = Trainers.LEARNING)
            boolean crops,

            @Setting(
                    key = "learning_rate",
                    label = "Learning rate",
                    help = Trainers.RATE_HELP,
                    value = "0.001",
                    min = 0,
                    group = Trainers.LEARNING)
            double learningRate,

            @Setting(
                    key = "dense_learning_rate",
                    label = "Dense learning rate",
                    help = Trainers.DENSE_RATE_HELP,
                    value = "0.0001",
                    min = 0,
                    group = Trainers.LEARNING)
            double denseLearningRate,

            @Setting(
                    key = "batch_size",
                    label = "Batch size",
                    help = "The maximum number of images per update.",
                    value = "32",
                    min = 2,
                    max = 512,
                    group = Trainers.LEARNING)
            int batchSize,

            @Setting(
                    key = "architecture",
                    label = ArchitectureSettings.ARCHITECTURE_LABEL,
                    help = ArchitectureSettings.ARCHITECTURE_HELP,
                    value = ArchitectureSettings.DEFAULT_ARCHITECTURE,
                    group = Trainers.NETWORK)
            ArchitectureSettings.Preset architecture,

            @Setting(
                    key = "maps",
                    label = "Maps",
                    help = ArchitectureSettings.MAPS_HELP,
                    value = StudyArchitecture.DEFAULT_FILTER_COUNTS,
                    group = Trainers.NETWORK,
                    elementType = int.class,
                    visibleWhen = ArchitectureSettings.IS_STUDY)
            List<String> maps,

            @Setting(
                    key = "strides",
                    label = "Strides",
                    help = ArchitectureSettings.STRIDES_HELP,
                    value = StudyArchitecture.DEFAULT_STRIDES,
                    group = Trainers.NETWORK,
                    elementType = int.class,
                    visibleWhen = ArchitectureSettings.IS_STUDY)
            List<String> strides,

            @Setting(
                    key = "dense_units",
                    label = "Dense units",
                    help = ArchitectureSettings.DENSE_UNITS_HELP,
                    value = StudyArchitecture.DEFAULT_DENSE_UNIT_COUNT,
                    min = 1,
                    group = Trainers.NETWORK,
                    visibleWhen = ArchitectureSettings.IS_STUDY)
            int denseUnits,

            @Setting(
                    key = "frozen_layers",
                    label = "Frozen layers",
                    help = InitialNetwork.FROZEN_LAYERS_HELP,
                    group = Trainers.NETWORK,
                    chooser = Setting.Chooser.LAYERS,
                    port = InitialNetwork.PORT_NAME)
            List<String> frozenLayers,

            @Setting(
                    key = "backend",
                    label = Backends.LABEL,
                    help = Backends.HELP,
                    value = BackendSelector.AUTO,
                    group = Trainers.NETWORK,
                    advanced = true)
            Backends.Choice backend)
            implements ArchitectureSettings {

        ModelDescription createDescription() {
            return new ModelDescription(name.isEmpty() ? "classifier" : name, seed, Map.of());
        }

        ClassifierConfig createConfig(ModelSpec spec, List<String> classes) {
            return new ClassifierConfig(
                    spec,
                    classes,
                    seed,
                    epochCount,
                    batchSize,
                    validationFraction,
                    new Augmentation(flips, crops),
                    new LearningRates(learningRate, denseLearningRate));
        }
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ImageClassifierTrainer",
                        "Image Classifier Trainer",
                        NodeDeclaration.Category.MODELS,
                        "Trains an image classifier.",
                        """
                        Trains the same networks as the agents' trainers do, or fine-tunes a model, on labelled images that \
                        are resized to its input. Part of each class is held out, and the epoch with the highest validation accuracy is \
                        kept. That selection biases the validation accuracy upwards, so report the test accuracy.

                        """ + Trainers.CHECKPOINT_DESCRIPTION)
                .inputs(IMAGES, TEST_IMAGES, INITIAL_MODEL)
                .outputs(MODEL, METRICS, CONFUSION, CURVE)
                .keywords("supervised", "classification", "CNN", "learner")
                .view("Learning curve")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        configuration
                .findTableSpec(IMAGES)
                .ifPresent(spec -> LabelledImages.checkColumns(spec, settings.labelColumn(), "images"));
        List<String> layers = InitialNetwork.configure(settings, settings.frozenLayers(), configuration);
        configuration.declareOutput(MODEL, ModelArtifacts.createSpec(settings.createDescription(), layers));
        configuration.declareOutput(METRICS, ClassifierTables.METRICS);
        configuration.declareOutput(CURVE, ClassifierTables.CURVE);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        LabelledImages training = LabelledImages.of(execution.get(IMAGES), settings.labelColumn(), "images");
        training.requireTrainable();
        Optional<LabelledImages> test = execution
                .find(TEST_IMAGES)
                .filter(table -> table.size() > 0)
                .map(table -> LabelledImages.of(table, settings.labelColumn(), "test images"));
        test.ifPresent(images -> images.requireClassesOf(training));
        InitialNetwork network = InitialNetwork.create(
                settings,
                settings.frozenLayers(),
                settings.seed(),
                new InitialNetwork.Task(training.classes(), StudyArchitecture.Head.PLAIN, 1),
                execution);
        ClassifierConfig config = settings.createConfig(network.getSpec(), training.classes());
        Backend backend = settings.backend().toSelector().selectForTraining(config.spec());
        String name = settings.createDescription().name();
        boolean simulated =
                training.simulated() || test.map(LabelledImages::simulated).orElse(false);
        ClassifierTables tables = new ClassifierTables(
                name,
                config.classes(),
                simulated,
                config.spec().findHiddenDenseLayer().isPresent());
        Progress progress = execution.getProgress();

        Map<String, ConfusionMatrix> matricesBySplit = new LinkedHashMap<>();
        TrainedClassifier classifier;
        try (ImageDataset images = training.loadDataset(
                        network.preprocessing(),
                        execution.createTemporaryDirectory(),
                        progress.createSubrange(0, LOADING_FRACTION / 2));
                ImageDataset testImages = test.isEmpty()
                        ? null
                        : test.get()
                                .loadDataset(
                                        network.preprocessing(),
                                        execution.createTemporaryDirectory(),
                                        progress.createSubrange(LOADING_FRACTION / 2, LOADING_FRACTION))) {
            execution.recordFact("images_sha256", images.computeHash());
            long sharedCount = testImages == null ? 0 : testImages.countSharedImages(images);
            if (sharedCount > 0) {
                execution.warn(
                        sharedCount + " test images are also training images, which inflates the test accuracy.");
            }
            TrainingOutcome<TrainedClassifier> outcome = ClassifierTrainer.train(
                    images,
                    config,
                    network.weights(),
                    Trainers.createContext(
                            execution,
                            settings.backend(),
                            progress.createSubrange(LOADING_FRACTION, 1),
                            tables::createCurveChart));
            Trainers.reportOrigin(outcome, name, execution);
            classifier = outcome.result();
            if (testImages != null) {
                matricesBySplit.put("test", classifier.evaluate(config.classes(), testImages, backend, progress));
            }
        }
        Epoch bestEpoch = classifier.bestEpoch();
        matricesBySplit.put(bestEpoch.isValidated() ? "validation" : "training", classifier.confusionMatrix());
        Trainers.warnOfDeadUnits(bestEpoch.liveUnitCount(), config.spec(), execution);
        execution.recordMethod(formatMethod(name, config, training, classifier));
        execution.recordMethod(network.formatMethod(config.learningRates()));

        List<Snapshot> weights = List.of(Snapshot.of(bestEpoch.updateCount(), classifier.weights()));
        NetworkModel model = network.createModel(settings.createDescription(), config.classes(), weights);
        execution.set(MODEL, ModelArtifacts.createArtifact(model, execution));

        tables.writeMetrics(matricesBySplit, execution);
        tables.writeConfusion(matricesBySplit, execution);
        tables.writeCurve(classifier, execution);
    }

    private static String formatMethod(
            String name, ClassifierConfig config, LabelledImages images, TrainedClassifier classifier) {
        int inputSize = config.spec().getPreprocessing().width();
        int validationCount = classifier.bestEpoch().isValidated()
                ? classifier.confusionMatrix().getImageCount()
                : 0;
        return String.format(
                Locale.ROOT,
                "The classifier '%s' (seed %d) was trained on %,d %simages of %d classes, resized to %dx%<d, for %d epochs"
                        + " in batches of %d under the cross-entropy loss%s%s. %s",
                name,
                config.seed(),
                images.table().size() - validationCount,
                images.simulated() ? "generated " : "",
                config.classes().size(),
                inputSize,
                config.epochCount(),
                config.batchSize(),
                config.augmentation().flips() ? ", with random flips" : "",
                config.augmentation().crops() ? ", with random shifts of up to " + inputSize / 8 + " pixels" : "",
                validationCount == 0
                        ? "The last epoch was kept."
                        : "Epoch " + classifier.bestEpoch().number() + " was kept, as the most accurate on a stratified"
                                + " validation set of " + validationCount + " further images.");
    }
}
