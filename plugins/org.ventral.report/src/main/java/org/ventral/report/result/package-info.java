/** Writes and reads the files of a run: its tables as CSV, its figures, its report and {@code provenance.json}. */
@NullMarked
package org.ventral.report.result;

import org.jspecify.annotations.NullMarked;
