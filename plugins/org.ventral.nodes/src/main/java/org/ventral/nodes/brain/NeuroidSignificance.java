package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.score.PermutationTest;
import org.ventral.neuro.score.RegionBenchmark;

/**
 * The permutation test of each neuroid of one region.
 *
 * @param p NaN where there was no test
 * @param q {@code p} adjusted for the false discovery rate
 */
record NeuroidSignificance(double[] p, double[] q) {
    /**
     * One for each of {@code results}. A subject's neuroids in all regions and time windows form one family of tests.
     *
     * @param permutationCount 0 for no tests
     */
    static List<NeuroidSignificance> test(
            List<RegionBenchmark> benchmarks,
            List<RegionBenchmark.Result> results,
            int permutationCount,
            Progress progress) {
        List<NeuroidSignificance> tests = new ArrayList<>();
        Map<String, List<NeuroidSignificance>> families = new HashMap<>();
        List<double[]> pValues = ParallelExecutor.map(benchmarks.size(), i -> {
            FeatureSource responses = benchmarks.get(i).getRegion().means();
            return permutationCount == 0
                    ? new double[0]
                    : new PermutationTest(benchmarks.get(i).getPlan().design(), permutationCount)
                            .computePValues(results.get(i), responses, progress);
        });
        for (int i = 0; i < benchmarks.size(); i++) {
            tests.add(new NeuroidSignificance(pValues.get(i), new double[pValues.get(i).length]));
            families.computeIfAbsent(benchmarks.get(i).getRegion().key().subject(), key -> new ArrayList<>())
                    .add(tests.get(i));
        }
        for (List<NeuroidSignificance> family : families.values()) {
            double[] adjusted = PermutationTest.adjustPValues(family.stream()
                    .flatMapToDouble(test -> Arrays.stream(test.p))
                    .toArray());
            int offset = 0;
            for (NeuroidSignificance test : family) {
                System.arraycopy(adjusted, offset, test.q, 0, test.q.length);
                offset += test.q.length;
            }
        }
        return tests;
    }

    double getP(int neuroid) {
        return p.length == 0 ? Double.NaN : p[neuroid];
    }

    double getQ(int neuroid) {
        return q.length == 0 ? Double.NaN : q[neuroid];
    }
}
