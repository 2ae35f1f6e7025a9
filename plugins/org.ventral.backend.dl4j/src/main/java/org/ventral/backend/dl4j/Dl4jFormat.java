package org.ventral.backend.dl4j;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.ventral.core.InputException;
import org.ventral.model.ImportedModel;
import org.ventral.model.ModelDescription;
import org.ventral.model.format.Dl4jZip;
import org.ventral.model.format.ModelFormat;
import org.ventral.model.spec.Preprocessing;

/** A {@code MultiLayerNetwork} or {@code ComputationGraph} that Deeplearning4j saved. */
public final class Dl4jFormat implements ModelFormat.Embeddable {
    private static final int MAX_REASON_LENGTH = 200;

    @Override
    public String getName() {
        return Dl4jBackend.NAME;
    }

    @Override
    public boolean canRead(Path file) {
        return Dl4jZip.isSavedByDeeplearning4j(file);
    }

    @Override
    public ImportedModel read(Path file) throws IOException {
        String fileName = String.valueOf(file.getFileName());
        ModelDescription description = new ModelDescription(FilenameUtils.getBaseName(fileName), null, Map.of());
        return new Dl4jModel(description, null, parse(Files.readAllBytes(file), fileName), false);
    }

    @Override
    public ImportedModel restore(ModelDescription description, Preprocessing preprocessing, byte[] bytes) {
        return new Dl4jModel(description, preprocessing, parse(bytes, description.name()), false);
    }

    /** The first line of the root cause's message. */
    static String describeFailure(Exception failure) {
        return StringUtils.abbreviate(
                ExceptionUtils.getRootCauseMessage(failure).lines().findFirst().orElse(""), MAX_REASON_LENGTH);
    }

    private static ImportedGraph parse(byte[] bytes, String name) {
        try {
            Dl4jArchive archive = Dl4jArchive.parse(bytes);
            return Nd4jRuntime.call(() -> new ImportedGraph(archive));
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    "The Deeplearning4j model " + name + " cannot be read (" + describeFailure(e)
                            + "). Copy it again, or save it with Deeplearning4j 1.0.0-M2.1.",
                    e);
        }
    }
}
