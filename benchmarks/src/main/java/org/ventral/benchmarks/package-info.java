/** Times Ventral and peer implementations, in one run and with the same thread count. */
@NullMarked
package org.ventral.benchmarks;

import org.jspecify.annotations.NullMarked;
