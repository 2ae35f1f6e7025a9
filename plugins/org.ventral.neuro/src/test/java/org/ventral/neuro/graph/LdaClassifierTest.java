package org.ventral.neuro.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.split.CopyGroups;

class LdaClassifierTest {
    @Test
    void classifiesSeparableResponsesAndReportsMajorityAccuracy() {
        PlantedGraphData data = PlantedGraphData.of(PlantedGraphData.CouplingModel.SHARED, 2, 1, 100, 1);
        RegionDataset regions = new RegionDataset(
                data.recordings(), CopyGroups.none(data.recordings().stimuli().size()), 2, 0, Progress.NONE);
        List<String> labels = new ArrayList<>();
        Matrix responses = Matrix.zeros(100, 3);
        for (int s = 0; s < 100; s++) {
            int classIndex = Math.min(s % 4, 2);
            labels.add("class " + classIndex);
            responses.set(s, classIndex, 1 + 0.1 * Math.sin(s));
        }

        LdaClassifier classifier = new LdaClassifier(regions, labels);

        assertThat(classifier.computeAccuracy(responses)).isEqualTo(1);
        assertThat(classifier.computeMajorityAccuracy()).isEqualTo(0.5);
    }
}
