package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs an installation without the Deeplearning4j feature. */
class MissingDl4jCheck {
    @Test
    void onlyNodesThatNeedTheFeatureFail(@TempDir Path directory) throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory.resolve("workflow"))) {
            int images = workflow.addImageGenerator(2);
            int model = workflow.addUntrainedModel();
            Path file = Dl4jCheck.writeDl4jFile(workflow, model, directory);
            int reader = workflow.addNode("ModelReader", Map.of("model", file.toString()));
            int auto = Dl4jCheck.addExtractor(workflow, "auto", model, images);
            int dl4j = Dl4jCheck.addExtractor(workflow, "dl4j", model, images);

            workflow.manager().executeAllAndWaitUntilDone();

            String advice = " needs the feature 'Ventral Deeplearning4j back end'";
            assertThat(workflow.readActivations(auto)).hasSize(2);
            assertThat(workflow.getMessage(dl4j)).contains("backend=dl4j" + advice);
            assertThat(workflow.getMessage(reader)).contains("network.zip" + advice);
        }
    }
}
