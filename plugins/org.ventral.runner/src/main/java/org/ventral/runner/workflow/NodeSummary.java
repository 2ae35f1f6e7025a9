package org.ventral.runner.workflow;

import java.util.Map;
import java.util.Optional;
import org.ventral.node.api.Node;

/**
 * A node's effective settings. Unlike a {@link WorkflowStep}, it also describes a node that only KNIME can execute.
 *
 * @param definition empty unless it is one of Ventral's nodes
 * @param settings by key, with defaults, workflow variables and overrides applied; nested keys are joined with slashes
 */
public record NodeSummary(String title, Optional<Node<?>> definition, Map<String, String> settings) {}
