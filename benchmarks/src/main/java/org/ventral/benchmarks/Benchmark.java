package org.ventral.benchmarks;

import java.io.IOException;

/** One group of side-by-side measurements. */
interface Benchmark {
    /** The name that selects it on the command line. */
    String name();

    /** Passes each pair of measurements to {@link BenchmarkContext#printComparison}. */
    void run(BenchmarkContext context) throws IOException;
}
