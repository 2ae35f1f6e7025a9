package org.ventral.learn.agent;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.ventral.core.EpisodeResult;
import org.ventral.learn.training.CheckpointCodec;
import org.ventral.learn.training.TrainingContext;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.ModelSpec;

/**
 * A trained agent and its training history.
 *
 * @param snapshots the weights during training; the last are the final weights
 * @param <P> a row of the learning curve
 */
public record AgentResult<P extends Record & AgentCurvePoint>(
        List<Snapshot> snapshots, List<EpisodeResult> episodes, List<P> curve)
        implements TrainingContext.ResultWithCurve<P> {
    public static <P extends Record & AgentCurvePoint> AgentResult<P> read(
            DataInput in, ModelSpec spec, Class<P> pointType) throws IOException {
        return new AgentResult<>(
                SnapshotRecorder.readSnapshots(in, spec),
                CheckpointCodec.readRecords(in, EpisodeResult.class),
                CheckpointCodec.readRecords(in, pointType));
    }

    /** The end of training. */
    public P getLastPoint() {
        return curve.get(curve.size() - 1);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        SnapshotRecorder.writeSnapshots(out, snapshots);
        CheckpointCodec.writeRecords(out, episodes);
        CheckpointCodec.writeRecords(out, curve);
    }
}
