/** The figures that the analysis nodes put on their ports, plotted from plain values. */
@NullMarked
package org.ventral.report.figure;

import org.jspecify.annotations.NullMarked;
