/**
 * Learns which brain regions predict each other, by a policy gradient over graphs. A {@code RegionDataset} preprocesses
 * the recordings, a {@code LearnedGraph} is trained on it, and a {@code GraphComparison} evaluates that graph and the
 * baselines. See docs/graph.md.
 */
@NullMarked
package org.ventral.neuro.graph;

import org.jspecify.annotations.NullMarked;
