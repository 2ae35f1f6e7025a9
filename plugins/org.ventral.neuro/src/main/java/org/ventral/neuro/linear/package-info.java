/** Dense float64 matrices on OpenBLAS, and their multithreaded products. */
@NullMarked
package org.ventral.neuro.linear;

import org.jspecify.annotations.NullMarked;
