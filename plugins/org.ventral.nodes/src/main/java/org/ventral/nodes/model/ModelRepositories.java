package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.backend.onnx.OnnxFormat;
import org.ventral.backend.onnx.OnnxModel;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.hub.HubEnvironment;
import org.ventral.formats.hub.HubReference;
import org.ventral.formats.hub.HubSnapshot;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.pretrained.PretrainedReader;
import org.ventral.model.pretrained.RepositoryFiles;
import org.ventral.model.pretrained.UnsupportedModelException;

/**
 * Reads a model repository, from the Hugging Face hub or from a local copy: its safetensors if their architecture is
 * supported, and otherwise its ONNX file.
 *
 * @param cropsCenter see {@link PretrainedReader}
 */
record ModelRepositories(HubEnvironment environment, boolean cropsCenter) {
    /** The keys of {@link ModelDescription#facts}. */
    static final String REPOSITORY_KEY = "repository";

    private static final String COMMIT_KEY = "commit";

    private static final String ONNX_EXTENSION = ".onnx";
    /** By preference. Exporters put quantised variants, and CLIP's text tower, beside these. */
    private static final List<String> ONNX_NAMES =
            List.of("vision_model.onnx", "onnx/vision_model.onnx", "model.onnx", "onnx/model.onnx");

    /** Downloads what is not cached. A network's weights are read from the cache on demand. */
    Model readFromHub(HubReference reference, Progress progress, Consumer<String> warnings, Path temporaryDirectory)
            throws IOException {
        return runNamingErrors(reference.toString(), () -> {
            HubSnapshot snapshot = new HubSnapshot(environment, reference, progress);
            Model model;
            try {
                model = readModel(
                        snapshot::fetchFile,
                        snapshot::listFiles,
                        describeRepository(reference, snapshot.getCommit()),
                        temporaryDirectory);
            } catch (InputException e) {
                throw snapshot.findOfflineReason().isEmpty()
                        ? e
                        : new InputException(
                                e.getMessage() + " Only cached files were read, because "
                                        + snapshot.findOfflineReason().get() + ".",
                                e);
            }
            if (snapshot.isStale()) {
                warnings.accept("The hub could not be reached, so " + reference + " is the cached commit "
                        + snapshot.getCommit() + ".");
            }
            snapshot.saveRevision();
            return model;
        });
    }

    Model readDirectory(Path directory, Path temporaryDirectory) throws IOException {
        return runNamingErrors(
                directory.toString(),
                () -> readModel(
                        RepositoryFiles.ofDirectory(directory),
                        () -> HubSnapshot.listDirectory(directory),
                        describeDirectory(directory),
                        temporaryDirectory));
    }

    /** For configuration: sends no request and loads no weights. Empty unless a supported network is cached. */
    Optional<Model> findCachedNetwork(HubReference reference) throws IOException {
        Optional<Path> directory = HubSnapshot.findCachedDirectory(environment, reference);
        return directory.isEmpty()
                ? Optional.empty()
                : findNetwork(
                        directory.get(),
                        describeRepository(
                                reference, String.valueOf(directory.get().getFileName())));
    }

    /** For configuration: loads no weights. Empty if the directory's model is an ONNX file. */
    Optional<Model> findLocalNetwork(Path directory) throws IOException {
        return runNamingErrors(directory.toString(), () -> {
            try {
                return Optional.of(new PretrainedReader(RepositoryFiles.ofDirectory(directory), cropsCenter)
                        .readNetwork(describeDirectory(directory)));
            } catch (UnsupportedModelException e) {
                selectOnnxFile(HubSnapshot.listDirectory(directory), e);
                return Optional.empty();
            }
        });
    }

    /** {@code path} if it is a directory. A file chooser selects a repository by its weights or its configuration. */
    static Optional<Path> findDirectory(Path path) {
        return PretrainedReader.ENTRY_FILE_NAMES.contains(getName(path))
                ? Optional.ofNullable(path.toAbsolutePath().getParent())
                : Optional.of(path).filter(Files::isDirectory);
    }

    static String getName(Path directory) {
        return String.valueOf(directory.toAbsolutePath().normalize().getFileName());
    }

    /** The reference that gives the same weights again, for a model from the hub. */
    static Optional<String> findPinnedReference(Model model) {
        Map<String, String> facts = model.description().facts();
        return Optional.ofNullable(facts.get(COMMIT_KEY))
                .map(commit -> HubReference.PREFIX + facts.get(REPOSITORY_KEY) + "@" + commit);
    }

    /** An incomplete or corrupt cache is no error here, because execution repairs it. */
    private Optional<Model> findNetwork(Path directory, ModelDescription description) throws IOException {
        try {
            return Optional.of(
                    new PretrainedReader(RepositoryFiles.ofDirectory(directory), cropsCenter).readNetwork(description));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private Model readModel(
            RepositoryFiles files,
            IOSupplier<List<String>> listing,
            ModelDescription description,
            Path temporaryDirectory)
            throws IOException {
        PretrainedReader reader = new PretrainedReader(files, cropsCenter);
        try {
            return reader.readNetwork(description);
        } catch (UnsupportedModelException e) {
            List<String> fileNames = listing.get();
            OnnxModel model = readOnnxFile(files, selectOnnxFile(fileNames, e), fileNames, temporaryDirectory);
            return reader.findPreprocessing()
                    .map(model::withPreprocessing)
                    .orElse(model)
                    .withDescription(description);
        }
    }

    private static String selectOnnxFile(List<String> fileNames, UnsupportedModelException networkError) {
        List<String> candidates =
                fileNames.stream().filter(name -> name.endsWith(ONNX_EXTENSION)).toList();
        if (candidates.isEmpty()) {
            throw new InputException(networkError.getMessage() + " It has no ONNX file either.", networkError);
        }
        return ONNX_NAMES.stream()
                .filter(candidates::contains)
                .findFirst()
                .or(() -> candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty())
                .orElseThrow(() -> new InputException("It has " + candidates.size() + " ONNX files, such as "
                        + candidates.get(0) + " and " + candidates.get(1) + ". Give the path of a local copy of one."));
    }

    /** Copies external data beside the model, because in the cache each file links into another directory. */
    private static OnnxModel readOnnxFile(
            RepositoryFiles files, String name, List<String> fileNames, Path temporaryDirectory) throws IOException {
        String stem = FilenameUtils.removeExtension(name);
        List<String> parts = fileNames.stream()
                .filter(part -> part.startsWith(name) || part.equals(stem + ".data"))
                .toList();
        Path file = files.findFile(name).orElseThrow();
        if (parts.size() > 1) {
            Path directory = Files.createTempDirectory(temporaryDirectory, "onnx");
            for (String part : parts) {
                Files.copy(files.findFile(part).orElseThrow(), directory.resolve(FilenameUtils.getName(part)));
            }
            file = directory.resolve(FilenameUtils.getName(name));
        }
        return new OnnxFormat().read(file);
    }

    private static ModelDescription describeRepository(HubReference reference, String commit) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(REPOSITORY_KEY, reference.getRepository());
        facts.put(COMMIT_KEY, commit);
        return new ModelDescription(reference.name(), null, facts);
    }

    private static ModelDescription describeDirectory(Path directory) {
        return new ModelDescription(getName(directory), null, Map.of(REPOSITORY_KEY, getName(directory)));
    }

    private static <T> T runNamingErrors(String source, IOSupplier<T> reader) throws IOException {
        try {
            return reader.get();
        } catch (InputException e) {
            throw new InputException("Cannot read the model " + source + ". " + e.getMessage(), e);
        }
    }
}
