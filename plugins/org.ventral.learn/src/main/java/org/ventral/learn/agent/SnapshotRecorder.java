package org.ventral.learn.agent;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ventral.core.HeapLimit;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.Snapshot;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/** Keeps a network's weights at evenly spaced update counts, from the initial weights on. */
public final class SnapshotRecorder {
    private final ModelSpec spec;
    private final int snapshotCount;
    private final long plannedUpdateCount;
    private final List<Snapshot> snapshots = new ArrayList<>();

    public SnapshotRecorder(ModelSpec spec, int snapshotCount, long plannedUpdateCount) {
        this.spec = spec;
        this.snapshotCount = snapshotCount;
        this.plannedUpdateCount = plannedUpdateCount;
    }

    /** Throws an input error if the snapshots do not fit the heap. */
    public static void checkMemory(ModelSpec spec, int snapshotCount) {
        double byteCount = (double) Float.BYTES * spec.getParameterCount() * snapshotCount;
        HeapLimit.checkAllocation(snapshotCount + " snapshots need", byteCount, 0.25, "keep fewer snapshots");
    }

    /** No two snapshots have the same {@code updateCount}. */
    public void recordIfDue(int updateCount, TrainableNetwork network) {
        if (updateCount < plannedUpdateCount
                && snapshots.size() < snapshotCount
                && (long) updateCount * snapshotCount >= snapshots.size() * plannedUpdateCount
                && (snapshots.isEmpty() || snapshots.get(snapshots.size() - 1).step() < updateCount)) {
            snapshots.add(Snapshot.of(updateCount, network.getWeights()));
        }
    }

    /** The recorded snapshots, and then the final weights. */
    public List<Snapshot> listWithFinalWeights(int updateCount, TrainableNetwork network) {
        List<Snapshot> allSnapshots = new ArrayList<>(snapshots);
        allSnapshots.add(Snapshot.of(updateCount, LearningRates.requireFinite(network.getWeights())));
        return allSnapshots;
    }

    public void saveState(DataOutput out) throws IOException {
        writeSnapshots(out, snapshots);
    }

    public void loadState(DataInput in) throws IOException {
        snapshots.addAll(readSnapshots(in, spec));
    }

    static void writeSnapshots(DataOutput out, List<Snapshot> snapshots) throws IOException {
        out.writeInt(snapshots.size());
        for (Snapshot snapshot : snapshots) {
            out.writeInt(snapshot.step());
            snapshot.loadWeights().write(out);
        }
    }

    static List<Snapshot> readSnapshots(DataInput in, ModelSpec spec) throws IOException {
        List<Snapshot> snapshots = new ArrayList<>();
        for (int remainingCount = in.readInt(); remainingCount > 0; remainingCount--) {
            snapshots.add(Snapshot.of(in.readInt(), Weights.read(spec, in)));
        }
        return snapshots;
    }
}
