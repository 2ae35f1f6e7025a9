package org.ventral.formats.nwb;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.Hdf5Tree;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.stimuli.StimulusIndices;

/** The sorted units of an NWB file. */
public final class NwbUnits {
    private static final String UNITS = "units/";
    private static final String ELECTRODES = "general/extracellular_ephys/electrodes/";
    private static final List<String> REGION_COLUMNS =
            List.of("region", "brain_region", "brain_area", "area", "location");

    /** Receives the spikes, unit by unit. */
    public interface SpikeConsumer {
        void accept(int unit, double time);
    }

    private final Hdf5Tree file;
    private final NumericArray spikeTimes;
    private final List<String> ids;

    /** For each unit, the index after its last spike. */
    private final double[] spikeEnds;

    public NwbUnits(Hdf5Tree file) {
        this.file = file;
        if (file.resolvePath(UNITS + "spike_times").isEmpty()) {
            throw new InputException(file.getName() + " has no units with spike times. Sort its spikes, or save the"
                    + " responses of another modality as an array.");
        }
        spikeTimes = file.requireNumbers(UNITS + "spike_times");
        ids = file.requireNumbers(UNITS + "id").readTexts();
        spikeEnds = readRowEnds("spike_times", spikeTimes.getSize());
    }

    /** The units' ids or, if those repeat, their row indices. */
    public List<String> getIds() {
        return Set.copyOf(ids).size() == ids.size() ? ids : StimulusIndices.createIds(0, ids.size());
    }

    /** Each unit's region: from a column of the units, or else the location of its first electrode; empty if unknown. */
    public List<String> readRegions() {
        List<String> regions = REGION_COLUMNS.stream()
                .flatMap(column -> file.findVariable(UNITS + column).stream())
                .filter(column -> column.getSize() == ids.size())
                .findFirst()
                .map(ArrayVariable::readTexts)
                .orElseGet(this::readElectrodeLocations);
        // A colon separates the region from the id in a neuroid's name.
        return regions.stream()
                .map(region -> region.equalsIgnoreCase("unknown") ? "" : region.replace(':', '-'))
                .toList();
    }

    /** For each unit, the start and stop times of the intervals in which it was observed; empty if the file has none. */
    public List<double[]> readObservationIntervals() {
        if (file.resolvePath(UNITS + "obs_intervals").isEmpty()) {
            return List.of();
        }
        double[] times = file.requireNumbers(UNITS + "obs_intervals").readValues();
        double[] ends = readRowEnds("obs_intervals", times.length / 2);
        return IntStream.range(0, ids.size())
                .mapToObj(unit ->
                        Arrays.copyOfRange(times, unit == 0 ? 0 : 2 * (int) ends[unit - 1], 2 * (int) ends[unit]))
                .toList();
    }

    /** Streams the spike times, which may be larger than the heap. */
    public void readSpikes(Progress progress, SpikeConsumer action) {
        long[] position = {0};
        int[] unit = {0};
        spikeTimes.readChunks(times -> {
            progress.report((double) position[0] / spikeTimes.getSize(), "counting spikes");
            for (double time : times) {
                while (position[0] >= spikeEnds[unit[0]]) {
                    unit[0]++;
                }
                position[0]++;
                action.accept(unit[0], time);
            }
        });
    }

    private List<String> readElectrodeLocations() {
        List<String> locations = file.findVariable(ELECTRODES + "location")
                .map(ArrayVariable::readTexts)
                .orElse(List.of());
        return Arrays.stream(readElectrodeRows())
                .mapToObj(row -> row >= 0 && row < locations.size() ? locations.get(row) : "")
                .toList();
    }

    /** Each unit's row in the electrodes table, or -1. The Allen Institute's files give the peak channel's id. */
    private int[] readElectrodeRows() {
        int[] rows = new int[ids.size()];
        Arrays.fill(rows, -1);
        if (file.resolvePath(UNITS + "peak_channel_id").isPresent()
                && file.resolvePath(ELECTRODES + "id").isPresent()) {
            List<String> electrodeIds = file.requireNumbers(ELECTRODES + "id").readTexts();
            List<String> channelIds =
                    file.requireNumbers(UNITS + "peak_channel_id").readTexts();
            Arrays.setAll(rows, unit -> electrodeIds.indexOf(channelIds.get(unit)));
        } else if (file.resolvePath(UNITS + "electrodes").isPresent()) {
            double[] electrodes = file.requireNumbers(UNITS + "electrodes").readValues();
            double[] ends = readRowEnds("electrodes", electrodes.length);
            Arrays.setAll(rows, unit -> {
                int start = unit == 0 ? 0 : (int) ends[unit - 1];
                return start < ends[unit] ? (int) electrodes[start] : -1;
            });
        }
        return rows;
    }

    /** The end of each unit's values in a ragged {@code column}. Without an index, each unit has one value. */
    private double[] readRowEnds(String column, long valueCount) {
        String index = UNITS + column + "_index";
        double[] ends = file.resolvePath(index).isPresent()
                ? file.requireNumbers(index).readValues()
                : IntStream.rangeClosed(1, ids.size()).asDoubleStream().toArray();
        if (ends.length != ids.size()
                || ends.length == 0
                || ends[0] < 0
                || ends[ends.length - 1] != valueCount
                || IntStream.range(1, ends.length).anyMatch(unit -> ends[unit] < ends[unit - 1])) {
            throw new InputException("'" + index + "' in " + file.getName() + " does not divide " + valueCount
                    + " values among " + ids.size() + " units. Validate the file with pynwb.");
        }
        return ends;
    }
}
