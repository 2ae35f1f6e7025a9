package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.ventral.core.AtomicFile;
import org.ventral.core.InputException;
import org.ventral.model.Model;
import org.ventral.model.format.ModelFormat;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.report.output.OutputTransaction;
import org.ventral.report.output.ResultDirectory;

/** Writes a model to a file for other workflows and programs. */
public final class ModelWriter implements Node<ModelWriter.Settings> {
    public record Settings(
            @Setting(
                    key = "out",
                    label = "Output directory",
                    help = "Created if it is missing.",
                    value = "knime://knime.workflow/data",
                    chooser = Setting.Chooser.OUTPUT_DIRECTORY)
            Location outputDirectory,

            @Setting(
                    key = "file",
                    label = "File name",
                    help = "Ends in `.zip` for a Deeplearning4j file, or in `.onnx` for ONNX.",
                    value = "model.zip",
                    suggestions = {"model.zip", "model.onnx"})
            String fileName) {}

    public static final Port<Artifact> MODEL = Port.ofModel("model", "The model to save.");

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ModelWriter",
                        "Model Writer",
                        NodeDeclaration.Category.MODELS,
                        "Saves a model as a Deeplearning4j zip or as ONNX.",
                        """
                        A `.zip` holds the model with its snapshots, preprocessing and provenance. If it is one of \
                        Ventral's networks, plain Deeplearning4j opens it as a `MultiLayerNetwork`. An `.onnx` file \
                        holds the network without its snapshots.

                        The file is written atomically. A model of that name that Ventral wrote before moves to \
                        `earlier/N`, and any other file of that name stops the node.
                        """)
                .inputs(MODEL)
                .keywords("save", "export", "ONNX", "Deeplearning4j")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        ModelArtifacts.checkSingleModel(configuration, MODEL);
        if (settings.outputDirectory().isBlank()) {
            throw new InputException("'out' is empty. Set it to the model's output directory.");
        }
        ModelFormat.Writable format = getFormat(settings.fileName());
        Path file = configuration.resolve(settings.outputDirectory()).resolve(settings.fileName());
        new ResultDirectory(configuration.resolve(settings.outputDirectory())).checkWritableFiles(List.of());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                && !(Files.isRegularFile(file) && format.isWrittenByVentral(file))) {
            throw new InputException(
                    file + " exists and is not a model that Ventral wrote. Move it, or choose another name.");
        }
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        Model stored = ModelArtifacts.readModel(execution.get(MODEL));
        Model model = stored.withDescription(
                stored.description().withProvenance(execution.get(MODEL).provenance()));
        Path file = execution.resolve(settings.outputDirectory()).resolve(settings.fileName());
        AtomicFile.Content content = out -> getFormat(settings.fileName()).write(model, out);
        OutputTransaction.writeModel(file, content)
                .ifPresent(earlier -> execution.printResult("Moved the earlier model to " + earlier));
        execution.printResult("Model: " + file);
    }

    private static ModelFormat.Writable getFormat(String fileName) {
        return ModelFormats.findWritable(fileName)
                .filter(format -> fileName.matches("[^/\\\\]+\\.\\w+"))
                .orElseThrow(() -> new InputException(
                        "'" + fileName + "' is not a valid value of file. Give a name without a directory"
                                + " that ends in " + String.join(" or ", ModelFormats.getWritableExtensions()) + "."));
    }
}
