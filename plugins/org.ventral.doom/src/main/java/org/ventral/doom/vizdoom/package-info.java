/**
 * Real ViZDoom in a child process: through JNI where its memory layout is known, and otherwise through its Python
 * package. The entry point is {@link org.ventral.doom.vizdoom.ViZDoomEngine}.
 */
@NullMarked
package org.ventral.doom.vizdoom;

import org.jspecify.annotations.NullMarked;
