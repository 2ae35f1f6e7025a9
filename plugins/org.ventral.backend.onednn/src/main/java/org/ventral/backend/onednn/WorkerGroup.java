package org.ventral.backend.onednn;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.OpenMp;
import org.ventral.core.ParallelExecutor;

/** Gives each {@link ParallelExecutor} worker its own buffers, and keeps oneDNN from starting threads under it. */
record WorkerGroup(List<WorkerBuffers> buffersByWorker) {
    static WorkerGroup create(NativeArena arena) {
        return new WorkerGroup(Stream.generate(() -> new WorkerBuffers(arena))
                .limit(ParallelExecutor.getThreadCount())
                .toList());
    }

    void forEach(int taskCount, ObjIntConsumer<WorkerBuffers> task) {
        ParallelExecutor.runWorkers(taskCount, buffersByWorker.size(), (workerIndex, tasks) -> {
            WorkerBuffers buffers = buffersByWorker.get(workerIndex);
            OpenMp.Limit limit = OpenMp.limitToCurrentThread();
            try (limit) {
                tasks.accept(index -> task.accept(buffers, index));
            }
        });
    }
}
