/** Banded ridge regression over several feature spaces, and variance partitioning between groups of them. */
@NullMarked
package org.ventral.neuro.banded;

import org.jspecify.annotations.NullMarked;
