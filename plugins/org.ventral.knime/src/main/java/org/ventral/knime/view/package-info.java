/** Node views and port views, as HTML pages without scripts or network access. */
@NullMarked
package org.ventral.knime.view;

import org.jspecify.annotations.NullMarked;
