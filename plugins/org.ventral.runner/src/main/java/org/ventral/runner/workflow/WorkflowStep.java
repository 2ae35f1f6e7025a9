package org.ventral.runner.workflow;

import java.util.List;
import java.util.Map;
import org.ventral.node.api.Node;

/**
 * A node in a workflow.
 *
 * @param settings by key, with the variables' values substituted
 * @param inputs for each declared input port, the outputs that are connected to it
 * @param predecessorIds every step that must finish first, including by a flow-variable connection
 */
public record WorkflowStep(
        int id, Node<?> node, Map<String, String> settings, List<List<Output>> inputs, List<Integer> predecessorIds) {
    /** An output of a step; {@code portIndex} is the zero-based index among the declared outputs. */
    public record Output(int stepId, int portIndex) {}

    public String getTitle() {
        return node.getDeclaration().name() + " (#" + id + ")";
    }
}
