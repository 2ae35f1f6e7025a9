package org.ventral.formats.nifti;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.ventral.core.InputException;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayFile;

/**
 * The NIfTI files of one subject on one grid, and the files that belong to each by BIDS's naming rule: a file applies
 * to an image if every underscore-separated part of its name, except the suffix {@code events}, is in the image's name.
 *
 * @param root the directory that was given, or that of the one file
 */
public record BidsRuns(Path root, List<NiftiImage> images) {
    /**
     * Opens a file, or the files of a directory.
     *
     * @param pattern selects among a directory's files by name, where {@code *} matches any text. If empty, the files
     *     with several volumes are selected or, if there are none, all files
     */
    public static BidsRuns open(Path location, String pattern) throws IOException {
        String name = NameStrings.getFileName(location);
        if (!Files.isDirectory(location)) {
            Path directory = Objects.requireNonNull(location.toAbsolutePath().getParent());
            return new BidsRuns(directory, List.of(new NiftiImage(directory.resolve(location.getFileName()), name)));
        }
        List<String> paths = NiftiImage.listDirectory(location);
        List<NiftiImage> images = paths.stream()
                .filter(path ->
                        pattern.isEmpty() || FilenameUtils.wildcardMatch(NameStrings.getLastSegment(path), pattern))
                .map(path -> new NiftiImage(location.resolve(path), path))
                .toList();
        if (images.isEmpty()) {
            throw new InputException("No NIfTI file in " + name + " matches '" + pattern
                    + "'. Set variable to a pattern such as *_bold.nii.gz. The files are "
                    + NameStrings.formatList(paths) + ".");
        } else if (pattern.isEmpty() && images.stream().anyMatch(image -> image.getVolumeCount() > 1)) {
            images = images.stream().filter(image -> image.getVolumeCount() > 1).toList();
        }
        List<String> subjects = images.stream()
                .flatMap(image -> Pattern.compile("(?<![^/_])sub(-[^/_.]+|j?\\d+)")
                        .matcher(image.getName())
                        .results())
                .map(MatchResult::group)
                .distinct()
                .toList();
        if (subjects.size() > 1) {
            throw new InputException(name + " has files of several subjects: " + NameStrings.formatList(subjects)
                    + ". Set recordings to the directory of one subject.");
        }
        images.forEach(images.get(0)::requireSameGrid);
        return new BidsRuns(location, images);
    }

    /** The files beside {@code file} that may be read with it, if it is a NIfTI file. They need not exist. */
    public static List<Path> listSidecarPaths(Path file) throws IOException {
        if (!NiftiImage.hasNiftiName(file.toString())) {
            return List.of();
        }
        String stem = NiftiImage.removeExtension(NameStrings.getFileName(file));
        return Stream.concat(
                        Stream.of(".json", ".tsv", ".csv").map(extension -> file.resolveSibling(stem + extension)),
                        listEventTables(
                                        Objects.requireNonNull(
                                                file.toAbsolutePath().getParent()),
                                        1)
                                .stream()
                                .filter(table -> matchesName(stem, table)))
                .toList();
    }

    public static boolean hasBoldSuffix(NiftiImage image) {
        return splitName(image.getStem()).contains("bold");
    }

    /**
     * The events table of each image, from the directory {@code searchRoot}; empty if no image has one. A table whose
     * name has no BIDS entity, such as {@code bold_events.tsv}, must be in the image's own subdirectory.
     */
    public List<Path> findEventTables(Path searchRoot, boolean isRecursive) throws IOException {
        List<Path> candidates = listEventTables(searchRoot, isRecursive ? FileArchive.MAX_DIRECTORY_DEPTH : 1);
        List<Optional<Path>> tables = images.stream()
                .map(image -> findEventTable(image, searchRoot, candidates))
                .toList();
        if (tables.stream().allMatch(Optional::isEmpty)) {
            return List.of();
        }
        Map<List<Object>, NiftiImage> imagesByRun = new HashMap<>();
        for (int i = 0; i < images.size(); i++) {
            NiftiImage image = images.get(i);
            Path table = tables.get(i)
                    .orElseThrow(() -> new InputException(image.getName()
                            + " has no events table, and other runs have one. Add it, or set variable to a pattern of the"
                            + " files to read, such as *task-images*_bold.nii.gz."));
            List<String> run = splitName(image.getStem()).stream()
                    .filter(part -> part.matches("(ses|run)-.*"))
                    .toList();
            NiftiImage previous = imagesByRun.put(List.of(table, run), image);
            if (previous != null && image.getVolumeCount() > 1) {
                throw new InputException(previous.getName() + " and " + image.getName() + " both belong to "
                        + NameStrings.getFileName(table) + ". Set variable to a pattern that matches one file of"
                        + " each run, or set events to one table with a row for each volume of all files.");
            }
        }
        return tables.stream().map(Optional::orElseThrow).toList();
    }

    /** The repetition time in seconds, from the JSON file beside {@code image} or else from its header. */
    public static double readRepetitionTime(NiftiImage image) throws IOException {
        Path sidecar = image.getFile().resolveSibling(image.getStem() + ".json");
        if (Files.isRegularFile(sidecar)) {
            JsonElement value = ArrayFile.translateErrors(
                    NameStrings.getFileName(sidecar),
                    () -> JsonParser.parseString(Files.readString(sidecar))
                            .getAsJsonObject()
                            .get("RepetitionTime"));
            if (value instanceof JsonPrimitive number && number.isNumber() && number.getAsDouble() > 0) {
                return number.getAsDouble();
            }
        }
        if (Double.isNaN(image.getTimeStep())) {
            throw new InputException("The header of " + image.getName()
                    + " gives no repetition time with a unit. Set repetition_time, in seconds.");
        }
        // The header's float32 stands for a decimal, such as 0.8.
        return Double.parseDouble(NameStrings.formatNumber(image.getTimeStep()));
    }

    private Optional<Path> findEventTable(NiftiImage image, Path searchRoot, List<Path> candidates) {

        Path subdirectory = root.relativize(image.getFile()).getParent();
        TreeMap<Integer, List<Path>> byPartCount = new TreeMap<>();
        for (Path candidate : candidates) {
            List<String> parts = splitName(NameStrings.removeExtension(NameStrings.getFileName(candidate)));
            boolean hasEntity = parts.stream().anyMatch(part -> part.contains("-"));
            boolean isBeside = Objects.equals(searchRoot.relativize(candidate).getParent(), subdirectory);
            if (matchesName(image.getStem(), candidate) && (hasEntity || isBeside)) {
                byPartCount
                        .computeIfAbsent(parts.size(), count -> new ArrayList<>())
                        .add(candidate);
            }
        }
        List<Path> matches =
                byPartCount.isEmpty() ? List.of() : byPartCount.lastEntry().getValue();
        if (matches.size() > 1) {
            throw new InputException("Several events tables match " + image.getName() + ": "
                    + NameStrings.formatList(matches.stream()
                            .map(file -> searchRoot.relativize(file).toString())
                            .toList())
                    + ". Set events to the directory that has the right one.");
        }
        return matches.stream().findFirst();
    }

    private static List<Path> listEventTables(Path directory, int maxDepth) throws IOException {
        try (Stream<Path> files = Files.walk(directory, maxDepth, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> NameStrings.getFileName(file).matches("([^.].*_)?events\\.tsv"))
                    .sorted()
                    .toList();
        }
    }

    private static boolean matchesName(String imageStem, Path table) {
        return splitName(imageStem + "_events")
                .containsAll(splitName(NameStrings.removeExtension(NameStrings.getFileName(table))));
    }

    /** {@code run-01} and {@code run-1} are one run, as fMRIPrep has dropped the padding. */
    private static List<String> splitName(String stem) {
        return List.of(stem.replaceAll("(?<=run-)0+(?=\\d)", "").split("_", -1));
    }
}
