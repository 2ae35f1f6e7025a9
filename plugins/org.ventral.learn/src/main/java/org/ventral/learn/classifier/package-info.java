/** Supervised training of image classifiers. */
@NullMarked
package org.ventral.learn.classifier;

import org.jspecify.annotations.NullMarked;
