/** The CPU back end on oneDNN. Java threads each take whole images through single-threaded oneDNN calls, so the work
 * stays in one core's cache. Feature maps are channels-last, and sums are taken in a fixed order. */
@NullMarked
package org.ventral.backend.onednn;

import org.jspecify.annotations.NullMarked;
