/** Decoding and encoding of image files. */
@NullMarked
package org.ventral.core.image;

import org.jspecify.annotations.NullMarked;
