/** Checkpoints: an interrupted training run resumes from its saved state, and a finished one is read from the cache. */
@NullMarked
package org.ventral.learn.checkpoint;

import org.jspecify.annotations.NullMarked;
