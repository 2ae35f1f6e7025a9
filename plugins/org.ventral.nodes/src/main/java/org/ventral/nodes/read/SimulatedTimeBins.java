package org.ventral.nodes.read;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.recordings.RecordingsRequest.TimeWindow;
import org.ventral.formats.recordings.RecordingsSource;
import org.ventral.formats.recordings.TimeBinning;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.simulation.SimulatedSpikeTimes;

/** Splits each simulated trial into the time bins that a request specifies. */
final class SimulatedTimeBins {
    private final TimeBinning binning;
    private final List<TimeWindow> bins;
    private final SimulatedSpikeTimes spikeTimes;

    SimulatedTimeBins(RecordingsRequest request, int seed) {
        TimeWindow window = request.window();
        TimeSpan trial = new TimeSpan(
                Double.isFinite(window.start()) ? window.start() : SimulatedSpikeTimes.DEFAULT_TRIAL.start(),
                Double.isFinite(window.end()) ? window.end() : SimulatedSpikeTimes.DEFAULT_TRIAL.end());
        binning = new TimeBinning(
                TimeBinning.Mode.KEEP,
                OptionalDouble.of(request.binning().width().orElse(SimulatedSpikeTimes.DEFAULT_BIN_WIDTH)));
        bins = binning.divideWindow(new TimeWindow(trial.start(), trial.end()));
        spikeTimes = new SimulatedSpikeTimes(trial, bins.size(), seed);
    }

    /** One for each bin of {@code trial}, which has the responses of all simulated neurons. */
    List<RecordingsSource.Trial> splitTrial(RecordingsSource.Trial trial) {
        double[][] counts = spikeTimes.binSpikes(trial.responses());
        return IntStream.range(0, counts.length)
                .mapToObj(bin -> new RecordingsSource.Trial(
                        trial.stimulus(), binning.createMetadata(trial.metadata(), bins.get(bin)), counts[bin]))
                .toList();
    }
}
