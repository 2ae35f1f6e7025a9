package org.ventral.nodes.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.Column;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.RecordingsSource;
import org.ventral.formats.table.MetadataField;
import org.ventral.node.api.Execution;

/** Converts row metadata to table cells, and records file hashes in the provenance. */
final class ReaderMetadata {
    private ReaderMetadata() {}

    static Column toColumn(MetadataField field) {
        return new Column(field.name(), Column.Type.valueOf(field.kind().name()));
    }

    static void fillCells(
            @Nullable Object[] cells, int firstColumn, List<MetadataField> fields, Map<String, Object> values) {
        for (int i = 0; i < fields.size(); i++) {
            MetadataField field = fields.get(i);
            Object value = values.get(field.name());
            cells[firstColumn + i] =
                    value != null && field.kind() == MetadataField.Kind.TEXT ? value.toString() : value;
        }
    }

    /**
     * Returns a view that records the SHA-256 of the trials' ids and responses as the fact {@code responses_sha256},
     * once they are read. It identifies recordings that have no single file.
     */
    static Experiment hashResponses(Experiment experiment, Execution execution) {
        RecordingsSource source = experiment.getRecordings();
        return experiment.withRecordings(source.withTrials(source.method(), (progress, action) -> {
            MessageDigest digest = DigestUtils.getSha256Digest();
            ByteBuffer bytes =
                    ByteBuffer.allocate(Float.BYTES * source.neuroids().size());
            source.trials().read(progress, trial -> {
                bytes.clear();
                Arrays.stream(trial.responses()).forEach(response -> bytes.putFloat((float) response));
                DigestUtils.updateDigest(digest, trial.stimulus()).update(bytes.flip());
                action.accept(trial);
            });
            execution.recordFact("responses_sha256", HexFormat.of().formatHex(digest.digest()));
        }));
    }

    /** Records a file's SHA-256 as the fact {@code factKey}. Does nothing for a directory. */
    static void recordFileHash(Path file, String factKey, Execution execution) throws IOException {
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                MessageDigest digest = DigestUtils.getSha256Digest();
                byte[] buffer = new byte[1 << 18];
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    execution.getProgress().checkCancelled();
                    digest.update(buffer, 0, count);
                }
                execution.recordFact(factKey, HexFormat.of().formatHex(digest.digest()));
            }
        }
    }
}
