/** The units, presentations and images of Neurodata Without Borders (NWB 2) files. */
@NullMarked
package org.ventral.formats.nwb;

import org.jspecify.annotations.NullMarked;
