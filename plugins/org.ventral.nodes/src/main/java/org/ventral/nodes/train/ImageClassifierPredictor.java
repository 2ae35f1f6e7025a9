package org.ventral.nodes.train;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Batches;
import org.ventral.core.InputException;
import org.ventral.core.NetworkOutputs;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.model.NetworkModel;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.operation.DuelingHead;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.Row;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.nodes.model.Backends;
import org.ventral.nodes.model.ModelArtifacts;

/** Labels images with a trained classifier. */
public final class ImageClassifierPredictor implements Node<ImageClassifierPredictor.Settings> {
    public static final Port<Artifact> MODEL = Port.ofModel("model", "A classifier.");
    public static final Port<Table> IMAGES = Port.ofTable("images", "The images to label.");
    public static final Port<Table> LABELLED =
            Port.ofTable("labelled", "The images, with the most probable class and its probability.");

    private static final int BATCH_SIZE = 64;

    public record Settings(
            @Setting(
                    key = "column",
                    label = "Prediction column",
                    help = "The name of the new column. The probability column has the suffix `_probability`.",
                    value = "predicted")
            String predictionColumn,

            @Setting(
                    key = "backend",
                    label = Backends.LABEL,
                    help = Backends.HELP,
                    value = BackendSelector.AUTO,
                    advanced = true)
            Backends.Choice backend) {

        TableSpec createOutputSpec(TableSpec images) {
            images.requireColumn(Columns.IMAGE, "images");
            if (predictionColumn.isEmpty()
                    || images.findColumn(predictionColumn).isPresent()) {
                throw new InputException("'column' is '" + predictionColumn
                        + "'. Set it to a non-empty name that is not a column of the images table.");
            }
            return images.withColumns(
                    Column.ofText(predictionColumn), Column.ofDouble(predictionColumn + "_probability"));
        }
    }

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ImageClassifierPredictor",
                        "Image Classifier Predictor",
                        NodeDeclaration.Category.MODELS,
                        "Labels images with a trained classifier.",
                        """
                        Appends the most probable class and its softmax probability. Each image is \
                        resized to the model's input size, as in training.""")
                .inputs(MODEL, IMAGES)
                .outputs(LABELLED)
                .keywords("classification", "inference", "apply")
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
        configuration
                .findTableSpec(IMAGES)
                .ifPresent(spec -> configuration.declareOutput(LABELLED, settings.createOutputSpec(spec)));
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        NetworkModel model =
                NetworkModel.requireNetwork(ModelArtifacts.readModel(execution.get(MODEL)), "to label images");
        if (model.outputNames().isEmpty() || model.spec().getOutputLayer().operation() instanceof DuelingHead) {
            throw new InputException("The model '" + model.description().name()
                    + "' has no class labels. Use a model from the Image Classifier Trainer.");
        }
        Table images = execution.get(IMAGES);
        TableWriter labelled = execution.createTableWriter(LABELLED, settings.createOutputSpec(images.spec()));
        int imageColumn = images.spec().requireColumn(Columns.IMAGE, "images");

        try (InferenceSession session =
                        model.openOutputSession(settings.backend().toSelector());
                Table.RowCursor rows = images.openCursor()) {
            for (long completedCount = 0; rows.hasNext(); completedCount += BATCH_SIZE) {
                execution.getProgress().report((double) completedCount / images.size(), "labelling images");
                List<Row> batch = Batches.readBatch(rows, BATCH_SIZE);
                List<Picture> pictures =
                        batch.stream().map(row -> row.getPicture(imageColumn)).toList();
                float[][] logits = new float[batch.size()][];
                session.run(
                        batch.size(),
                        i -> pictures.get(i).toImage(),
                        (i, layerIndex, output) -> logits[i] = output.values());
                for (int i = 0; i < logits.length; i++) {
                    labelled.addRow(withPrediction(batch.get(i), logits[i], model.outputNames()));
                }
            }
        }
    }

    private static @Nullable Object[] withPrediction(Row row, float[] logits, List<String> classes) {
        int columnCount = row.spec().columns().size();
        @Nullable Object[] cells = new Object[columnCount + 2];
        for (int column = 0; column < columnCount; column++) {
            cells[column] = row.get(column);
        }
        int classIndex = NetworkOutputs.argmax(logits);
        cells[columnCount] = classes.get(classIndex);
        cells[columnCount + 1] = Math.exp(logits[classIndex] - NetworkOutputs.logSumExp(logits));
        return cells;
    }
}
