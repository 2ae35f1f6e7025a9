package org.ventral.formats.nifti;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.table.CsvTable;

/**
 * The voxels of each region. Regions may overlap.
 *
 * @param voxelsByRegion storage indices, in the order of NumPy's {@code data[mask]}. The key is empty for a single
 *     binary mask, which names no region
 * @param method how the voxels were selected, as a sentence
 */
public record VoxelRegions(Map<String, int[]> voxelsByRegion, String method) {
    private static final List<String> INDEX_COLUMNS = List.of("index", "id", "value", "label_id", "roi_id");
    private static final List<String> NAME_COLUMNS = List.of("name", "label", "region", "roi", "abbreviation");

    /** The voxels that are neither 0 nor NaN in some volume of {@code data}. */
    public static VoxelRegions findNonZero(NiftiImage data) throws IOException {
        int[] voxels = data.getGrid().streamIndices().toArray();
        boolean[] isNonZero = new boolean[voxels.length];
        data.readVolumes(voxels, Progress.NONE, (values, volume) -> {
            for (int i = 0; i < values.length; i++) {
                isNonZero[voxels[i]] |= Math.abs(values[i]) > 0;
            }
        });
        int[] selected = Arrays.stream(voxels).filter(voxel -> isNonZero[voxel]).toArray();
        if (selected.length == 0) {
            throw new InputException("Every voxel of " + data.getName() + " is 0 or NaN. Choose another file.");
        }
        return new VoxelRegions(
                Map.of("", selected),
                "Voxels that are 0 or NaN in every volume of " + data.getName() + " were excluded.");
    }

    /**
     * Reads a binary mask, an atlas of integer labels, or a directory of either. Values that are not positive are
     * background.
     *
     * @param labelTable the names of an atlas's labels; if empty, a table named like the atlas is used, if there is one
     * @param data the image whose grid the masks must have
     */
    public static VoxelRegions read(Path location, Optional<Path> labelTable, NiftiImage data) throws IOException {
        boolean isDirectory = Files.isDirectory(location);
        String name = NameStrings.getFileName(location);
        List<NiftiImage> masks = isDirectory
                ? NiftiImage.listDirectory(location).stream()
                        .map(path -> new NiftiImage(location.resolve(path), path))
                        .toList()
                : List.of(new NiftiImage(location, name));
        Map<String, BitSet> members = new LinkedHashMap<>();
        for (NiftiImage mask : masks) {
            data.requireSameGrid(mask);
            SortedMap<Integer, BitSet> voxelsByLabel = readLabels(mask);
            Optional<Path> table = labelTable.or(() -> findLabelTable(mask));
            Map<Integer, String> names = table.isPresent() ? readNames(table.get()) : Map.of();
            voxelsByLabel.forEach((label, voxels) -> {
                boolean isBinary = voxelsByLabel.size() == 1;
                String defaultName =
                        isDirectory ? mask.getStem() + (isBinary ? "" : "-" + label) : isBinary ? "" : "roi" + label;
                // A colon separates the region from the id in a neuroid's name.
                String region = names.getOrDefault(label, defaultName).replace(':', '-');
                members.computeIfAbsent(region, key -> new BitSet()).or(voxels);
            });
        }
        if (members.isEmpty()) {
            throw new InputException("The mask " + name + " has no positive voxel. Choose another mask.");
        }
        int[] order = data.getGrid().streamIndices().toArray();
        Map<String, int[]> voxelsByRegion = new LinkedHashMap<>();
        members.forEach((region, voxels) -> voxelsByRegion.put(
                region, Arrays.stream(order).filter(voxels::get).toArray()));
        return new VoxelRegions(voxelsByRegion, "Voxels were selected by " + name + ".");
    }

    private static SortedMap<Integer, BitSet> readLabels(NiftiImage mask) throws IOException {
        if (mask.getVolumeCount() > 1) {
            throw new InputException(
                    "The mask " + mask.getName() + " has " + mask.getVolumeCount()
                            + " volumes. Save one volume of integer labels, or a directory with a binary mask for each region.");
        }
        SortedMap<Integer, BitSet> voxelsByLabel = new TreeMap<>();
        mask.readVolumes(
                IntStream.range(0, mask.getGrid().getVoxelCount()).toArray(), Progress.NONE, (values, volume) -> {
                    for (int voxel = 0; voxel < values.length; voxel++) {
                        // Integers that were stored with a slope are inexact.
                        double label = Math.rint(values[voxel]);
                        if (Math.abs(values[voxel] - label) > 1e-3) {
                            throw new InputException(
                                    "The mask " + mask.getName() + " has the value "
                                            + NameStrings.formatNumber(values[voxel]) + " at voxel "
                                            + mask.getGrid().formatVoxelId(voxel)
                                            + ". Threshold a probability map, and resample an atlas with nearest-neighbour interpolation.");
                        } else if (label > 0) {
                            voxelsByLabel
                                    .computeIfAbsent((int) label, key -> new BitSet())
                                    .set(voxel);
                        }
                    }
                });
        return voxelsByLabel;
    }

    private static Optional<Path> findLabelTable(NiftiImage atlas) {
        return Stream.of(".tsv", ".csv")
                .map(extension -> atlas.getFile().resolveSibling(atlas.getStem() + extension))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Map<Integer, String> readNames(Path file) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            CsvTable table = CsvTable.openWithKeyColumn(file, INDEX_COLUMNS, openFiles);
            int indexColumn = table.findColumn(INDEX_COLUMNS).orElseThrow();
            int nameColumn = table.findColumn(NAME_COLUMNS)
                    .orElseThrow(() -> new InputException(table.getName()
                            + " has no column named name. Give the atlas's labels the columns index and name."));
            Map<Integer, String> names = new HashMap<>();
            table.forEachRow(Progress.NONE, row -> {
                if (names.put(row.parseInteger(indexColumn), row.getRequiredText(nameColumn)) != null) {
                    throw row.createError(indexColumn, "has a row already. Remove one of them.");
                }
            });
            return names;
        }
    }
}
