package org.ventral.formats.nwb;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.Hdf5Tree;
import org.ventral.formats.stimuli.Stimulus;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.TrialTable;

/**
 * The stimulus presentations of an NWB file: the rows of an intervals table, or the samples of a stimulus series.
 *
 * @param path of the table or series
 * @param onsets for each of {@code trials}, in seconds
 * @param durations likewise; NaN if the file gives none
 * @param images those that the file holds for these presentations; may be empty
 */
public record NwbPresentations(
        String path, TrialTable trials, double[] onsets, double[] durations, StimulusSet images) {
    /**
     * Reads the table or series {@code name} or, if that is empty, the only one that identifies stimuli.
     *
     * @param stimulusColumn a table's column of stimulus ids; empty to find it by its name
     */
    public static NwbPresentations read(Hdf5Tree file, String name, String stimulusColumn) {
        List<String> tables = file.listMembers("intervals").stream()
                .map(member -> "intervals/" + member)
                .toList();
        List<String> series = file.listMembers("stimulus/presentation").stream()
                .map(member -> "stimulus/presentation/" + member)
                .filter(path -> findIndexedImages(file, path).isPresent()
                        || NwbImages.hasFrames(file, path)
                        || hasImageFiles(file, path))
                .toList();
        List<String> all = Stream.concat(tables.stream(), series.stream()).toList();
        List<String> matches = !name.isEmpty() || all.size() == 1
                ? filterByName(all, name)
                : all.stream()
                        .filter(path -> tables.contains(path)
                                ? TrialTable.findStimulusColumn(
                                                listColumns(file, path).keySet(), stimulusColumn)
                                        .isPresent()
                                : stimulusColumn.isEmpty())
                        .toList();
        if (all.isEmpty()) {
            throw new InputException(file.getName()
                    + " has no presentations. Add a trials table with the column stimulus_id, or an IndexSeries.");
        } else if (matches.size() != 1) {
            String problem = matches.size() > 1
                    ? " has several tables of presentations"
                    : name.isEmpty()
                            ? " has no table with the stimulus column"
                            : " has no table of presentations named '" + name + "'";
            throw new InputException(file.getName() + problem + ". Set variable to one of "
                    + NameStrings.abbreviateAll((matches.isEmpty() ? all : matches)
                            .stream().map(NameStrings::getLastSegment).toList())
                    + ".");
        }
        String path = matches.get(0);
        return tables.contains(path) ? readTable(file, path, stimulusColumn) : readSeries(file, path);
    }

    /** The {@code paths} that equal {@code name} or end in it; all of them if it is empty. */
    static List<String> filterByName(List<String> paths, String name) {
        String suffix = name.startsWith("/") ? name : "/" + name;
        return paths.stream()
                .filter(path -> name.isEmpty() || ("/" + path).endsWith(suffix))
                .toList();
    }

    private static NwbPresentations readTable(Hdf5Tree file, String path, String requestedColumn) {
        String source = "'" + path + "' in " + file.getName();
        Map<String, List<String>> columns = new LinkedHashMap<>();
        listColumns(file, path).forEach((key, column) -> columns.put(key, column.readTexts()));
        String stimulusColumn = TrialTable.requireStimulusColumn(columns.keySet(), requestedColumn, source);
        TrialTable trials = new TrialTable(Objects.requireNonNull(columns.get(stimulusColumn)), columns, source);
        double[] onsets =
                selectTrials(trials, file.requireNumbers(path + "/start_time").readValues());
        double[] stops =
                selectTrials(trials, file.requireNumbers(path + "/stop_time").readValues());
        double[] durations = IntStream.range(0, onsets.length)
                .mapToDouble(trial -> stops[trial] - onsets[trial])
                .toArray();
        return new NwbPresentations(path, trials, onsets, durations, findNamedImages(file, trials.getIds()));
    }

    /** The columns with one readable value in each row, by key. */
    private static Map<String, ArrayVariable> listColumns(Hdf5Tree file, String path) {
        List<String> members = file.listMembers(path);
        long rowCount = file.requireNumbers(path + "/start_time").getSize();
        Map<String, ArrayVariable> columns = new LinkedHashMap<>();
        for (String member : members) {
            boolean isRagged = members.contains(member + "_index")
                    || (member.endsWith("_index") && members.contains(member.substring(0, member.lastIndexOf('_'))));
            file.findVariable(path + "/" + member)
                    .filter(column -> !isRagged && !member.equals("id") && column.getSize() == rowCount)
                    .filter(column -> !(column instanceof ArrayVariable.Unreadable))
                    .ifPresent(column -> columns.put(NameStrings.toKey(member), column));
        }
        return columns;
    }

    /** The one container that has an image of each name. Indices into frames are not evidence that they were shown. */
    private static StimulusSet findNamedImages(Hdf5Tree file, List<String> ids) {
        List<String> containers = NwbImages.listCollections(file).stream()
                .filter(path -> NwbImages.isContainer(file, path))
                .filter(path -> {
                    IdMatcher matcher = new IdMatcher(file.listMembers(path));
                    return ids.stream()
                            .noneMatch(id -> matcher.findCandidates(id).isEmpty());
                })
                .toList();
        return containers.size() == 1 ? NwbImages.readCollection(file, containers.get(0)) : StimulusSet.NONE;
    }

    private static NwbPresentations readSeries(Hdf5Tree file, String path) {
        String source = "'" + path + "' in " + file.getName();
        Optional<String> indexedImages = findIndexedImages(file, path);
        StimulusSet images = StimulusSet.NONE;
        List<String> ids;
        if (indexedImages.isPresent()) {
            String collection = indexedImages.get();
            if (NwbImages.hasFrames(file, collection) || NwbImages.hasOrder(file, collection)) {
                images = NwbImages.readCollection(file, collection);
            } else if (!hasImageFiles(file, collection)) {
                throw new InputException(
                        source + " holds indices into '" + collection
                                + "', which has no order_of_images, frames or image files. Set variable to a table that names the images.");
            }
            List<String> names = images.stimuli().isEmpty() ? readFileNames(file, collection) : images.getIds();
            ids = lookUpNames(file.requireNumbers(path + "/data").readValues(), names, source);
        } else if (NwbImages.hasFrames(file, path)) {
            StimulusSet frames = NwbImages.readCollection(file, path);
            // A repeated image is stored again, and takes the id of its first frame.
            Map<String, Stimulus> firstFrames = new LinkedHashMap<>();
            ids = new ArrayList<>();
            for (Stimulus frame : frames.stimuli()) {
                ids.add(firstFrames
                        .computeIfAbsent(DigestUtils.sha256Hex(frame.readImage().rgb()), hash -> frame)
                        .id());
            }
            images = frames.withStimuli(List.copyOf(firstFrames.values()));
        } else {
            ids = readFileNames(file, path);
        }
        TrialTable trials = new TrialTable(ids, Map.of(), source);
        double[] times = readTimes(file, path, ids.size());
        if (times.length != ids.size()) {
            throw new InputException(source + " has " + ids.size() + " stimuli and " + times.length
                    + " timestamps, which cannot be paired. Set variable to a table of presentations.");
        }
        double[] durations = new double[trials.getIds().size()];
        Arrays.fill(durations, Double.NaN);
        return new NwbPresentations(path, trials, selectTrials(trials, times), durations, images);
    }

    private static List<String> lookUpNames(double[] indices, List<String> names, String source) {
        return Arrays.stream(indices)
                .mapToObj(index -> {
                    if (index != (int) index || index < 0 || index >= names.size()) {
                        throw new InputException(source + " has the index " + NameStrings.formatNumber(index)
                                + ", which is not from 0 to " + (names.size() - 1) + ". Correct the file.");
                    }
                    return names.get((int) index);
                })
                .toList();
    }

    private static Optional<String> findIndexedImages(Hdf5Tree file, String path) {
        return file.resolvePath(path + "/indexed_images").or(() -> file.resolvePath(path + "/indexed_timeseries"));
    }

    private static boolean hasImageFiles(Hdf5Tree file, String path) {
        return file.resolvePath(path + "/external_file").isPresent();
    }

    private static List<String> readFileNames(Hdf5Tree file, String path) {
        return file.findVariable(path + "/external_file")
                .map(ArrayVariable::readTexts)
                .orElse(List.of());
    }

    private static double[] readTimes(Hdf5Tree file, String path, int count) {
        if (file.resolvePath(path + "/starting_time").isEmpty()) {
            return file.requireNumbers(path + "/timestamps").readValues();
        }
        double start = file.requireNumbers(path + "/starting_time").readValues()[0];
        double rate = NumberUtils.toDouble(file.readAttribute(path + "/starting_time", "rate"), Double.NaN);
        return IntStream.range(0, count)
                .mapToDouble(sample -> start + sample / rate)
                .toArray();
    }

    private static double[] selectTrials(TrialTable trials, double[] times) {
        return IntStream.range(0, trials.getIds().size())
                .map(trials::getRowIndex)
                .mapToDouble(row -> row < times.length ? times[row] : Double.NaN)
                .toArray();
    }
}
