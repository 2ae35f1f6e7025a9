package org.ventral.node.api;

import java.util.List;
import java.util.Map;

/**
 * Metadata of a model or an environment. Hosts store and display it without interpreting it.
 *
 * @param facts in display order; keys are in snake case
 * @param layers a model's layer names, which dialogs list
 */
public record ArtifactSpec(Map<String, String> facts, List<String> layers) implements PortSpec {}
