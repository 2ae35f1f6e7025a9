/** Table columns, and the schemas of the standard tables, which the nodes write and the report reads. */
@NullMarked
package org.ventral.core.table;

import org.jspecify.annotations.NullMarked;
