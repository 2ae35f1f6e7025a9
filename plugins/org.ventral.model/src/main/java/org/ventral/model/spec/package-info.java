/** What a network computes: a graph of named layers, and the weights that fill it. No native code. */
@NullMarked
package org.ventral.model.spec;

import org.jspecify.annotations.NullMarked;
