package org.ventral.model;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.model.format.ModelFormat;
import org.ventral.model.spec.Preprocessing;

/** Another program's model, which stays in that program's format and runs on one back end. */
public interface ImportedModel extends Model {
    /** The {@link ModelFormat.Embeddable#getName()} of the format that restores it. */
    String getFormatName();

    /** The runtime, as the methods paragraph names it. */
    String getRuntimeName();

    int getByteCount();

    /** Writes {@link #getByteCount()} bytes, and leaves the stream open. */
    void writeBytes(OutputStream out) throws IOException;

    ImportedModel withPreprocessing(Preprocessing preprocessing);

    /** Throws {@link InputException} if {@code settings} contradict the model, or omit what its file does not record. */
    ImportedModel withInput(InputSettings settings);

    /** Sentences for the report's table of models, each after a space, on what follows {@link #preprocessing()}. */
    default String describeInputConversion() {
        return "";
    }

    /** What {@link #withInput} had to assume. */
    default Optional<String> findInputWarning() {
        return Optional.empty();
    }

    /** Up to eight of {@code candidates}, evenly spaced, with the first and the last. */
    static List<String> selectDefaultLayers(List<String> candidates) {
        int count = Math.min(8, candidates.size());
        return IntStream.range(0, count)
                .mapToObj(i -> candidates.get(i * (candidates.size() - 1) / Math.max(1, count - 1)))
                .toList();
    }
}
