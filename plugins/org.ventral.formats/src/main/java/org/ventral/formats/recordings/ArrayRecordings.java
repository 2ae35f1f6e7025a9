package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.stimuli.IdVectors;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.table.MetadataField;

/**
 * Recordings in a BrainIO assembly or a plain array. Only the requested regions and time bins are read, in blocks of
 * stimuli, so the array may be larger than the heap.
 */
final class ArrayRecordings {
    static final DataAssembly.AxisHints AXIS_HINTS =
            new DataAssembly.AxisHints("neuroid", "neuroid,stimulus,repetition");

    record Result(RecordingsSource recordings, Pairing pairing) {}

    private final DataAssembly assembly;
    private final PresentationCoordinates presentations;
    private final RegionSelection selection;
    private final TimeBinning binning;
    private final TimeBins timeBins;
    private final int repetitionCount;
    private final String method;

    /** The number of values of one stimulus, whose axes are repetition, time bin and neuroid. */
    private final int stimulusSize;

    private int blockLength;

    ArrayRecordings(DataAssembly assembly, ArrayNeuroids neuroids, RecordingsRequest request, List<String> ids) {
        this.assembly = assembly;
        presentations = new PresentationCoordinates(assembly, ids);
        selection = neuroids.selectRegions(request.regions(), assembly.describe());
        binning = request.binning();
        repetitionCount = (int) assembly.getLength(AxisRole.REPETITION);
        if (assembly.getAxisIndices(AxisRole.TIME).length == 0) {
            request.requireNoTimeSettings(assembly.describe());
            timeBins = TimeBins.NONE;
        } else {
            timeBins = TimeBins.of(assembly, request.window(), binning);
        }
        method = (neuroids.method() + " " + timeBins.method()).strip();
        double valueCount = (double) repetitionCount * timeBins.outputBins().size() * selection.indices().length;
        double stimulusBytes = (timeBins.isAveraged() ? 12 : 8) * valueCount;
        blockLength = ReadLimits.computeBlockLength("one stimulus of " + assembly.describe(), stimulusBytes);
        stimulusSize = (int) valueCount;
    }

    static Result read(ArrayFile file, RecordingsRequest request, StimulusNames stimuli) {
        NumericArray array = file.selectArray(
                request.variable(), "variable", candidate -> DataAssembly.isDataArray(file, candidate));
        IdVectors idVectors =
                new IdVectors(file, array, stimuli, request.pairing().idVariable());
        DataAssembly assembly =
                new DataAssembly(file, array, request.axes(), idVectors.estimateStimulusCount(), AXIS_HINTS);
        if (Stream.of(AxisRole.REPETITION, AxisRole.TIME).anyMatch(axis -> assembly.getAxisIndices(axis).length > 1)) {
            throw new InputException(
                    "Two axes of " + assembly.describe() + " have the same name. Only neuroid may be repeated.");
        }
        Pairing pairing = Pairing.resolve(assembly, idVectors, stimuli, request.pairing());
        ArrayNeuroids neuroids = ArrayNeuroids.read(file, assembly, request);
        return new Result(new ArrayRecordings(assembly, neuroids, request, pairing.ids()).createRecordings(), pairing);
    }

    /** Limits the number of stimuli that are in memory at once to {@code maxLength}. */
    ArrayRecordings limitBlockLength(int maxLength) {
        blockLength = Math.min(blockLength, maxLength);
        return this;
    }

    RecordingsSource createRecordings() {
        Stream<MetadataField> repetition = hasRepetitionAxis() ? Stream.of(MetadataField.REPETITION) : Stream.of();
        return new RecordingsSource(
                Stream.of(repetition, binning.getFields().stream(), presentations.streamFields())
                        .flatMap(fields -> fields)
                        .distinct()
                        .toList(),
                selection.neuroids(),
                presentations.getIds(),
                method,
                this::readTrials);
    }

    /** Reads the trials of an array without repetitions or time, in the order of its stimulus axis. */
    Iterator<double[]> iterateRows(Progress progress) {
        return new Iterator<>() {
            private double[] block = new double[0];
            private int index;

            @Override
            public boolean hasNext() {
                return index < presentations.getIds().size();
            }

            @Override
            public double[] next() {
                if (index % blockLength == 0) {
                    block = new double[0]; // Frees the previous block before the next is allocated.
                    block = readBlock(index, progress);
                }
                int start = index++ % blockLength * stimulusSize;
                return Arrays.copyOfRange(block, start, start + stimulusSize);
            }
        };
    }

    private boolean hasRepetitionAxis() {
        return assembly.getAxisIndices(AxisRole.REPETITION).length > 0;
    }

    /** Arrays pad unequal repetition counts with NaN. All-NaN trials are dropped, but each stimulus keeps one. */
    private void readTrials(Progress progress, Consumer<RecordingsSource.Trial> action) {
        int neuroidCount = selection.indices().length;
        int trialSize = stimulusSize / repetitionCount;
        List<String> ids = presentations.getIds();
        Iterator<double[]> rows = iterateRows(progress);
        for (int index = 0; index < ids.size(); index++) {
            double[] values = rows.next();
            progress.report((double) index / ids.size(), "reading the recordings");
            int trialCount = 0;
            for (int repetition = 0; repetition < repetitionCount; repetition++) {
                int start = repetition * trialSize;
                boolean isRequired = trialCount == 0 && repetition == repetitionCount - 1;
                if (!isRequired && IntStream.range(start, start + trialSize).allMatch(i -> Double.isNaN(values[i]))) {
                    continue;
                }
                Map<String, Object> metadata = presentations.getMetadata(index);
                if (hasRepetitionAxis()) {
                    metadata.put(MetadataField.REPETITION.name(), repetition);
                }
                for (RecordingsRequest.TimeWindow bin : timeBins.outputBins()) {
                    action.accept(new RecordingsSource.Trial(
                            ids.get(index),
                            binning.createMetadata(metadata, bin),
                            Arrays.copyOfRange(values, start, start + neuroidCount)));
                    start += neuroidCount;
                }
                trialCount++;
            }
        }
    }

    /** The values of up to {@link #blockLength} stimuli from {@code firstIndex}. */
    private double[] readBlock(int firstIndex, Progress progress) {
        int stimulusCount = presentations.getIds().size();
        int length = Math.min(blockLength, stimulusCount - firstIndex);
        int[][] targetOffsets = assembly.getArray().createFlatOffsets();
        Arrays.setAll(
                targetOffsets[assembly.getAxisIndices(AxisRole.STIMULUS)[0]],
                index -> index >= firstIndex && index < firstIndex + length
                        ? (index - firstIndex) * stimulusSize
                        : NumericArray.SKIP);
        for (int axis : assembly.getAxisIndices(AxisRole.REPETITION)) {
            Arrays.setAll(targetOffsets[axis], repetition -> repetition * (stimulusSize / repetitionCount));
        }
        for (int axis : assembly.getAxisIndices(AxisRole.TIME)) {
            targetOffsets[axis] = Arrays.stream(timeBins.outputIndices())
                    .map(bin -> bin == NumericArray.SKIP ? bin : bin * selection.indices().length)
                    .toArray();
        }
        double fraction = (double) firstIndex / stimulusCount;
        return assembly.getArray()
                .gather(
                        targetOffsets,
                        assembly.getAxisIndices(AxisRole.NEUROID),
                        selection.indices(),
                        (long) length * stimulusSize,
                        timeBins.isAveraged(),
                        progress.createSubrange(fraction, fraction));
    }
}
