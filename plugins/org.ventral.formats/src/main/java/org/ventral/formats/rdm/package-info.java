/** Files of representational dissimilarity matrices (RDMs): square or condensed, as arrays or as text. */
@NullMarked
package org.ventral.formats.rdm;

import org.jspecify.annotations.NullMarked;
