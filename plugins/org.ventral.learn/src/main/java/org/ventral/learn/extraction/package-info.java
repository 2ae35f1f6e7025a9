/** Extraction of layer activations: stimulus placement, batched inference, and filter visualisation. */
@NullMarked
package org.ventral.learn.extraction;

import org.jspecify.annotations.NullMarked;
