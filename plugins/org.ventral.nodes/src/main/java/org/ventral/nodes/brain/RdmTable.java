package org.ventral.nodes.brain;

import static org.ventral.core.table.RdmSchemas.RDMS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.neuro.similarity.Rdm;
import org.ventral.neuro.split.LabelOrder;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** A table of the RDM Reader, whose rows may have been filtered, sorted or concatenated. */
final class RdmTable implements RdmSource {
    private static final String TABLE_NAME = "RDMs";

    private record MatrixRow(int index, float[] values) {}

    private final RdmSettings settings;
    private final Execution execution;

    /** By region, subject and stimulus id. */
    private final Map<String, Map<String, Map<String, MatrixRow>>> rows = new LinkedHashMap<>();

    /** Each stimulus's lowest index in any matrix. */
    private final Map<String, Integer> matrixIndices = new HashMap<>();

    private final List<String> ids;

    RdmTable(Table table, RdmSettings settings, Execution execution) {
        this.settings = settings;
        this.execution = execution;
        table.forEach(this::addRow);
        if (rows.isEmpty()) {
            throw new InputException("The RDMs table is empty. Check the upstream nodes.");
        }
        for (String region : settings.regions()) {
            if (rows.keySet().stream().noneMatch(region::equalsIgnoreCase)) {
                throw new InputException("The RDMs have no region '" + region + "'. Choose among "
                        + ExclusionWarnings.formatNames(rows.keySet()) + ".");
            }
        }
        rows.keySet()
                .removeIf(name -> !settings.regions().isEmpty()
                        && settings.regions().stream().noneMatch(name::equalsIgnoreCase));
        rows.values().stream()
                .flatMap(subjects -> subjects.values().stream())
                .forEach(matrix -> matrix.forEach((id, row) -> matrixIndices.merge(id, row.index, Math::min)));
        ids = matrixIndices.keySet().stream()
                .sorted(LabelOrder.createComparator(matrixIndices.keySet()))
                .toList();
    }

    static boolean isRdmSpec(TableSpec spec) {
        return spec.findColumn(RDMS.dissimilarities.name()).isPresent();
    }

    static void checkSpec(TableSpec spec) {
        RDMS.getColumns().forEach(column -> spec.requireColumn(column, TABLE_NAME));
    }

    @Override
    public List<String> getIds() {
        return ids;
    }

    @Override
    public List<RegionRdms> loadRegions(int[] matched) {
        List<String> matchedIds = IntStream.of(matched).mapToObj(ids::get).toList();
        List<RegionRdms> regions = new ArrayList<>();
        rows.forEach((region, subjects) -> regions.add(RegionRdms.of(
                region,
                subjects.entrySet().stream()
                        .map(subject -> createRdm(region, subject.getKey(), subject.getValue(), matchedIds))
                        .toList(),
                matchedIds,
                settings.metric(),
                execution)));
        return regions;
    }

    @Override
    public List<String> getSortLabels() {
        return ids.stream().map(id -> String.valueOf(matrixIndices.get(id))).toList();
    }

    @Override
    public String getSortKey() {
        return "their index in the file";
    }

    @Override
    public boolean isSimulated() {
        return false;
    }

    private void addRow(Row row) {
        TableSpec spec = row.spec();
        String region = row.getText(spec.requireColumn(RDMS.region, TABLE_NAME));
        String subject = row.getText(spec.requireColumn(RDMS.subject, TABLE_NAME));
        String id = row.getText(spec.requireColumn(RDMS.stimulusId, TABLE_NAME));
        double index = row.getDouble(spec.requireColumn(RDMS.stimulusIndex, TABLE_NAME));
        float[] values = row.getVector(spec.requireColumn(RDMS.dissimilarities, TABLE_NAME));
        if (!(index >= 0 && index < values.length) || values[(int) index] != 0) {
            throw new InputException("The stimulus_index of '" + id + "' in " + region + " is not the position of the"
                    + " diagonal in its dissimilarities. Keep that column as the RDM Reader wrote it.");
        }
        MatrixRow previous = rows.computeIfAbsent(region, key -> new TreeMap<>(NameStrings.NATURAL_ORDER))
                .computeIfAbsent(subject, key -> new HashMap<>())
                .put(id, new MatrixRow((int) index, values));
        if (previous != null) {
            throw new InputException("Stimulus '" + id + "' occurs twice in the RDM of subject " + subject + " in "
                    + region + ". Give each RDM its own region or subject.");
        }
    }

    private static RegionRdms.SubjectRdm createRdm(
            String region, String subject, Map<String, MatrixRow> matrix, List<String> matchedIds) {
        int[] stimuli = IntStream.range(0, matchedIds.size())
                .filter(stimulus -> matrix.containsKey(matchedIds.get(stimulus)))
                .toArray();
        List<MatrixRow> selected = IntStream.of(stimuli)
                .mapToObj(stimulus -> Objects.requireNonNull(matrix.get(matchedIds.get(stimulus))))
                .toList();
        boolean isOneMatrix =
                Set.copyOf(selected.stream().map(MatrixRow::index).toList()).size() == selected.size()
                        && selected.stream().allMatch(row -> row.values.length == selected.get(0).values.length);
        if (!isOneMatrix) {
            throw new InputException("The rows of subject " + subject + " in " + region + " come from several RDMs."
                    + " Give each RDM its own region or subject.");
        }
        return new RegionRdms.SubjectRdm(subject, stimuli, Rdm.of(stimuli.length, i -> {
            double[] row = new double[i];
            Arrays.setAll(row, j -> selected.get(i).values[selected.get(j).index]);
            return row;
        }));
    }
}
