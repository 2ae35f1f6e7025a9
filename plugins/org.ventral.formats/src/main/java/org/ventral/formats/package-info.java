/** Shared by the readers of all formats: size limits, zip archives, and the comparison of names. */
@NullMarked
package org.ventral.formats;

import org.jspecify.annotations.NullMarked;
