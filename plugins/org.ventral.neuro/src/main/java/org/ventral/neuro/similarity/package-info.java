/** Similarity metrics between two representations, such as RSA and CKA. */
@NullMarked
package org.ventral.neuro.similarity;

import org.jspecify.annotations.NullMarked;
