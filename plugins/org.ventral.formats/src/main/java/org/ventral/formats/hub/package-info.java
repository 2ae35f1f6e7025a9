/** A client of the Hugging Face hub that shares its cache with the Python package {@code huggingface_hub}. */
@NullMarked
package org.ventral.formats.hub;

import org.jspecify.annotations.NullMarked;
