/** CSV and Excel tables, and their typed metadata. */
@NullMarked
package org.ventral.formats.table;

import org.jspecify.annotations.NullMarked;
