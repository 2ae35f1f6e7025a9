/** Decides which columns of a table hold neuroids or features, for file readers and for nodes alike. */
@NullMarked
package org.ventral.core.columns;

import org.jspecify.annotations.NullMarked;
