package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.table.Column;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class RepresentationalSimilarityTest {
    @TempDir
    Path directory;

    private Table computeSimilarity(TableFixture activations, TableFixture recordings) {
        TestHost.Outputs outputs = new TestHost(directory)
                .createCall(new RepresentationalSimilarity(), Map.of("sort_by", "category"))
                .with(RepresentationalSimilarity.ACTIVATIONS, activations.toTable())
                .with(RepresentationalSimilarity.RECORDINGS, recordings.toTable())
                .run();
        assertThat(outputs.get(RepresentationalSimilarity.DISSIMILARITIES).toPng())
                .hasSizeGreaterThan(10_000);
        return outputs.get(RepresentationalSimilarity.SIMILARITY);
    }

    @ParameterizedTest
    @CsvSource({
        "wide, 0.5942230326959271, 0.6918407856374508, 0.7090368113393446",
        "tall, 0.4156511512482739, 0.5835841807828788, 0.5952050065592328"
    })
    void valuesMatchTheReferenceInAnyRowOrder(String name, double rsa, double cka, double biased) {
        Table similarity =
                computeSimilarity(TableFixture.readFeatures(name).shuffleRows(), TableFixture.readResponses(name));

        assertThat((Double) readColumn(similarity, "rsa").get(0)).isCloseTo(rsa, within(1e-6));
        assertThat((Double) readColumn(similarity, "cka").get(0)).isCloseTo(cka, within(1e-6));
        assertThat((Double) readColumn(similarity, "cka_biased").get(0)).isCloseTo(biased, within(1e-6));
    }

    @Test
    void constantLayerHasMissingValuesAndAFlag() {
        Table similarity = computeSimilarity(
                TableFixture.createLayer("dead", 135, i -> new float[] {0.3f, 0.3f}),
                TableFixture.readResponses("wide"));

        assertThat(readColumn(similarity, "rsa")).containsOnlyNulls();
        assertThat(readColumn(similarity, "cka")).containsOnlyNulls();
        assertThat(readColumn(similarity, "flags")).containsExactly("flat activation patterns: 135");
    }

    @Test
    void metricColumnsFollowTheKeyColumns() {
        assertThat(SimilarityScorer.SPEC.columns())
                .extracting(Column::name)
                .containsExactly(
                        "model",
                        "seed",
                        "step",
                        "layer",
                        "region",
                        "rsa",
                        "cka",
                        "cka_biased",
                        "flags",
                        "stimuli",
                        "neuroids",
                        "features",
                        "simulated",
                        "model_hash");
    }
}
