package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.PortValue;
import org.ventral.nodes.results.ResultWriter;
import org.ventral.nodes.results.SavedResults;
import org.ventral.runner.host.Console;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.host.RunnerHost;

/** Concatenates the tables of a sweep's finished runs, with the varied values as columns, into one set of results. */
public final class SweepMerger {
    private SweepMerger() {}

    public static void mergeResults(Sweep sweep, Path temporaryDirectory, Console console) throws IOException {
        List<PortValue> tables = new ArrayList<>();
        List<SweepRun> finishedRuns = new ArrayList<>();
        for (SweepRun sweepRun : sweep.runs()) {
            if (sweepRun.isFinished()) {
                for (Path directory : sweepRun.getResultDirectories()) {
                    tables.addAll(SavedResults.read(directory, sweepRun.values()));
                }
                finishedRuns.add(sweepRun);
            }
        }
        if (tables.isEmpty()) {
            console.printResult("The runs have no tables to merge. Their files are in "
                    + sweep.outputDirectory().resolve("runs") + ".");
            return;
        }
        String title = "Sweep of " + sweep.name() + ": " + finishedRuns.size() + " of "
                + sweep.runs().size() + " runs";
        try (RunnerHost host = new RunnerHost(
                "Merging",
                new LocationResolver(sweep.outputDirectory()),
                temporaryDirectory,
                console,
                console::printDiagnostic)) {
            SeedComparison.Outputs overSeeds = SeedComparison.compareSeeds(finishedRuns, host);
            tables.addAll(0, overSeeds.tables());
            NodeCall.of(new ResultWriter(), Map.of("out", sweep.outputDirectory(), "title", title))
                    .execute(List.of(tables, overSeeds.pictures()), host);
        }
    }
}
