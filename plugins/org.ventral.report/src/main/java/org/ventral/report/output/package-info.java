/** The output directory of a run, which may also contain the user's files. */
@NullMarked
package org.ventral.report.output;

import org.jspecify.annotations.NullMarked;
