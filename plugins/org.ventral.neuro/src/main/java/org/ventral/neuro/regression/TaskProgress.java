package org.ventral.neuro.regression;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.ventral.core.Progress;

/** Sums the progress of concurrent tasks, each weighted by its neuroid count, so that it never decreases. */
final class TaskProgress {
    private final Progress parent;
    private final long totalCount;
    private final AtomicLong completedCount = new AtomicLong();

    TaskProgress(Progress parent, List<Regression.Task> tasks) {
        this.parent = parent;
        totalCount = tasks.stream()
                .mapToLong(task -> task.responses().getFeatureCount())
                .sum();
    }

    void report(String message) {
        parent.report((double) completedCount.get() / totalCount, message);
    }

    Progress createProgress(Regression.Task task) {
        AtomicLong ownCount = new AtomicLong();
        return new Progress() {
            @Override
            public void report(double fraction, String message) {
                long count = Math.round(fraction * task.responses().getFeatureCount());
                completedCount.addAndGet(Math.max(0, count - ownCount.getAndAccumulate(count, Math::max)));
                TaskProgress.this.report(message);
            }

            @Override
            public void checkCancelled() {
                parent.checkCancelled();
            }
        };
    }
}
