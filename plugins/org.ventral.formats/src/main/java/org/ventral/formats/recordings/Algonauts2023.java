package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusSet;

/**
 * One subject's directory of the Algonauts 2023 challenge: an array of images by vertices for each hemisphere, whose
 * rows follow the sorted image names, and ROI masks over those vertices.
 */
public final class Algonauts2023 implements RecordingsFormat {
    private static final List<String> HEMISPHERES = List.of("lh", "rh");
    private static final List<String> SPLIT_NAMES = List.of("training", "test");
    private static final String MASK_DIRECTORY = "roi_masks";
    private static final Pattern MAPPING_FILE = Pattern.compile("mapping_(.+)\\.npy");

    /** The vertices with {@code label} in the masks of {@code roiClass}, such as {@code floc-faces}. */
    private record Roi(String roiClass, String name, int label) {}

    static boolean isSubjectDirectory(Path directory) {
        return Files.isRegularFile(getResponseFile(directory, SPLIT_NAMES.get(0), HEMISPHERES.get(0)));
    }

    /** The images of the splits that have responses. */
    static StimulusSet openStimuli(Path directory, OpenFiles openFiles) throws IOException {
        return StimulusSet.concatenate(openSplitImages(directory, openFiles));
    }

    @Override
    public List<String> getExtensions() {
        return List.of();
    }

    @Override
    public boolean canReadDirectory(Path directory) {
        return isSubjectDirectory(directory);
    }

    @Override
    public Experiment open(Path directory, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        List<StimulusSet> images = openSplitImages(directory, openFiles);
        List<Roi> rois = selectRois(directory, request.regions(), openFiles);
        List<RecordingsSource> splits = new ArrayList<>();
        for (int split = 0; split < images.size(); split++) {
            splits.add(openSplit(
                    directory, SPLIT_NAMES.get(split), images.get(split).getIds(), rois, request, openFiles));
        }
        RecordingsSource recordings =
                splits.size() == 1 ? splits.get(0) : RecordingsSource.concatenateSplits(splits, List.of("", ""));
        String description =
                "The rows of each hemisphere's array were paired by position with the sorted images of the Algonauts 2023 kit.";
        return new Experiment(
                recordings,
                stimuli.stimuli().isEmpty() ? StimulusSet.concatenate(images) : stimuli,
                new Pairing(recordings.knownStimulusIds(), description, Pairing.Kind.POSITION));
    }

    private static Path getResponseFile(Path directory, String split, String hemisphere) {
        return directory.resolve(split + "_split/" + split + "_fmri/" + hemisphere + "_" + split + "_fmri.npy");
    }

    /** The kit has the test responses only since the challenge ended. */
    private static List<StimulusSet> openSplitImages(Path directory, OpenFiles openFiles) throws IOException {
        List<StimulusSet> sets = new ArrayList<>();
        for (String split : SPLIT_NAMES) {
            if (Files.exists(getResponseFile(directory, split, HEMISPHERES.get(0)))) {
                sets.add(StimulusSet.open(
                        requireExisting(directory.resolve(split + "_split/" + split + "_images")), "", openFiles));
            }
        }
        return sets;
    }

    /** {@code regions} may name ROIs or whole classes of them. Empty if it names only hemispheres, or nothing. */
    private static List<Roi> selectRois(Path directory, List<String> regions, OpenFiles openFiles) throws IOException {
        if (regions.stream().allMatch(HEMISPHERES::contains)) {
            return List.of();
        }
        List<Roi> rois = new ArrayList<>();
        Path masks = requireExisting(directory.resolve(MASK_DIRECTORY));
        for (String path : FileArchive.listDirectory(masks).stream()
                .map(FileArchive.Member::path)
                .sorted()
                .toList()) {
            Matcher name = MAPPING_FILE.matcher(path);
            if (name.matches()) {
                List<String> entries = ArrayFormats.DEFAULT
                        .open(masks.resolve(path), openFiles)
                        .variables()
                        .get(0)
                        .readTexts();
                for (int i = 0; i + 1 < entries.size(); i += 2) {
                    int label = IdMatcher.parseIndex(entries.get(i)).orElse(0);
                    if (label > 0) {
                        rois.add(new Roi(name.group(1), entries.get(i + 1), label));
                    }
                }
            }
        }
        RegionSelection.checkRegionsExist(
                regions,
                Stream.concat(rois.stream().map(Roi::roiClass), rois.stream().map(Roi::name))
                        .distinct()
                        .toList(),
                NameStrings.getFileName(directory));
        return rois.stream()
                .filter(roi -> regions.stream()
                        .anyMatch(region -> region.equalsIgnoreCase(roi.name) || region.equalsIgnoreCase(roi.roiClass)))
                .toList();
    }

    private static RecordingsSource openSplit(
            Path directory,
            String split,
            List<String> ids,
            List<Roi> rois,
            RecordingsRequest request,
            OpenFiles openFiles)
            throws IOException {
        List<ArrayRecordings> arrays = new ArrayList<>();
        List<Neuroid> neuroids = new ArrayList<>();
        // Each neuroid's index among the concatenated vertices that the arrays read. ROIs may overlap.
        IntStream.Builder sourceIndices = IntStream.builder();
        int readCount = 0;
        for (String hemisphere : HEMISPHERES) {
            ArrayFile file = ArrayFormats.DEFAULT.open(
                    requireExisting(getResponseFile(directory, split, hemisphere)), openFiles);
            DataAssembly assembly = new DataAssembly(
                    file,
                    file.selectArray("", "variable", array -> true),
                    List.of("stimulus", "neuroid"),
                    0,
                    ArrayRecordings.AXIS_HINTS);
            if (assembly.getLength(AxisRole.STIMULUS) != ids.size()) {
                throw new InputException(assembly.describe() + " does not have a row for each of the " + ids.size()
                        + " images in " + split + "_images. Extract the kit again.");
            }
            int vertexCount = (int) assembly.getLength(AxisRole.NEUROID);
            Map<String, int[]> verticesByRegion = new LinkedHashMap<>();
            for (Roi roi : rois) {
                verticesByRegion.put(roi.name, readVertices(directory, hemisphere, roi, vertexCount, openFiles));
            }
            if (request.regions().isEmpty() || request.regions().contains(hemisphere)) {
                verticesByRegion.put(hemisphere, IntStream.range(0, vertexCount).toArray());
            }
            int[] vertices = verticesByRegion.values().stream()
                    .flatMapToInt(Arrays::stream)
                    .sorted()
                    .distinct()
                    .toArray();
            for (Map.Entry<String, int[]> region : verticesByRegion.entrySet()) {
                for (int vertex : region.getValue()) {
                    neuroids.add(new Neuroid(region.getKey(), hemisphere + "_" + vertex));
                    sourceIndices.add(readCount + Arrays.binarySearch(vertices, vertex));
                }
            }
            if (vertices.length > 0) {
                ArrayNeuroids columns = new ArrayNeuroids(
                        Collections.nCopies(vertices.length, new Neuroid(hemisphere, "")), vertices, "");
                // The rows are contiguous in the file, so short blocks cost no further pass.
                arrays.add(new ArrayRecordings(assembly, columns, request.withRegions(List.of()), ids)
                        .limitBlockLength(256));
                readCount += vertices.length;
            }
        }
        if (neuroids.isEmpty()) {
            throw new InputException(NameStrings.getFileName(directory) + " has no vertex in "
                    + NameStrings.formatList(request.regions()) + ". Set region to another ROI.");
        }
        RegionSelection selection =
                new RegionSelection(neuroids, sourceIndices.build().toArray());
        return new RecordingsSource(List.of(), neuroids, ids, "", (progress, action) -> {
            List<Iterator<double[]>> rows = arrays.stream()
                    .map(array -> array.iterateRows(Progress.NONE))
                    .toList();
            for (int index = 0; index < ids.size(); index++) {
                progress.report((double) index / ids.size(), "reading the recordings");
                double[] vertices = rows.stream()
                        .map(Iterator::next)
                        .reduce(ArrayUtils::addAll)
                        .orElseThrow();
                action.accept(
                        new RecordingsSource.Trial(ids.get(index), Map.of(), selection.selectResponses(vertices)));
            }
        });
    }

    private static int[] readVertices(Path directory, String hemisphere, Roi roi, int vertexCount, OpenFiles openFiles)
            throws IOException {
        Path file = directory.resolve(MASK_DIRECTORY).resolve(hemisphere + "." + roi.roiClass + "_challenge_space.npy");
        NumericArray mask =
                ArrayFormats.DEFAULT.open(requireExisting(file), openFiles).selectArray("", "variable", array -> true);
        if (mask.getSize() != vertexCount) {
            throw new InputException(mask.describe() + " does not have the " + vertexCount
                    + " vertices of the responses. Use the masks of the same subject.");
        }
        double[] labels = mask.readValues();
        return IntStream.range(0, vertexCount)
                .filter(vertex -> labels[vertex] == roi.label)
                .toArray();
    }

    private static Path requireExisting(Path path) {
        if (!Files.exists(path)) {
            throw new InputException("The Algonauts 2023 kit lacks " + path + ". Extract it again.");
        }
        return path;
    }
}
