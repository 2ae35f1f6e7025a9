/** Model files: the interface of a format, and Ventral's own zip. */
@NullMarked
package org.ventral.model.format;

import org.jspecify.annotations.NullMarked;
