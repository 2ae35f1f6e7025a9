package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ventral.core.Progress;
import org.ventral.formats.hub.HubReference;
import org.ventral.model.ImportedModel;
import org.ventral.model.InputSettings;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;

/**
 * Turns an element of the setting {@code model} into a model. It handles repositories and controls, and passes built-in
 * models and files to {@code basicReader}.
 *
 * @param directoryFinder resolves a reference if it is a local repository
 * @param seed that of a control's weights
 */
record ModelReferences(
        BasicReader<Model> basicReader,
        BasicReader<ArtifactSpec> basicSpecReader,
        Function<Location, Optional<Path>> directoryFinder,
        ModelRepositories repositories,
        InputSettings input,
        int seed) {
    /** Reads one reference. */
    interface BasicReader<T> {
        T read(Location reference) throws IOException;
    }

    /** See {@link Location#splitList}. */
    static List<Location> splitList(Location references, Function<Location, Path> resolver) {
        return references.splitList(reference -> resolver.apply(ModelControl.removePrefix(reference)));
    }

    /** Sends no request, and loads no weights of a repository. A spec without layers means that they are not known yet. */
    ArtifactSpec readSpec(Location reference) throws IOException {
        Optional<ModelControl> control = ModelControl.findIn(reference);
        Location base = ModelControl.removePrefix(reference);
        Optional<Model> model;
        String name;
        if (HubReference.hasPrefix(base.text())) {
            HubReference hubReference = HubReference.parse(base.text());
            model = repositories.findCachedNetwork(hubReference);
            name = hubReference.name();
        } else {
            Optional<Path> directory = directoryFinder.apply(base);
            if (directory.isEmpty()) {
                return control.isEmpty()
                        ? basicSpecReader.read(base)
                        : ModelArtifacts.createSpec(applyControl(reference, basicReader.read(base)));
            }
            model = repositories.findLocalNetwork(directory.get());
            name = ModelRepositories.getName(directory.get());
        }
        ModelDescription description = control.isEmpty()
                ? new ModelDescription(name, null, Map.of())
                : new ModelDescription(control.get().formatName(name), seed, Map.of());
        return model.map(network -> ModelArtifacts.createSpec(applyControl(reference, network)))
                .orElseGet(() -> ModelArtifacts.createSpec(description, List.of()));
    }

    /** Downloads what is not cached. */
    Model readModel(Location reference, Execution execution, Progress progress) throws IOException {
        Location base = ModelControl.removePrefix(reference);
        Model model;
        if (HubReference.hasPrefix(base.text())) {
            model = repositories.readFromHub(
                    HubReference.parse(base.text()), progress, execution::warn, execution.createTemporaryDirectory());
        } else {
            Optional<Path> directory = directoryFinder.apply(base);
            if (directory.isEmpty()) {
                return applyControl(reference, basicReader.read(base));
            }
            model = repositories.readDirectory(directory.get(), execution.createTemporaryDirectory());
        }
        return applyControl(reference, model instanceof ImportedModel imported ? imported.withInput(input) : model);
    }

    /** The form of {@code reference} for the provenance: without directories, and with the commit of a hub's model. */
    static String formatReference(Location reference, Model model) {
        Location base = ModelControl.removePrefix(reference);
        return ModelControl.findIn(reference).map(ModelControl::getPrefix).orElse("")
                + ModelRepositories.findPinnedReference(model)
                        .filter(pinned -> HubReference.hasPrefix(base.text()))
                        .orElse(base.getFileName());
    }

    /** The sentences for the methods paragraph, if {@code reference} names a control or a hub's model. */
    static Optional<String> describeMethod(Location reference, Model model) {
        String subject = "The model '" + model.description().name() + "' ";
        Location base = ModelControl.removePrefix(reference);
        return ModelControl.findIn(reference)
                .map(control -> subject + "had the architecture of " + formatReference(base, model) + ". It "
                        + control.describeMethod(model))
                .or(() -> HubReference.hasPrefix(base.text())
                        ? Optional.of(subject + "was " + formatReference(base, model) + ", from the Hugging Face hub.")
                        : Optional.empty());
    }

    private Model applyControl(Location reference, Model model) {
        return ModelControl.findIn(reference)
                .<Model>map(control -> control.createModel(model, seed))
                .orElse(model);
    }
}
