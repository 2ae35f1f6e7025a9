package org.ventral.neuro.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixScope;

class FeatureSourceTest {
    /** Small integers, so that every product is exact. */
    private static FeatureSource createFeatures(int stimulusCount, int featureCount) {
        return new FeatureSource(stimulusCount, featureCount) {
            @Override
            protected void readFeatures(int stimulus, int offset, float[] destination) {
                for (int j = 0; j < destination.length; j++) {
                    destination[j] = (stimulus + 1) * (offset + j) % 13;
                }
            }
        };
    }

    @Test
    void blockedGramMatrixEqualsTheDirectProduct() {
        for (FeatureSource features :
                new FeatureSource[] {createFeatures(1601, 3), createFeatures(70, 2049), createFeatures(1, 1)}) {
            float[] origin = features.readVector(0);

            Matrix difference = features.computeGram(origin, Progress.NONE)
                    .add(-1, features.readMatrix(origin).computeGram());

            assertThat(difference.dot(difference)).isZero();
        }
    }

    /** A feature is active for one stimulus in {@code period}, so the blocks are sparse, mixed and dense. */
    @Test
    void gramMatrixOfSparseFeaturesHasTheExactDistances() {
        Random random = new Random(1);
        Matrix features = Matrix.zeros(300, 2500);
        for (int j = 0; j < 2500; j++) {
            int period = j < 1024 || (j < 2048 && j % 2 == 0) ? 12 : 1;
            for (int i = 0; i < 300; i++) {
                features.set(i, j, j % 7 + (random.nextInt(period) == 0 ? random.nextInt(9) : 0));
            }
        }
        try (CpuEngine engine = new CpuEngine();
                MatrixScope scope = new MatrixScope(engine)) {
            Matrix gram =
                    Matrix.zeros(300, 300).assign(FeatureSource.of(features).computeGram(scope, Progress.NONE));

            assertThat(computeSquaredDistances(gram)).isEqualTo(computeSquaredDistances(features.computeGram()));
        }
    }

    private static double[] computeSquaredDistances(Matrix gram) {
        int size = gram.getRowCount();
        return IntStream.range(0, size * size)
                .mapToDouble(k ->
                        gram.get(k / size, k / size) + gram.get(k % size, k % size) - 2 * gram.get(k / size, k % size))
                .toArray();
    }

    @Test
    void memoryLimitIsCheckedBeforeAllocation() {
        assertThatThrownBy(() -> createFeatures(14_000, 63_504).computeGram(new float[63_504], Progress.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("14000 stimuli of 63504 features need 2,991 MB");
    }
}
