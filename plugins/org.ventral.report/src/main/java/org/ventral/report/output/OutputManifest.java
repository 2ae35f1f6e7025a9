package org.ventral.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.AtomicFile;
import org.ventral.core.InputException;

/**
 * The result files that Ventral wrote in a directory. A name may have several entries.
 *
 * @param runId identifies the run that wrote {@code files}; absent in directories of version 0.1.0
 * @param modelRunIds identifies the run that wrote each model, by file name; absent likewise
 */
record OutputManifest(
        @SerializedName("format") int format,
        @SerializedName("files") List<Entry> files,
        @SerializedName("runId") @Nullable String runId,
        @SerializedName("modelRunIds") @Nullable Map<String, String> modelRunIds) {
    static final String FILE_NAME = ".ventral-files.json";

    private static final int FORMAT_VERSION = 1;

    /**
     * Matches a file in the directory or in its figures or maps subdirectory, which prevents path traversal by an untrusted
     * manifest.
     */
    private static final Pattern CONTAINED_PATH = Pattern.compile("(" + ResultDirectory.FIGURES_DIRECTORY + "/|"
            + ResultDirectory.MAPS_DIRECTORY + "/)?[^./\\\\:][^/\\\\:]*");

    /**
     * @param modified the modification time in milliseconds; a file with the same time and {@code size} is not hashed
     *     again
     */
    record Entry(
            @SerializedName("name") String name,
            @SerializedName("size") long size,
            @SerializedName("modified") long modified,
            @SerializedName("sha256") String sha256) {
        static Entry of(String name, Path file) throws IOException {
            return new Entry(
                    name, Files.size(file), Files.getLastModifiedTime(file).toMillis(), computeHash(file));
        }

        boolean matchesFile(Path file) throws IOException {
            return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.size(file) == size
                    && (Files.getLastModifiedTime(file).toMillis() == modified
                            || computeHash(file).equals(sha256));
        }

        private static String computeHash(Path file) throws IOException {
            return new DigestUtils("SHA-256").digestAsHex(file);
        }
    }

    static OutputManifest read(Path directory) throws IOException {
        Path file = directory.resolve(FILE_NAME);
        if (!Files.exists(file)) {
            return new OutputManifest(FORMAT_VERSION, List.of(), null, null);
        }
        String errorMessage =
                file + " is damaged or from a newer Ventral, so the result files cannot be distinguished from other"
                        + " files. Choose another output directory.";
        OutputManifest manifest;
        try {
            manifest = new Gson().fromJson(new String(Files.readAllBytes(file), UTF_8), OutputManifest.class);
        } catch (JsonParseException e) {
            throw new InputException(errorMessage, e);
        }
        if (manifest == null
                || manifest.format != FORMAT_VERSION
                || manifest.files == null
                || !manifest.files.stream().allMatch(OutputManifest::isContained)) {
            throw new InputException(errorMessage);
        }
        return manifest;
    }

    void write(Path directory) throws IOException {
        AtomicFile.write(
                directory.resolve(FILE_NAME),
                out -> out.write(new Gson().toJson(this).getBytes(UTF_8)));
    }

    OutputManifest withResults(List<Entry> results, String resultsRunId) {
        return new OutputManifest(FORMAT_VERSION, results, resultsRunId, modelRunIds);
    }

    OutputManifest withModel(String name, String modelRunId) {
        Map<String, String> runIds = new TreeMap<>(Objects.requireNonNullElse(modelRunIds, Map.of()));
        runIds.put(name, modelRunId);
        return new OutputManifest(FORMAT_VERSION, files, runId, runIds);
    }

    /** Empty if it was not recorded. */
    String getResultsRunId() {
        return Objects.requireNonNullElse(runId, "");
    }

    /** Empty if it was not recorded. */
    String getModelRunId(String name) {
        return modelRunIds == null ? "" : Objects.requireNonNullElse(modelRunIds.get(name), "");
    }

    List<String> getFileNames() {
        return files.stream().map(Entry::name).distinct().toList();
    }

    /** Whether the file {@code name} matches its manifest entry. */
    boolean isUnmodified(Path directory, String name) throws IOException {
        for (Entry entry : files) {
            if (entry.name().equals(name) && entry.matchesFile(directory.resolve(name))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isContained(Entry entry) {
        return entry != null
                && entry.name != null
                && CONTAINED_PATH.matcher(entry.name).matches();
    }
}
