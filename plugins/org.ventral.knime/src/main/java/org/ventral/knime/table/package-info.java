/** Converts between KNIME's tables and Ventral's. */
@NullMarked
package org.ventral.knime.table;

import org.jspecify.annotations.NullMarked;
