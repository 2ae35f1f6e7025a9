package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.abstracts.Nd4jWorkspace;
import org.nd4j.linalg.factory.Nd4j;
import org.ventral.backend.dl4j.Dl4jBackend;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkSamples;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

class Dl4jMemoryTest {
    /** ND4J retains a record of every workspace, so one per call would exhaust the heap in a long run. */
    @Test
    void updatesReuseOneWorkspaceAndFreeItsArrays() {
        List<RgbImage> images = NetworkSamples.createImages(2, 31, 1);
        try (TrainableNetwork network = new Dl4jBackend().createNetwork(Weights.initialize(NetworkSamples.SMALL, 1))) {
            float[][] outputs = network.forward(images);
            MemoryWorkspace workspace = getWorkspace();

            network.backward(outputs, true);

            assertThat(getWorkspace()).isSameAs(workspace);
            assertThat(((Nd4jWorkspace) workspace).getNumberOfExternalAllocations())
                    .isZero();
        }
    }

    private static MemoryWorkspace getWorkspace() {
        return Nd4j.getWorkspaceManager().getAllWorkspacesForCurrentThread().stream()
                .filter(workspace -> workspace.getId().equals("ventral"))
                .findFirst()
                .orElseThrow();
    }
}
