/** Trains and runs networks in Deeplearning4j, and reads the models that it saved. */
@NullMarked
package org.ventral.backend.dl4j;

import org.jspecify.annotations.NullMarked;
