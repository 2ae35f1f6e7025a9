/** Native memory, matrix products and primitives from oneDNN, each call on the thread that makes it. */
@NullMarked
package org.ventral.backend.onednn.binding;

import org.jspecify.annotations.NullMarked;
