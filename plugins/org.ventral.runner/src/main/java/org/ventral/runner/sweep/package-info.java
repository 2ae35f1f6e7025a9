/** Runs a workflow for every combination of parameter values, locally or on Slurm, and merges the results. */
@NullMarked
package org.ventral.runner.sweep;

import org.jspecify.annotations.NullMarked;
