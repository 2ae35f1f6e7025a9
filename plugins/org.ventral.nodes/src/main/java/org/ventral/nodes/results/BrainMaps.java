package org.ventral.nodes.results;

import static org.ventral.core.table.BrainSchemas.NEUROID_SCORES;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.AtomicFile;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.Columns;
import org.ventral.formats.nifti.NiftiImage;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.node.api.Table;
import org.ventral.report.chart.Figure;
import org.ventral.report.figure.BrainMapChart;
import org.ventral.report.output.ResultDirectory;

/** NIfTI maps and slice figures of each table of per-neuroid values whose recordings were on a voxel grid. */
final class BrainMaps {
    private static final int MAX_FIGURE_COUNT = 6;
    private static final int MAX_STEM_LENGTH = 150;

    /** File names and titles always have these labels, without the column's name. Others appear where they vary. */
    private static final Set<String> MAIN_LABELS = Set.of(Columns.MODEL.name(), Columns.LAYER.name());

    private final Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    private final Set<String> lowerCaseStems = new HashSet<>();
    private final List<Figure> figures = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** A table that does not form maps gives a warning, so that the other results are still written. */
    BrainMaps(List<Table> tables, Progress progress) {
        for (Table table : tables) {
            List<String> grids = table.provenance().steps().stream()
                    .flatMap(step -> Stream.ofNullable(step.facts().get(VoxelGrid.FACT_KEY)))
                    .distinct()
                    .toList();
            if (grids.isEmpty()
                    || table.spec().findColumn(NEUROID_SCORES.neuroid.name()).isEmpty()) {
                continue;
            }
            try {
                if (grids.size() > 1) {
                    throw new InputException("The recordings are on several voxel grids. Connect a table for each.");
                }
                VoxelGrid grid = VoxelGrid.fromJson(grids.get(0));
                VoxelScores scores = new VoxelScores(table, grid, progress);
                addFiles(scores, grid);
                addFigures(scores, grid);
            } catch (InputException e) {
                warnings.add("No NIfTI maps were written for "
                        + table.spec().findName().orElse("a table") + ". " + e.getMessage());
            }
        }
    }

    /** By the path in the output directory. */
    Map<String, AtomicFile.Content> getFiles() {
        return files;
    }

    List<Figure> getFigures() {
        return figures;
    }

    List<String> getWarnings() {
        return warnings;
    }

    private void addFiles(VoxelScores scores, VoxelGrid grid) {
        for (VoxelScores.Group group : scores.getGroups()) {
            for (int index = 0; index < scores.getValueNames().size(); index++) {
                int valueIndex = index;
                if (scores.computeMean(group, valueIndex).isPresent()) {
                    String name = String.join("_", formatLabels(scores, group, "-")) + "_"
                            + scores.getValueNames().get(valueIndex);
                    files.put(
                            allocatePath(name),
                            out -> NiftiImage.writeVolume(grid, scores.createVolume(group, valueIndex), out));
                }
            }
        }
    }

    /** For each model, the map of {@code raw}, or else of the first value column, that has the highest mean. */
    private void addFigures(VoxelScores scores, VoxelGrid grid) {
        if (scores.getValueNames().isEmpty()) {
            return;
        }
        int rawIndex = scores.getValueNames().indexOf(Columns.RAW.name());
        int valueIndex = Math.max(0, rawIndex);
        int modelIndex = scores.getLabelNames().indexOf(Columns.MODEL.name());
        Comparator<VoxelScores.Group> byMean = Comparator.comparingDouble(
                group -> scores.computeMean(group, valueIndex).orElseThrow());
        scores.getGroups().stream()
                .filter(group -> scores.computeMean(group, valueIndex).isPresent())
                .collect(Collectors.toMap(
                        group -> modelIndex < 0 ? "" : group.labels.get(modelIndex),
                        group -> group,
                        BinaryOperator.maxBy(byMean)))
                .values()
                .stream()
                .sorted(byMean.reversed())
                .limit(MAX_FIGURE_COUNT - figures.size())
                .map(group -> new BrainMapChart(
                                scores.createVolume(group, valueIndex), grid.shape(), grid.computeAffine())
                        .createChart(
                                String.join(", ", formatLabels(scores, group, " ")),
                                rawIndex < 0 ? scores.getValueNames().get(0) : "Predictivity (r)")
                        .simulated(scores.isSimulated()))
                .forEachOrdered(chart -> figures.add(Figure.unpack(chart.toPng())));
    }

    private static List<String> formatLabels(VoxelScores scores, VoxelScores.Group group, String separator) {
        List<String> names = scores.getLabelNames();
        return IntStream.range(0, names.size())
                .filter(i -> !group.labels.get(i).isEmpty())
                .filter(i -> MAIN_LABELS.contains(names.get(i))
                        || scores.getGroups().stream()
                                .anyMatch(other -> !other.labels.get(i).equals(group.labels.get(i))))
                .mapToObj(
                        i -> (MAIN_LABELS.contains(names.get(i)) ? "" : names.get(i) + separator) + group.labels.get(i))
                .toList();
    }

    /** Labels are users' text, and file names are case-insensitive on Windows and macOS. */
    private String allocatePath(String name) {
        String baseStem = StringUtils.right(name.replaceAll("[^A-Za-z0-9_-]+", "-"), MAX_STEM_LENGTH)
                .replaceFirst("^[_-]+", "");
        String stem = baseStem.isEmpty() ? "map" : baseStem;
        for (int number = 2; !lowerCaseStems.add(stem.toLowerCase(Locale.ROOT)); number++) {
            stem = baseStem + "-" + number;
        }
        return ResultDirectory.MAPS_DIRECTORY + "/" + stem + ".nii.gz";
    }
}
