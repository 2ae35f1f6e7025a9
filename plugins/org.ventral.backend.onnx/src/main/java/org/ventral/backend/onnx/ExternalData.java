package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.ventral.core.InputException;

/** Weights stored in separate files in the model's directory, as PyTorch's exporter does by default. */
final class ExternalData {
    private final Path modelFile;
    private long totalBytes;

    private ExternalData(Path modelFile) {
        this.modelFile = modelFile;
    }

    /** Whether any tensor, at any nesting depth, refers to another file. */
    static boolean isUsedBy(Object part) {
        if (part instanceof TensorProto tensor) {
            return tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL;
        }
        if (part instanceof Message message) {
            return message.getAllFields().values().stream().anyMatch(ExternalData::isUsedBy);
        }
        return part instanceof List<?> list && list.stream().anyMatch(ExternalData::isUsedBy);
    }

    /** Returns {@code model}, which was read from {@code modelFile}, with its graph's initializers inlined. */
    static ModelProto inlineWeights(ModelProto model, Path modelFile) throws IOException {
        ExternalData data = new ExternalData(modelFile.toAbsolutePath());
        ModelProto.Builder inlined = model.toBuilder();
        for (TensorProto.Builder tensor : inlined.getGraphBuilder().getInitializerBuilderList()) {
            if (tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL) {
                data.inlineTensor(tensor);
            }
        }
        return inlined.build();
    }

    private void inlineTensor(TensorProto.Builder tensor) throws IOException {
        Map<String, String> properties = new HashMap<>();
        tensor.getExternalDataList().forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
        Path file = resolveDataFile(properties.getOrDefault("location", ""));
        long offset = NumberUtils.toLong(properties.get("offset"));
        long length = NumberUtils.toLong(properties.get("length"), Files.size(file) - offset);
        if (offset < 0 || length < 0 || length > Files.size(file) - offset) {
            throw new InputException(
                    file.getFileName() + " is truncated. Copy it again, with " + modelFile.getFileName() + ".");
        }
        totalBytes += length;
        if (totalBytes + Files.size(modelFile) > OnnxGraph.MAX_BYTE_COUNT) {
            throw new InputException(
                    "The weights of " + modelFile.getFileName() + " exceed 2 GB. Use a smaller model.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            tensor.clearDataLocation()
                    .clearExternalData()
                    .setRawData(UnsafeByteOperations.unsafeWrap(in.readNBytes((int) length)));
        }
    }

    /** The files from which {@code modelFile} may take weights, but for other models and logs. */
    static List<Path> listCandidateFiles(Path modelFile) throws IOException {
        try (Stream<Path> siblings = Files.list(modelFile.toAbsolutePath().resolveSibling(""))) {
            return siblings.filter(file -> String.valueOf(file.getFileName()).startsWith(getStem(modelFile)))
                    .filter(file ->
                            Files.isRegularFile(file) && !file.toString().matches("(?i).*\\.(onnx|log|out|err)"))
                    .toList();
        }
    }

    private static String getStem(Path modelFile) {
        return FilenameUtils.removeExtension(String.valueOf(modelFile.getFileName()));
    }

    /** The weights are stored in the workflow, so an untrusted model must not be able to include an arbitrary file. */
    private Path resolveDataFile(String location) throws IOException {
        Path file = modelFile.resolveSibling(location).normalize();
        Path directory = modelFile.resolveSibling("").normalize();
        String stem = getStem(modelFile);
        if (!directory.equals(file.getParent())
                || !String.valueOf(file.getFileName()).startsWith(stem)) {
            throw new InputException(
                    modelFile.getFileName() + " has external data in '" + location + "'. Ventral reads it"
                            + " only from a file in the same directory whose name starts with '" + stem
                            + "'; export it that way or as one file.");
        }
        if (!Files.isRegularFile(file)
                || !directory.toRealPath().equals(file.toRealPath().getParent())) {
            throw new InputException(modelFile.getFileName() + " has external data in " + file.getFileName()
                    + ", which is not in its directory. Copy both files to one directory.");
        }
        return file;
    }
}
