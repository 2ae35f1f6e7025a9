package org.ventral.formats.recordings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.stimuli.ImageArray;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.stimuli.TrainTestIds;
import org.ventral.formats.table.MetadataField;

/**
 * The two distributions of Kay et al.'s fMRI data: CRCNS's vim-1 and Neuromatch Academy's. Each keeps its training and
 * test stimuli in separate arrays, which become one table with a column {@code split}.
 */
public final class Kay2008 {
    /** The seven visual areas. vim-1 numbers them from 1, and gives 0 to all other voxels. */
    public static final List<String> AREAS = List.of("V1", "V2", "V3", "V3A", "V3B", "V4", "LatOcc");

    public static final String OTHER_AREA = "Other";

    private static final List<String> SPLITS = TrainTestIds.SPLITS;
    private static final List<String> NEUROMATCH_VARIABLES = List.of("responses", "responses_test", "roi");
    private static final List<List<String>> STIMULUS_VARIABLES =
            List.of(List.of("stimuli", "stimuli_test"), List.of("stimTrn", "stimVal"));

    private Kay2008() {}

    /** The names of the training responses, the test responses and the regions, if the file is one of the two. */
    private static Optional<List<String>> findVariableNames(ArrayFile file, String variable) {
        String subject = variable.matches("(dataTrn)?S[12]") ? StringUtils.right(variable, 2) : "S1";
        List<String> crcns = List.of("dataTrn" + subject, "dataVal" + subject, "roi" + subject);
        // Neuromatch's file has only the first subject.
        return (subject.equals("S1") ? Stream.of(NEUROMATCH_VARIABLES, crcns) : Stream.of(crcns))
                .filter(names -> variable.isEmpty() || variable.equals(subject) || variable.equals(names.get(0)))
                .filter(names -> hasArrays(file, names))
                .findFirst();
    }

    private static boolean hasArrays(ArrayFile file, List<String> names) {
        return names.stream().allMatch(name -> file.findVariable(name).orElse(null) instanceof NumericArray);
    }

    static Optional<RecordingsSource> readRecordings(ArrayFile file, RecordingsRequest request) {
        return findVariableNames(file, request.variable()).map(names -> {
            boolean neuromatch = names.equals(NEUROMATCH_VARIABLES);
            List<Neuroid> voxels = readVoxels(file, names.get(2));
            List<String> presentAreas = AREAS.stream()
                    .filter(area ->
                            voxels.stream().anyMatch(voxel -> voxel.region().equals(area)))
                    .toList();
            RecordingsRequest areas = request.regions().isEmpty() ? request.withRegions(presentAreas) : request;
            List<String> axes = neuromatch ? List.of("stimulus", "voxel") : List.of("voxel", "stimulus");
            List<RecordingsSource> parts = new ArrayList<>();
            for (int part = 0; part < SPLITS.size(); part++) {
                DataAssembly assembly =
                        new DataAssembly(file, getArray(file, names.get(part)), axes, 0, ArrayRecordings.AXIS_HINTS);
                if (assembly.getLength(AxisRole.NEUROID) != voxels.size()) {
                    throw new InputException(assembly.describe() + " does not have the " + voxels.size() + " voxels of "
                            + names.get(2) + ". Download the file again.");
                }
                List<String> ids =
                        NameStrings.createNumberedNames(SPLITS.get(part), (int) assembly.getLength(AxisRole.STIMULUS));
                parts.add(new ArrayRecordings(assembly, ArrayNeuroids.of(voxels), areas, ids).createRecordings());
            }
            RecordingsSource both = RecordingsSource.concatenateSplits(parts, List.of("", ""));
            return both.withTrials(
                    neuromatch ? "" : "The responses were those in " + names.get(0) + " and " + names.get(1) + ".",
                    both.trials());
        });
    }

    /** The images of {@code kay_images.npz} or {@code Stimuli.mat}, if the file is one of those. */
    static Optional<StimulusSet> readStimuli(ArrayFile file) {
        return STIMULUS_VARIABLES.stream()
                .filter(names -> hasArrays(file, names))
                .findFirst()
                .map(names -> {
                    List<StimulusSet> parts = ImageArray.readWithSharedScale(
                            names.stream().map(name -> getArray(file, name)).toList(), SPLITS);
                    return StimulusSet.concatenate(IntStream.range(0, parts.size())
                            .mapToObj(part -> parts.get(part).withField(MetadataField.SPLIT, index -> SPLITS.get(part)))
                            .toList());
                });
    }

    /**
     * Adds Neuromatch's labels. They are an ImageNet network's predictions and those predictions' WordNet ancestors,
     * from the coarsest, {@code label}, to the prediction itself, {@code label_3}.
     */
    public static StimulusSet addLabels(StimulusSet stimuli, List<ArrayFile> trainAndTest) {
        int levelCount = 4;
        List<List<String>> parts = trainAndTest.stream()
                .map(file -> file.variables().get(0).readTexts())
                .toList();
        if (parts.stream().mapToInt(List::size).sum()
                != levelCount * stimuli.stimuli().size()) {
            throw new InputException("The labels in " + trainAndTest.get(0).name() + " and "
                    + trainAndTest.get(1).name() + " do not match the images. Remove those files from the cache.");
        }
        StimulusSet labelled = stimuli;
        for (int level = 0; level < levelCount; level++) {
            List<String> labels = new ArrayList<>();
            for (List<String> part : parts) {
                labels.addAll(part.subList(level * part.size() / levelCount, (level + 1) * part.size() / levelCount));
            }
            labelled = labelled.withField(
                    level == 0 ? MetadataField.LABEL : new MetadataField("label_" + level, MetadataField.Kind.TEXT),
                    labels::get);
        }
        return labelled;
    }

    private static NumericArray getArray(ArrayFile file, String name) {
        return (NumericArray) file.findVariable(name).orElseThrow();
    }

    private static List<Neuroid> readVoxels(ArrayFile file, String variableName) {
        double[] regions = getArray(file, variableName).readValues();
        return IntStream.range(0, regions.length)
                .mapToObj(i -> new Neuroid(
                        regions[i] >= 1 && regions[i] <= AREAS.size() ? AREAS.get((int) regions[i] - 1) : OTHER_AREA,
                        Integer.toString(i)))
                .toList();
    }
}
