/** Shared by the trainers: the learning rate schedule and checkpoint serialisation. */
@NullMarked
package org.ventral.learn.training;

import org.jspecify.annotations.NullMarked;
