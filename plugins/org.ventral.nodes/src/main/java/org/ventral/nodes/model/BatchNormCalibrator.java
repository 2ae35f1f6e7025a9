package org.ventral.nodes.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ventral.backend.onnx.OnnxCalibration;
import org.ventral.core.Batches;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.learn.extraction.LazyStimulus;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;

/** Creates the control model that separates learned weights from adapted batch-norm statistics. */
public final class BatchNormCalibrator implements Node<BatchNormCalibrator.Settings> {
    public record Settings(
            @Setting(
                    key = "name",
                    label = "Name",
                    help = "The calibrated model's name in tables.",
                    value = "calibrated")
            String name,

            @Setting(
                    key = "degrees",
                    label = "Field of view",
                    help = StimulusIterator.DEGREES_HELP,
                    value = StimulusIterator.DEFAULT_DEGREES,
                    min = 0.1,
                    max = 360,
                    advanced = true,
                    unit = "degrees")
            double degrees) {}

    public static final Port<Artifact> MODEL =
            Port.ofModel("model", "A network with batch norm, usually an untrained one.");
    public static final Port<Table> IMAGES =
            Port.ofTable("images", "A column `image`, such as a Doom Player's frames.");
    public static final Port<Artifact> CALIBRATED =
            Port.ofModel("calibrated", "The model with only its batch-norm statistics changed.");

    private static final int BATCH_SIZE = 32;

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "BatchNormCalibrator",
                        "Batch Norm Calibrator",
                        NodeDeclaration.Category.MODELS,
                        "Sets a network's batch-norm statistics from images, without training it.",
                        """
                        Training changes a network's weights, but also its batch-norm statistics, and those alone \
                        can raise its scores. This node creates the control model: the same weights, with each layer's mean \
                        and variance computed over all input images. A network that no back end \
                        trains, such as ResNeXt, gets those of 32 evenly spaced images.

                        Calibrate on the training distribution, such as Doom frames, and not on the stimuli that \
                        will be scored.
                        """)
                .inputs(MODEL, IMAGES)
                .outputs(CALIBRATED)
                .keywords("control", "baseline", "normalisation", "untrained")
                .citations(
                        "Ioffe, S. and Szegedy, C. (2015). Batch normalization: accelerating deep network training by"
                                + " reducing internal covariate shift. ICML.")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        ModelArtifacts.checkSingleModel(configuration, MODEL);
        if (settings.name().isBlank()) {
            throw new InputException("'name' is empty. Set it to the calibrated model's name.");
        }
        configuration.findTableSpec(IMAGES).ifPresent(StimulusIterator::checkColumns);
        configuration
                .findArtifactSpec(MODEL)
                .ifPresent(model ->
                        configuration.declareOutput(CALIBRATED, ModelArtifacts.withName(model, settings.name())));
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        NetworkModel model =
                NetworkModel.requireNetwork(ModelArtifacts.readModel(execution.get(MODEL)), "to calibrate it");
        Table images = execution.get(IMAGES);
        ModelDescription description = model.description().withName(settings.name());
        if (model.spec().getLayers().stream().noneMatch(BatchNormCalibrator::isBatchNorm)) {
            // Not an error, so that a workflow with this control runs with every architecture.
            String message = "The model '" + model.description().name() + "' has no batch norm, so '" + settings.name()
                    + "' is identical to it.";
            execution.warn(message);
            execution.recordMethod(message);
            execution.set(CALIBRATED, ModelArtifacts.createArtifact(model.withDescription(description), execution));
            return;
        }
        Weights weights = model.getLatestSnapshot().loadWeights();
        long imageCount = images.size();
        if (Backends.getInstalled().stream().anyMatch(backend -> backend.supportsTraining(model.spec()))) {
            weights = calibrateLayers(weights, images, settings.degrees(), execution.getProgress());
        } else {
            List<RgbImage> batch = sampleBatch(images, settings.degrees());
            imageCount = batch.size();
            weights = OnnxCalibration.calibrateBatchNorm(weights, batch);
        }
        Snapshot calibrated = Snapshot.of(model.getLatestSnapshot().step(), weights);
        execution.recordMethod("For the model '" + settings.name() + "', the batch-norm statistics of '"
                + model.description().name() + "' were replaced by those of " + imageCount
                + " images, and nothing else was changed.");
        execution.set(
                CALIBRATED,
                ModelArtifacts.createArtifact(
                        new NetworkModel(description, model.spec(), model.outputNames(), List.of(calibrated)),
                        execution));
    }

    private static boolean isBatchNorm(Layer layer) {
        return layer.operation() instanceof BatchNorm;
    }

    private static Weights calibrateLayers(Weights weights, Table images, double degrees, Progress progress) {
        List<Layer> batchNorms = weights.spec().getLayers().stream()
                .filter(BatchNormCalibrator::isBatchNorm)
                .toList();
        Backend backend = Backends.Choice.AUTO.toSelector().selectForTraining(weights.spec());
        try (TrainableNetwork network = backend.createNetwork(weights)) {
            for (int i = 0; i < batchNorms.size(); i++) {
                calibrateLayer(
                        network.startCalibration(batchNorms.get(i)),
                        images,
                        degrees,
                        progress.createSubrange((double) i / batchNorms.size(), (i + 1.0) / batchNorms.size()));
            }
            return network.getWeights();
        }
    }

    /** Evenly spaced rows, because a table is often sorted by class. */
    private static List<RgbImage> sampleBatch(Table images, double degrees) {
        List<RgbImage> batch = new ArrayList<>();
        try (StimulusIterator stimuli = new StimulusIterator(images)) {
            for (long row = 0; stimuli.hasNext(); row++) {
                LazyStimulus stimulus = stimuli.next();
                if (row * OnnxCalibration.BATCH_SIZE >= batch.size() * images.size()) {
                    batch.add(stimulus.decodeInView(degrees));
                }
            }
        }
        return batch.subList(0, Math.min(batch.size(), OnnxCalibration.BATCH_SIZE));
    }

    private static void calibrateLayer(
            TrainableNetwork.Calibration calibration, Table images, double degrees, Progress progress) {
        try (StimulusIterator stimuli = new StimulusIterator(images)) {
            for (long completedCount = 0; stimuli.hasNext(); completedCount += BATCH_SIZE) {
                progress.report((double) completedCount / images.size(), "measuring batch-norm statistics");
                List<LazyStimulus> batch = Batches.readBatch(stimuli, BATCH_SIZE);
                calibration.add(batch.size(), image -> batch.get(image).decodeInView(degrees));
            }
        }
        calibration.finish();
    }
}
