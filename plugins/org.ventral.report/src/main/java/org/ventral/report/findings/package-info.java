/** Findings and cross-node figures that are derived from the tables of a run. */
@NullMarked
package org.ventral.report.findings;

import org.jspecify.annotations.NullMarked;
