/** The matrix operations on which the regressions are written, so that they run on a CPU or on a GPU. */
@NullMarked
package org.ventral.core.matrix;

import org.jspecify.annotations.NullMarked;
